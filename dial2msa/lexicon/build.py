"""Building a lexicon from parallel sentences: align, count, judge, spell."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from dial2msa.align import rover
from dial2msa.align.variants import standard_form
from dial2msa.arrays.garbage import without_collection
from dial2msa.corpus.clean import listed_spelling
from dial2msa.corpus.pairs import Corpus, Pair
from dial2msa.corpus.read import read_corpora
from dial2msa.io.arguments import Source
from dial2msa.io.errors import InputError
from dial2msa.io.omissions import left_out
from dial2msa.lexicon.change import with_change
from dial2msa.lexicon.entries import Entry, as_example, by_headword
from dial2msa.lexicon.lemmas import Describer, by_lemma
from dial2msa.lexicon.msa_tags import MsaTags
from dial2msa.lexicon.senses import Judge, Thresholds
from dial2msa.lexicon.sides import Side
from dial2msa.lexicon.tally import Tally, tally_pairs
from dial2msa.lexicon.vet import Vetter
from dial2msa.text.normalize import plain
from dial2msa.text.regional import regional_letters
from dial2msa.text.spelling import restore

_EXAMPLE_WORDS = 6
_TRUST_IN_WORDS = 30


@without_collection()
def build_lexicon(
    corpora: Source,
    thresholds: Thresholds | None = None,
    method: str = "hmm",
    consensus: bool = False,
    jobs: int | None = None,
) -> list[Entry]:
    """The senses of each word and fixed expression of each variety, grouped under their lemmas.

    With `consensus`, the translations of one sentence are first voted into one.
    """
    pairs, origins = _usable_pairs(read_corpora(corpora), consensus)
    thresholds = thresholds or Thresholds()
    tally = tally_pairs(pairs, thresholds.min_probability, method, jobs)
    judge = Judge(tally, thresholds)
    words = [(word, senses) for word in tally.senses if (senses := judge.senses(word))]
    words.sort(key=lambda each: -each[1][0].count)
    passed = {word for word, _ in words}
    failed = list(
        {word[0]: None for word in tally.senses if word not in passed and " " not in word[0]}
    )
    why = "that MSA writes alike or that have no sure sense (--keep-same, --keep-doubtful)"
    left_out("lexicon", "word", why, failed, usual=True)
    sources, targets = _typed_tokens(tally.source), _typed_tokens(tally.target)
    phrases, merits, entries = tally.phrases, _merits_as_example(pairs, tally), []
    for (key, variety), senses in words:
        spellings = [_spellings(key, phrases.source_starts[each.rows], sources) for each in senses]
        headwords: dict[str, str] = {}
        for sense, typed in zip(senses, spellings, strict=True):
            # The senses share a spelling, but ڤال and فال are two words.
            commonest = typed.most_common()[0][0]
            dialect = headwords.setdefault(regional_letters(commonest), commonest)
            shown_in = phrases.sentences[sense.rows]
            example = shown_in[merits[shown_in].argmax()]
            entry = Entry(
                dialect,
                standard_form(_spellings(sense.msa, phrases.target_starts[sense.rows], targets)),
                variety,
                probability=round(sense.probability, 3),
                reverse_probability=round(sense.reverse_probability, 4),
                count=sense.count,
                example=as_example(pairs[example].source),
                example_msa=as_example(pairs[example].target),
                origin=origins[example],
            )
            entries.append(entry)
    # By the word list alone: a sense stands out of context, and a corpus repeats its slips.
    mended = restore(listed_spelling(), [plain(entry.msa) for entry in entries], trust=0)
    entries = [entry._replace(msa=msa) for entry, msa in zip(entries, mended, strict=True)]
    described = dict(map(Describer(MsaTags(mended)).describe, entries))
    if thresholds.keep_doubtful:
        entries = list(described)
    else:
        generated = set(filter(described.get, described))
        entries = Vetter(list(described), tally.expected).sound_senses(generated)
    return by_lemma(by_headword(map(with_change, entries)).values())


def _usable_pairs(corpora: Iterable[Corpus], consensus: bool) -> tuple[list[Pair], list[str]]:
    """The pairs that have both sides, and the name of the corpus of each."""
    pairs: list[Pair] = []
    origins: list[str] = []
    for corpus in corpora:
        usable = [pair for pair in corpus.pairs if pair.source.strip() and pair.target.strip()]
        halves = [
            n for n, (a, b, *_) in enumerate(corpus.pairs, 1) if not (a.strip() and b.strip())
        ]
        left_out(corpus.name, "pair", "with an empty side, by number", halves)
        pairs += rover.consensus(usable) if consensus else usable
        origins += [corpus.name] * (len(pairs) - len(origins))
    if not pairs:
        raise InputError("no pair has both a dialect sentence and its MSA; fill in both sides")
    return pairs, origins


def _typed_tokens(side: Side) -> list[str]:
    return list(map(side.typed.words.__getitem__, side.typed.sentences.values.tolist()))


def _spellings(key: str, starts: np.ndarray, tokens: Sequence[str]) -> Counter[str]:
    """How a key was typed. Cutting to its length drops a conjunction that it lacks."""
    size = key.count(" ") + 1
    return Counter(" ".join(tokens[at : at + size])[-len(key) :] for at in starts.tolist())


def _merits_as_example(pairs: Sequence[Pair], tally: Tally) -> np.ndarray:
    """Best is a trusted pair that is short, but long enough to show a word in use."""
    misfit = sum(abs(side.keys.sentences.lengths() - _EXAMPLE_WORDS) for side in tally[:2])
    return _TRUST_IN_WORDS * np.array([pair.confidence for pair in pairs]) - misfit
