"""The words that a model knows, on either side, in normalised form."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, hash_rows, number_keys
from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import Vocabulary, to_letters
from dial2msa.decode.classes import CLASS_COUNT, OWN_CLASSES, shape_classes
from dial2msa.decode.markers import FUTURE, NEGATION, PAST, maybe, surely, tagged_markers
from dial2msa.decode.pos import parts_of_speech
from dial2msa.decode.word_sets import members, set_words, word_set
from dial2msa.grammar import tags as t
from dial2msa.grammar.tagger import Tags, tag_words
from dial2msa.io.storage import freeze
from dial2msa.morphology.endings import are_endings
from dial2msa.text.negation import NEGATORS, WEAK_NEGATORS, with_conjunctions
from dial2msa.text.normalize import fold
from dial2msa.text.wordlist import word_list

# Flags: which side of the lexicon has the word, and whether it negates always or only sometimes.
IN_DIALECT, IN_MSA, NEGATES, MAY_NEGATE = 1, 2, 4, 8
# The MSA tagger can read the word; as a common one; as an imperfect with no prefix before its own.
TAGGED, TAGGED_COMMON, IMPERFECT = 16, 32, 128
ENDING = 64  # A pronoun that is written on the word before it.
NO_OBJECT = 256  # No preposition can govern it: a verb, a negator, another preposition.
ADJECTIVE = 512  # It may well be one, with no article.
JUSSIVE = 1024  # It may follow لم.

_OBJECTS = t.NOMINAL | t.RELATIVE | t.QUESTION | t.INNA | t.SUBJUNCTIVE_PARTICLE
_OBJECTS |= t.ADVERB | t.EXISTENTIAL | t.CONJUNCTION
_COMMON_COST, _CLOSE_COST = 6.0, 4.0
_LEAST_LEXICON_ZIPF, _ENDING_ZIPF = 1.5, 7.0
_TAGGED_AT_ONCE = 50_000


class Words(NamedTuple):
    """The arrays have one more row than the vocabulary, for any word outside it."""

    vocabulary: Vocabulary
    zipf: np.ndarray  # float32; 0 for a word that neither the word list nor the lexicon's MSA has
    flags: np.ndarray  # uint16
    classes: np.ndarray  # int16
    markers: np.ndarray  # uint16
    pos: np.ndarray  # uint8
    listed: np.ndarray  # uint16, its place in `word_sets.set_words`

    def unknown(self) -> int:
        return len(self.zipf) - 1

    def ids(self, letters: Ragged) -> np.ndarray:
        found = self.vocabulary.find(letters)
        found[found == MISSING] = self.unknown()
        return found

    def among(self, ids: np.ndarray, *names: str) -> np.ndarray:
        """Whether each word is in one of the named sets."""
        return members(*names).take(self.listed.take(ids))

    def flags_of(self, phrases: Ragged) -> np.ndarray:
        """The flags that any word of each phrase has."""
        return reduce_rows(np.bitwise_or, phrases._replace(values=self.flags[phrases.values]))


def _folded(words: Iterable[str]) -> list[str]:
    return re.findall(r"\S+", fold(" ".join(words)))


def _tag_flags(tags: Tags) -> np.ndarray:
    forms, costs = tags.readings["form"], tags.folded_costs()
    is_imperfect = ((forms & t.IMPERFECT > 0) & (forms & t.PROCLITICS == 0)).any(axis=1)
    is_likely = costs < costs.min(axis=1, keepdims=True) + _CLOSE_COST
    is_object = (
        is_likely & (tags.readings["kind"] & _OBJECTS > 0) & (forms & t.GOVERNED == 0)
    ).any(axis=1)
    flags = TAGGED_COMMON * (costs.min(axis=1) < _COMMON_COST) + IMPERFECT * is_imperfect
    is_adjective = is_likely & (tags.readings["kind"] & t.ADJECTIVE > 0) & (forms & t.BARE > 0)
    flags += ADJECTIVE * is_adjective.any(axis=1)
    flags += JUSSIVE * (forms & t.JUSSIVE > 0).any(axis=1)
    return (TAGGED + flags + NO_OBJECT * ~is_object).astype(np.uint16)


def tag_from(words: Words, first: int) -> Words:
    """The words with what the MSA tagger says of those from the `first` on."""
    flags, markers = words.flags.astype(np.uint16), words.markers.astype(np.uint16)
    pos = words.pos.astype(np.uint8)
    for start, stop in spans(words.unknown() - first, _TAGGED_AT_ONCE):
        at = np.arange(first + start, first + stop)
        tags = tag_words(words.vocabulary.letters.take(at))
        at, tags = at[tags.is_known()], Tags(tags.readings[tags.is_known()])
        flags[at] |= _tag_flags(tags)
        markers[at], pos[at] = tagged_markers(tags), parts_of_speech(tags)
    for name, marker in (("future", FUTURE), ("past", PAST)):
        particles = words.vocabulary.ids(with_conjunctions(" ".join(word_set(name))))
        markers[particles[particles != MISSING]] = surely(marker)
    markers[flags & MAY_NEGATE > 0] |= maybe(NEGATION)
    markers[flags & NEGATES > 0] |= surely(NEGATION)
    listed, ids = np.zeros(len(flags), np.uint16), words.vocabulary.ids(set_words())
    listed[ids[ids != MISSING]] = np.flatnonzero(ids != MISSING)
    return freeze(words._replace(flags=flags, markers=markers, pos=pos, listed=listed))


def _describe_from(words: Words, first: int) -> Words:
    """The words from the `first` on get tags and a class: MSA by its tag, and the rest by shape."""
    words = tag_from(words, first)
    (letters, lookup), zipf, classes = words.vocabulary, words.zipf, words.classes.copy()
    classes[first:] = np.int16(CLASS_COUNT) + words.pos[first:]
    at = first + np.flatnonzero(words.pos[first:-1] == 0)
    classes[at], classes[-1] = (
        shape_classes(lookup, zipf, letters.take(at), zipf[at]),
        CLASS_COUNT - 1,
    )
    return freeze(words._replace(classes=classes))


def build_words(dialect: Collection[str], msa: Iterable[str]) -> Words:
    """The word list, and the words of a lexicon's two sides."""
    listed, listed_zipf = word_list()
    flagged = {
        IN_DIALECT: _folded(each for each in dialect if " " not in each),
        0: _folded(each for each in dialect if " " in each),
        IN_MSA: _folded(msa),
        NEGATES: with_conjunctions(NEGATORS),
        MAY_NEGATE: with_conjunctions(f"{NEGATORS} {WEAK_NEGATORS}"),
    }
    parts = [fold("\n".join(listed)).split("\n"), *flagged.values()]
    letters = Ragged.concatenate(map(to_letters, parts))
    hashes = hash_rows(*letters)
    ids, firsts = number_keys(hashes)
    listed_ids, *flagged_ids = np.split(ids, np.cumsum(list(map(len, parts[:-1]))))
    uses = np.bincount(listed_ids, 10**listed_zipf, len(firsts) + 1)
    zipf, flags = np.log10(np.maximum(uses, 1)).astype(np.float32), np.zeros(len(uses), np.uint8)
    for flag, own in zip(flagged, flagged_ids, strict=True):
        flags[own] |= flag
    np.maximum(zipf, _LEAST_LEXICON_ZIPF, out=zipf, where=flags & IN_MSA > 0)
    vocabulary = Vocabulary(letters.take(firsts), build_index(hashes[firsts]))
    is_ending = np.flatnonzero(are_endings(vocabulary.letters))
    zipf[is_ending], flags[is_ending] = _ENDING_ZIPF, IN_MSA | TAGGED | ENDING
    return _describe_from(
        Words(
            vocabulary,
            zipf,
            flags,
            np.zeros(len(zipf), np.int16),
            *np.zeros((3, len(zipf)), np.uint8),
        ),
        0,
    )


def add_words(words: Words, more: Ragged) -> Words:
    """The same words under the same ids, followed by those that are new."""
    distinct = more.take(number_keys(hash_rows(*more))[1])
    new = distinct.take(np.flatnonzero(words.vocabulary.find(distinct) == MISSING))
    letters = Ragged.concatenate([words.vocabulary.letters, new])
    columns = (np.pad(column, (0, new.row_count())) for column in words[1:])
    return _describe_from(
        Words(Vocabulary(letters, build_index(hash_rows(*letters))), *columns), words.unknown()
    )


def with_own_classes(words: Words, tokens: np.ndarray) -> Words:
    """Each of the commonest `tokens` becomes a class of its own."""
    classes = words.classes.copy()
    common = np.argsort(-np.bincount(tokens), kind="stable")[:OWN_CLASSES]
    classes[common] = np.arange(len(common))
    return freeze(words._replace(classes=classes))
