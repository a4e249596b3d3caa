"""Which words of a translation are not MSA, by the package's data and by no trained model.

The words that a system leaves are mostly those that no dialect lexicon has, so a list of dialect
words misses them. Here a word must show that it is MSA instead.
"""

from collections.abc import Iterable
from functools import cache
from itertools import compress

import numpy as np

from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.corpus.strong import strong_words
from dial2msa.decode.constraints.names.tables import shipped_names
from dial2msa.decode.settings import Settings
from dial2msa.decode.words import IN_MSA
from dial2msa.grammar.tagger import tag_words
from dial2msa.lexicon.entries import form_keys
from dial2msa.lexicon.sources import shipped_entries, shipped_pairs
from dial2msa.morphology.propose import propose
from dial2msa.text.letters import WAW
from dial2msa.text.negation import NEGATORS, WEAK_NEGATORS, with_conjunctions
from dial2msa.text.tokenize import normalized_words
from dial2msa.training.lexicons import compile_lexicons

# These are dialect even if a rare MSA word is spelled alike. Nouns and verbs are not so sure.
_FUNCTION_POS = ("adv", "conj", "dem", "part", "prep", "pron", "pseudoverb")
_SURE_COST = 1.5  # Of a reading by the dialects' morphology.
_ATTESTED_ZIPF = 2.5  # A commoner word with no such reading is a name, or MSA that we lack.


@cache
def _msa_and_markers() -> tuple[frozenset[str], frozenset[str]]:
    """The words of the package's MSA, and its function words and strong words that are not."""
    entries = shipped_entries()
    texts = [*(entry.msa for entry in entries), *(pair.target for pair in shipped_pairs())]
    msa = {*normalized_words(" ".join(texts)), *with_conjunctions(f"{NEGATORS} {WEAK_NEGATORS}")}
    keys = {key for e in entries if e.pos in _FUNCTION_POS for key in form_keys(e.dialect)}
    markers = ({key for key in keys if " " not in key} | strong_words().words) - msa
    return frozenset(msa), frozenset(markers | {WAW + word for word in markers if len(word) > 2})


@cache
def _names() -> frozenset[str]:
    return frozenset(normalized_words(" ".join(from_letters(shipped_names().spellings))))


def dialect_words(lines: Iterable[str]) -> set[str]:
    """The normalised words of some lines that a reader of MSA would not accept."""
    msa, markers = _msa_and_markers()
    found = {word for line in lines for word in normalized_words(line) if len(word) > 1} - msa
    doubtful = [word for word in found if _names().isdisjoint((word, word.removeprefix(WAW)))]
    letters, (words, morphology, *_) = to_letters(doubtful), compile_lexicons([], Settings())
    ids, readings = (
        words.ids(letters),
        propose(morphology, words.vocabulary, words.zipf, letters)[0],
    )
    is_sure = readings.values.from_lexicon & (readings.values.cost <= _SURE_COST)
    is_dialect = reduce_rows(np.maximum, readings._replace(values=is_sure))
    is_msa = tag_words(letters).is_known() | (words.flags[ids] & IN_MSA > 0)
    is_left = ~is_msa & (is_dialect | (words.zipf[ids] < _ATTESTED_ZIPF))
    return {*compress(doubtful, is_left), *(found & markers)}
