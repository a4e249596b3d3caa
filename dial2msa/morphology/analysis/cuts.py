"""A cut: one way to divide a word into tagged segments."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from operator import itemgetter
from typing import NamedTuple

from dial2msa.text.normalize import normalize

# The tags of Darwish et al. (2018). X is any token that is not an Arabic word.
STEM_TAGS = ("NOUN", "ADJ", "NUM", "V", "ADV", "PRON", "PREP", "PART", "CONJ")
TAGS = (*STEM_TAGS, "DET", "NSUFF", "CASE", "PROG_PART", "FUT_PART", "NEG_PART", "X")
TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}

_LONGEST_TYPED_WORD = 80


class Segment(NamedTuple):
    text: str
    tag: str


Affix = tuple[Segment, ...]


class Cut(NamedTuple):
    """The affixes, in normalised letters, around whatever stem is left."""

    front: Affix
    tag: str
    back: Affix


def affix_of(segments: str, tags: str) -> Affix:
    """From texts joined by +. Letters with no tag, such as a helping vowel, go to the stem."""
    pairs = zip(segments.split("+"), tags.split("+"), strict=False)
    return tuple(Segment(normalize(text), tag) for text, tag in pairs if text and tag)


def letters_of(affix: Affix) -> str:
    return "".join(segment.text for segment in affix)


@lru_cache(1 << 14)
def pattern_of(cut: Cut) -> str:
    return "+".join(text for text, _ in (*cut.front, ("*", ""), *cut.back))


def family_of(tag: str) -> int:
    """0 for nominals, 1 for verbs and 2 for function words."""
    return 0 if tag in ("NOUN", "ADJ", "NUM") else 1 if tag == "V" else 2


def boundaries(cut: Cut, length: int) -> list[int]:
    """Where the segments of a normalised word of this length meet."""
    ends = accumulate(len(segment.text) for segment in reversed(cut.back))
    starts = accumulate(len(segment.text) for segment in cut.front)
    return [*starts, *sorted(length - size for size in ends)]


def segmenter(cut: Cut, length: int) -> Callable[[str], tuple[str, str, str]]:
    """For words of this normalised length: their segments and tags joined by +, and `cut.tag`."""
    places = [0, *boundaries(cut, length), length]
    is_plain = len(set(places)) == len(places)  # Or a segment would be empty.
    slicer = itemgetter(*starmap(slice, pairwise(places)), slice(0))
    plain_tags = "+".join(_tags_of(cut))

    def segment(word: str) -> tuple[str, str, str]:
        text = "+".join(slicer(word))[:-1]
        if is_plain and len(word) == length and "ل+ل" not in text:  # ل may swallow a letter.
            return text, plain_tags, cut.tag
        texts, tags = zip(*cut_word(word, cut), strict=True)
        return "+".join(texts), "+".join(tags), cut.tag

    return segment


def _tags_of(cut: Cut) -> list[str]:
    return [*(each.tag for each in cut.front), cut.tag, *(each.tag for each in cut.back)]


def cut_word(word: str, cut: Cut) -> list[Segment]:
    """The segments as typed, except that the article gets its alif back: ل+ال+بيت."""
    length = len(normalize(word))
    places = boundaries(cut, length)
    if length != len(word) and places:  # Marks and stretching stay with the letter before them.
        if len(word) > _LONGEST_TYPED_WORD:
            return [Segment(word, cut.tag)]
        sizes = [len(normalize(word[:stop])) for stop in range(len(word) + 1)]
        places = [max(at for at, size in enumerate(sizes) if size <= place) for place in places]
    segments: list[Segment] = []
    for start, stop, tag in zip([0, *places], [*places, len(word)], _tags_of(cut), strict=True):
        text = word[start:stop]
        if segments and segments[-1] == ("ل", "PREP"):
            lost = {("ل", "DET"): "ا", ("له", "NOUN"): "ال", ("لي", "PART"): "ا"}
            text = lost.get((normalize(text), tag), "") + text
        if text:
            segments.append(Segment(text, tag))
    return segments or [Segment(word, cut.tag)]
