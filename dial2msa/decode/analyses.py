"""What morphology and the learned rewrites make of the distinct words of a batch."""

from typing import Any, NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING, number_keys
from dial2msa.core.ragged import Ragged
from dial2msa.core.vocabulary import to_letters
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.source import SPACE, Source
from dial2msa.morphology.generate import WordList
from dial2msa.morphology.propose import Proposals, propose
from dial2msa.morphology.rewriting import Rewritten, rewrite

# A word this common, in the pairs or in the word list, gains nothing from guessed rewrites.
_KNOWN_COUNT, _KNOWN_ZIPF = 6.0, 4.8
_MA = "ما"
_MA_SPELLINGS = (_MA, "م")


class Analyses(NamedTuple):
    """Of the source's types, and then of each word that follows ما, joined to it.

    The two must be translated together: ما بديناش is لم نبدأ.
    """

    proposals: Proposals
    rewritten: Rewritten
    joined: np.ndarray  # for each token, its joined word if it is ما; else MISSING


def read_types(knowledge: Knowledge, source: Source) -> Proposals:
    return propose(knowledge.morphology, *knowledge.words[:2], source.letters)


def _followed_by(first: Proposals, second: Proposals) -> Proposals:
    second = second._replace(word=second.word + np.int32(len(first.marks)))
    pairs: list[Any] = list(zip(first, second, strict=True))
    return Proposals._make(
        Ragged.concatenate(pair) if isinstance(pair[0], Ragged) else np.concatenate(pair)
        for pair in pairs
    )


def analyze_types(knowledge: Knowledge, source: Source, proposals: Proposals) -> Analyses:
    """Go on from `read_types`, for the types that the source's tokens use."""
    (vocabulary, zipf), tokens = knowledge.words[:2], source.lines.values
    rows = knowledge.words.rows(source.ids)
    is_known = (knowledge.links.source_counts[rows] >= _KNOWN_COUNT) | (zipf[rows] >= _KNOWN_ZIPF)
    rare = np.flatnonzero(~is_known & (np.bincount(tokens, minlength=len(rows)) > 0))
    words = WordList(vocabulary.lookup, zipf)
    rewritten = rewrite(knowledge.rewrites, words, source.letters.take(rare))

    is_ma = np.array([word in _MA_SPELLINGS for word in source.types])[tokens]
    at = np.flatnonzero(is_ma[:-1] & (source.breaks[1:] == SPACE))
    numbers, firsts = number_keys(tokens[at + 1].astype(np.int64))
    joined = np.full(len(tokens), MISSING)
    joined[at] = len(source.types) + numbers
    more = to_letters([_MA + source.types[word] for word in tokens[at[firsts] + 1]])
    proposals = _followed_by(proposals, propose(knowledge.morphology, vocabulary, zipf, more))
    return Analyses(proposals, rewritten._replace(word=rare[rewritten.word]), joined)
