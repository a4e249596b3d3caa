"""A batch of lines as the decoder sees it: Arabic words as ids, and the rest as gaps to copy."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING
from dial2msa.core.ragged import Ragged, ranges
from dial2msa.core.vocabulary import encode, to_letters
from dial2msa.decode.words import IN_DIALECT, Words
from dial2msa.text.letters import ALIF, HA, INVISIBLES, WAW, YA
from dial2msa.text.normalize import fold, normalize, plain
from dial2msa.text.tokenize import split_words

MAX_SEGMENT_WORDS = 100

# What comes before a token. No phrase crosses a PAUSE, and no history a STOP.
ATTACHED, SPACE, PAUSE, STOP = range(4)

_BLANK = re.compile(f"[ \xa0{INVISIBLES}]*")
_SENTENCE_END = re.compile(r"[.!?\u061f\u2026\t\n\r]\W*$")
_DOUBLED = re.compile(f"([{ALIF}{WAW}{YA}])(?<=..)(?=\\1)|([^\\n{HA}])(?<=...)(?=\\2\\n)")
_COMMON_ZIPF, _STRETCH_GAP = 3.0, 1.7
_LEAST_UNKNOWN_REST = 4


class Source(NamedTuple):
    """A token is a word, or the conjunction و, or the word to which that was attached."""

    lines: Ragged  # int32, each token's position in `types`
    types: list[str]  # normalised
    letters: Ragged  # of the types
    ids: np.ndarray  # int32 vocabulary id of each type; unknown ones count on past its end
    spellings: list[str]  # plain, as typed
    spelled: np.ndarray  # each token's position in `spellings`
    breaks: np.ndarray  # uint8, before each token
    gaps: np.ndarray  # object, the text before each token
    typed: np.ndarray  # object, each token's text
    line_ends: list[str]  # the text after each line's last token

    def segments(self) -> Ragged:
        """The tokens in rows that are translated apart: sentences, or pieces of a long one."""
        at = np.arange(len(self.breaks))
        since_stop = at - np.maximum.accumulate(at * (self.breaks == STOP))
        starts = since_stop % MAX_SEGMENT_WORDS == 0
        return Ragged(self.lines.values, np.append(np.flatnonzero(starts), len(at)))

    def without(self, is_left_out: np.ndarray) -> "Source":
        """The same lines and types, with no tokens in the lines marked."""
        kept, lengths = ~is_left_out[self.lines.owners()], self.lines.lengths() * ~is_left_out
        columns = {
            name: getattr(self, name)[kept] for name in ("spelled", "breaks", "gaps", "typed")
        }
        return self._replace(lines=Ragged.from_lengths(self.lines.values[kept], lengths), **columns)

    def questions(self) -> np.ndarray:
        """Whether each token's sentence ends in a question mark."""
        is_stop = np.append(self.breaks == STOP, True)
        lasts = np.flatnonzero(is_stop[1:])
        following = np.append(self.gaps, "")[lasts + 1]
        filled = np.flatnonzero(self.lines.lengths())
        at = np.searchsorted(lasts, self.lines.offsets[filled + 1] - 1)
        following[at] = _objects(self.line_ends)[filled]
        is_question = np.array(["\u061f" in gap or "? " in gap + " " for gap in following], bool)
        return is_question[np.cumsum(is_stop[:-1]) - 1]


def _break_in(gap: str) -> int:
    return SPACE if _BLANK.fullmatch(gap) else STOP if _SENTENCE_END.search(gap[-20:]) else PAUSE


def _each(change: Callable[[str], str], words: list[str]) -> list[str]:
    return change("\n".join([*words, ""])).split("\n")[:-1]


def _has_conjunction(words: Words, normalized: list[str]) -> np.ndarray:
    """A leading و is "and" if the rest is the commoner word, or both are unknown."""
    found = np.zeros(len(normalized), bool)
    at = [i for i, word in enumerate(normalized) if word[:1] == WAW and len(word) > 2]
    wholes, rests = [normalized[i] for i in at], [normalized[i][1:] for i in at]
    whole, rest = (words.rows(words.vocabulary.ids(side)) for side in (wholes, rests))
    is_long = np.array(list(map(len, rests))) >= _LEAST_UNKNOWN_REST
    is_word = is_long | (words.zipf[rest] > 0) | (words.flags[rest] > 0)
    is_listed = words.flags[whole] & IN_DIALECT > 0
    found[at] = is_word & (words.zipf[rest] >= words.zipf[whole]) & ~is_listed
    return found


def _unstretched(words: Words, spellings: list[str]) -> list[str]:
    """A vowel or last letter typed twice counts once, if that gives a far commoner word."""
    singled = _each(partial(_DOUBLED.sub, ""), spellings)
    at = [i for i, (old, new) in enumerate(zip(spellings, singled, strict=True)) if old != new]
    old, new = (
        words.zipf[words.rows(words.vocabulary.ids(_each(fold, [side[i] for i in at])))]
        for side in (spellings, singled)
    )
    is_stretched = ((old < _COMMON_ZIPF) & (new >= old + _STRETCH_GAP)).tolist()
    for i in compress(at, is_stretched):
        spellings[i] = singled[i]
    return spellings


def _objects(items: list[str]) -> np.ndarray:
    return np.fromiter(items, object, len(items))


def read_source(lines: Sequence[str], words: Words) -> Source:
    splits = list(map(split_words, lines))
    typed = encode(found for found, _ in splits)
    gaps = encode(found[:-1] for _, found in splits)
    spellings = _each(plain, typed.words)
    spellings = _unstretched(words, spellings)
    normalized = _each(normalize, spellings)
    is_split = _has_conjunction(words, normalized)
    heads, rests = list(typed.words), list(typed.words)
    for at in np.flatnonzero(is_split).tolist():
        heads[at], rests[at] = rests[at][:1], rests[at][1:]
        spellings[at], normalized[at] = spellings[at][1:], normalized[at][1:]
    types = encode([[*normalized, WAW]])

    counts = 1 + is_split[typed.sentences.values]
    parts = ranges(np.zeros_like(counts), counts)
    origins, is_rest = typed.sentences.values[parts.owners()], parts.values == 1
    is_conjunction = is_split[origins] & ~is_rest
    spelled = np.where(is_conjunction, len(spellings), origins)
    gap_ids = np.where(is_rest, len(gaps.words), gaps.sentences.values[parts.owners()])
    breaks = np.array([*map(_break_in, gaps.words), ATTACHED], np.uint8)[gap_ids]
    tokens = Ragged(types.sentences.values[spelled], parts.offsets[typed.sentences.offsets])
    breaks[tokens.offsets[:-1][tokens.lengths() > 0]] = STOP
    ids = words.vocabulary.ids(types.words)
    unknown = words.vocabulary.word_count() + np.arange(len(ids), dtype=np.int32)
    return Source(
        tokens,
        types.words,
        to_letters(types.words),
        np.where(ids == MISSING, unknown, ids),
        [*spellings, WAW],
        spelled,
        breaks,
        _objects([*gaps.words, ""])[gap_ids],
        _objects(list(chain(rests, heads)))[origins + len(rests) * is_conjunction],
        [found[-1] for _, found in splits],
    )
