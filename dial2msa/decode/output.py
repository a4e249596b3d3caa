"""From chosen options to text: spelling the words, and putting the gaps back between them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import number_keys
from dial2msa.core.ragged import Ragged, ranges
from dial2msa.core.vocabulary import EncodedText
from dial2msa.decode.grammar import THAT
from dial2msa.decode.knowledge import MAX_SOURCE_WORDS
from dial2msa.decode.source import ATTACHED, PAUSE, Source
from dial2msa.decode.words import Words
from dial2msa.text.letters import HA, TA_MARBUTA, WAW
from dial2msa.text.spelling import Spelling, spell_tokens

_JOINED = ("و", "ف")  # Written as one word with the next.


class Pieces(NamedTuple):
    """Spans of the source with what they become, in the order of writing."""

    starts: np.ndarray  # tokens
    lengths: np.ndarray
    targets: Ragged  # word ids; -1 - k stands for the k-th of some fixed texts
    offsets: np.ndarray  # (rows + 1,) the pieces of each row of output


class Written(NamedTuple):
    gaps: np.ndarray  # object, the text before each word
    words: np.ndarray  # object; a piece that writes nothing has one empty word
    offsets: np.ndarray  # (pieces + 1,)

    def rows(self, piece_offsets: np.ndarray) -> list[str]:
        texts = np.stack([self.gaps, self.words], axis=1).ravel().tolist()
        ends = (2 * self.offsets[piece_offsets]).tolist()
        return ["".join(texts[ends[row] : ends[row + 1]]) for row in range(len(ends) - 1)]


def _spell(
    source: Source, pieces: Pieces, words: Words, spelling: Spelling, fixed: Sequence[str]
) -> np.ndarray:
    """A word that the span already has starts from how it was typed."""
    ids, owners = pieces.targets.values, pieces.targets.owners()
    starts, lasts = pieces.starts[owners], (pieces.starts + pieces.lengths - 1)[owners]
    source_ids, rows = source.ids[source.lines.values], np.full(len(ids), -1)
    origins = np.where(np.append(owners[1:] != owners[:-1], True)[: len(ids)], lasts, starts)
    for step in range(MAX_SOURCE_WORDS):
        at = np.minimum(starts + step, lasts)
        is_same = source_ids[at] == ids
        rows[is_same], origins[is_same] = source.spelled[at[is_same]], at[is_same]
    is_new = (rows < 0) & (ids >= 0)
    numbers, firsts = number_keys(ids[is_new].astype(np.int64))
    rows[is_new] = len(source.spellings) + numbers
    texts = [*source.spellings, *words.vocabulary.words(ids[is_new][firsts]), ""]
    rows[ids < 0] = len(texts) - 1  # A fixed text is not spelled.
    trust = np.where(np.arange(len(texts)) < len(source.spellings), 0, np.nan)
    # Dialects write إن for أن too.
    trust[rows[np.isin(ids, words.vocabulary.ids(THAT.split()), kind="sort")]] = np.nan
    text = EncodedText(Ragged(rows, pieces.targets.offsets[pieces.offsets]), texts)
    spelled = np.fromiter(
        spell_tokens(spelling, text, trust, source_ids[origins] + 1), object, len(ids)
    )
    ends_in_waw = np.array([word[-1:] == WAW for word in source.types])[source.lines.values]
    for at in np.flatnonzero(is_new & ends_in_waw[origins]).tolist():
        # The pronoun of ابنو stays a pronoun, though ابنة is the commoner word.
        if spelled[at][-2:] == source.types[source.lines.values[origins[at]]][-2:-1] + TA_MARBUTA:
            spelled[at] = spelled[at][:-1] + HA
    spelled[ids < 0] = [fixed[-1 - each] for each in ids[ids < 0]]
    return spelled


def write(
    source: Source, pieces: Pieces, words: Words, spelling: Spelling, fixed: Sequence[str] = ()
) -> Written:
    sizes = np.maximum(pieces.targets.lengths(), 1)
    slots = ranges(np.zeros_like(sizes), sizes)
    is_real = (pieces.targets.lengths() > 0)[slots.owners()]
    texts = np.full(len(is_real), "", object)
    texts[is_real] = _spell(source, pieces, words, spelling, fixed)

    # Words change places; the gaps between them do not.
    rows = np.repeat(np.arange(len(pieces.offsets) - 1), np.diff(pieces.offsets))
    places = pieces.starts[np.lexsort((pieces.starts, rows))][slots.owners()]
    breaks = np.where(slots.values == 0, source.breaks[places], ATTACHED)
    gaps = np.where(breaks == ATTACHED, " ", source.gaps[places])
    at = np.arange(len(texts))
    previous = np.append(-1, np.maximum.accumulate(np.where(is_real, at, -1)))[:-1]
    is_first = previous < np.maximum.accumulate(np.where(breaks >= PAUSE, at, -1))
    is_joined = ((texts == _JOINED[0]) | (texts == _JOINED[1]))[previous]
    gaps[(breaks < PAUSE) & (~is_real | is_first | is_joined)] = ""
    return Written(gaps, texts, slots.offsets)
