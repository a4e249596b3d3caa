"""Words that are already segmented and tagged, and the affix patterns that they show."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.omissions import left_out
from dial2msa.morphology.analysis.cuts import (
    STEM_TAGS,
    TAG_NUMBERS,
    TAGS,
    Cut,
    Segment,
    family_of,
    letters_of,
)
from dial2msa.morphology.analysis.sources import ORIGINS, Source
from dial2msa.morphology.features import ANY_STEM
from dial2msa.morphology.readings import START, STEM, STOP, plain_grammar
from dial2msa.morphology.rows import read_rows
from dial2msa.morphology.tables import number
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import is_word

_END_OF_SENTENCE = "EOS"
_OTHER_TAGS = ("PUNC", "HASH", "MENTION", "URL", "EMOT", "FOREIGN", "ABBREV")
_ALL_TAGS = (*TAGS, *_OTHER_TAGS)
_COLUMNS = ("word", "segmentation", "pos")
_PATTERN_COST = 5.0
_LONGEST_FUNCTION_WORD = 6


class Labelled(NamedTuple):
    word: str  # As typed.
    cut: Cut | None  # None for a token that teaches nothing, such as a link.


def _stem_position(tags: Sequence[str]) -> int:
    """The last content word; else the function word that the others lean on."""
    for wanted in (("NOUN", "ADJ", "NUM", "V", "ADV"), ("PREP", "PART")):
        if found := [at for at, tag in enumerate(tags) if tag in wanted]:
            return found[-1]
    return len(tags) - 1


def cut_of(word: str, texts: Sequence[str], tags: Sequence[str]) -> Cut | None:
    """None if the segments do not spell the word."""
    at, key = _stem_position(tags), normalize(word)
    texts = [normalize(text) for text in texts]
    for position in range(1, len(texts)):  # ل+ال+بيت is written للبيت, and ل+الله is لله.
        if "".join(texts) != key and texts[position - 1] == "ل" and texts[position][:2] == "ال":
            texts[position] = texts[position][1 + (texts[position] == "الله") :]
    if "".join(texts) != key or not all(texts) or set(tags) & {"X", *_OTHER_TAGS}:
        return None
    segments = tuple(map(Segment, texts, tags))
    return Cut(segments[:at], tags[at], segments[at + 1 :])


def read_labelled(path: AnyPath) -> list[list[Labelled]]:
    """The sentences of a table of word, segmentation and pos. A row EOS ends a sentence.

    A table with no such row is a list of single words. Rows with no segmentation are skipped.
    """
    sentences: list[list[Labelled]] = [[]]
    misspelled, unsegmented = [], []
    for row in read_rows(path, _COLUMNS):
        word, segmentation, pos = map(row.text, _COLUMNS)
        if word.upper() == _END_OF_SENTENCE:
            sentences.append([])
        elif not (is_word(word) or is_word(segmentation.replace("+", ""))):
            sentences[-1].append(Labelled(word, None))
        elif segmentation:
            texts = [text.strip() for text in segmentation.split("+")]
            tags = [row.checked(tag.strip().upper(), "pos", _ALL_TAGS) for tag in pos.split("+")]
            if len(texts) != len(tags):
                raise row.error(f"has {len(texts)} segments but {len(tags)} tags; give each one")
            sentences[-1].append(Labelled(word, cut_of(word, texts, tags)))
            if not sentences[-1][-1].cut and set(tags) <= set(TAGS) - {"X"}:
                misspelled.append(row)
        else:
            unsegmented.append(word)
    left_out(path, "word", "with no segmentation", unsegmented)
    if not any(word.cut for sentence in sentences for word in sentence):
        raise InputError("has no Arabic word with segments that spell it, and their tags", path)
    if misspelled:
        cause = f"the segments do not spell the word; skipped {len(misspelled)} such rows"
        logging.getLogger(__name__).warning(misspelled[0].error(cause))
    if len(sentences) == 1:
        return [[word] for word in sentences[0]]
    return [sentence for sentence in sentences if sentence]


def stem_of(key: str, cut: Cut) -> str:
    return key[len(letters_of(cut.front)) : len(key) - len(letters_of(cut.back))]


def _relatives(tag: str) -> Iterator[str]:
    """An affix seen on a noun fits an adjective too."""
    yield from ("NOUN", "ADJ") if tag in ("NOUN", "ADJ") else (tag,)


class Patterns(Source):
    """Any stem between affixes that labelled words have with its part of speech."""

    def __init__(self, labelled: Iterable[tuple[str, Cut]]) -> None:
        seen = Counter({("", Cut((), tag, ())): 1 for tag in STEM_TAGS}) + Counter(labelled)
        cuts = [cut for _, cut in seen]
        front_numbers, self.fronts = number(cut.front for cut in cuts)
        back_numbers, self.backs = number(cut.back for cut in cuts)
        prefix_stem = np.zeros((len(self.fronts), len(TAGS)), bool)
        stem_suffix = np.zeros((len(TAGS), len(self.backs)), bool)
        for cut, front, back in zip(cuts, front_numbers, back_numbers, strict=True):
            for tag in map(TAG_NUMBERS.__getitem__, _relatives(cut.tag)):
                prefix_stem[front, tag] = stem_suffix[tag, back] = True
        stems = dict.fromkeys(product([ANY_STEM], dict.fromkeys(cut.tag for cut in cuts)))
        letters = ((stem_of(key, cut), cut.tag) for key, cut in seen)
        stems |= dict.fromkeys(stem for stem in letters if len(stem[0]) == 1)  # Too short for *.
        self.stem_tag = np.array([TAG_NUMBERS[tag] for _, tag in stems])
        self.grammar = plain_grammar(
            (list(map(letters_of, self.fronts)), np.arange(len(self.fronts))),
            ([spelling for spelling, _ in stems], self.stem_tag),
            (list(map(letters_of, self.backs)), np.arange(len(self.backs))),
            (prefix_stem, stem_suffix, np.ones((len(self.fronts), len(self.backs)), bool)),
        )
        self.endings, self.stem_ending = [()], np.zeros(len(stems), np.int32)
        self.stem_origin = np.full(len(stems), ORIGINS.index("pattern"))

    def weigh(self, words: Ragged, rows: np.ndarray) -> np.ndarray:
        is_closed = np.array([family_of(tag) == 2 and tag != "ADV" for tag in TAGS])
        is_long = rows[:, STOP] - rows[:, START] > _LONGEST_FUNCTION_WORD
        return np.where(is_long & is_closed[self.stem_tag[rows[:, STEM]]], np.inf, _PATTERN_COST)
