"""From chosen options to text: spelling the words, and putting the gaps back between them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, number_keys
from dial2msa.arrays.ragged import Ragged, gather, offsets_of, owners_of
from dial2msa.arrays.ranking import among
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.grammar import THAT
from dial2msa.decode.knowledge import MAX_SOURCE_WORDS
from dial2msa.decode.source import ATTACHED, PAUSE, Source
from dial2msa.decode.words import Words
from dial2msa.text.letters import HA, TA_MARBUTA, WAW
from dial2msa.text.passage import from_codes, slices, to_codes
from dial2msa.text.spelling import Spelling, spell_tokens

_AND, _SO = map(ord, "وف")  # Written as one word with the next.
_THAT = to_letters(THAT.split())


class Pieces(NamedTuple):
    """Spans of the source with what they become, in the order of writing."""

    starts: np.ndarray  # tokens
    lengths: np.ndarray
    targets: Ragged  # word ids; -1 - k stands for the k-th of some fixed texts
    offsets: np.ndarray  # (rows + 1,) the pieces of each row of output


class Written(NamedTuple):
    text: str
    starts: np.ndarray  # of each piece's first word
    bounds: np.ndarray  # (pieces + 1,) of each piece, with the gap before it

    def rows(self, piece_offsets: np.ndarray) -> list[str]:
        bounds = self.bounds[piece_offsets]
        return slices(self.text, bounds[:-1], bounds[1:])


def _keep_pronouns(spelled: Ragged, old: Ragged, rows: np.ndarray, at: np.ndarray) -> None:
    """The pronoun of ابنو stays a pronoun, though ابنة is the commoner word."""
    at = at[(old.lengths()[rows[at]] > 1) & (spelled.lengths()[at] > 1)]
    old_lasts, lasts = old.offsets[rows[at] + 1] - 1, spelled.offsets[at + 1] - 1
    is_lost = (old.values[old_lasts] == ord(WAW)) & (spelled.values[lasts] == ord(TA_MARBUTA))
    is_lost &= old.values[old_lasts - 1] == spelled.values[lasts - 1]
    spelled.values[lasts[is_lost]] = ord(HA)


def _spell(source: Source, pieces: Pieces, words: Words, spelling: Spelling) -> Ragged:
    """A word that the span already has starts from how it was typed. A fixed text is left empty."""
    ids, owners = pieces.targets.values, pieces.targets.owners()
    starts, lasts = pieces.starts[owners], (pieces.starts + pieces.lengths - 1)[owners]
    source_ids, rows = source.ids[source.lines.values], np.full(len(ids), MISSING)
    origins = np.where(np.append(owners[1:] != owners[:-1], True)[: len(ids)], lasts, starts)
    for step in range(MAX_SOURCE_WORDS):
        at = np.flatnonzero(starts + step <= lasts)
        at = at[source_ids[starts[at] + step] == ids[at]]
        origins[at] = starts[at] + step
        rows[at] = source.tokens.spelled[origins[at]]
    new, typed = np.flatnonzero(rows == MISSING), source.spellings.row_count()
    new_ids = np.maximum(ids[new], MISSING, dtype=np.int64)
    numbers, firsts = number_keys(new_ids)
    rows[new] = typed + numbers
    letters = Ragged.concatenate([source.spellings, words.vocabulary.letters.take(new_ids[firsts])])
    trust = np.where(np.arange(letters.row_count()) < typed, 0, np.nan)
    # Dialects write إن for أن too.
    trust[rows[among(ids, words.vocabulary.find(_THAT))]] = np.nan
    sentences = Ragged(rows, pieces.targets.offsets[pieces.offsets])
    spelled = spell_tokens(spelling, sentences, letters, trust, source_ids[origins] + 1)
    _keep_pronouns(spelled, source.types, source.lines.values[origins], new)
    return spelled


def _omitted_gaps(breaks: np.ndarray, sizes: np.ndarray, first_codes: np.ndarray) -> np.ndarray:
    """No space comes before a word that is left out, starts its clause, or follows a prefix."""
    at = np.arange(len(sizes))
    previous = np.append(-1, np.maximum.accumulate(np.where(sizes > 0, at, -1)))[:-1]
    is_first = previous < np.maximum.accumulate(np.where(breaks >= PAUSE, at, -1))
    is_prefix = (sizes == 1) & ((first_codes == _AND) | (first_codes == _SO))
    return (breaks < PAUSE) & ((sizes == 0) | is_first | is_prefix[previous])


def write(
    source: Source, pieces: Pieces, words: Words, spelling: Spelling, fixed: Sequence[str] = ()
) -> Written:
    """The output is cut from one pool: the source's text, the words, the fixed texts, a space."""
    tokens, ids = source.tokens, pieces.targets.values
    spelled = _spell(source, pieces, words, spelling)
    pool = np.concatenate([source.passage.codes, spelled.values, to_codes("".join(fixed) + " ")])
    bounds = len(source.passage.codes) + np.append(
        spelled.offsets, len(spelled.values) + np.cumsum(list(map(len, fixed)), dtype=np.int64)
    )
    rows = np.where(ids < 0, len(ids) - 1 - ids, np.arange(len(ids)))

    slots = offsets_of(np.maximum(pieces.targets.lengths(), 1))
    cuts = np.zeros((2, slots[-1], 2), np.int64)  # The starts and sizes of gap and word.
    (gap_starts, starts), (gap_sizes, sizes) = cuts[0].T, cuts[1].T
    real, firsts = (pieces.targets.lengths() > 0)[owners_of(slots)], slots[:-1]
    starts[real], sizes[real] = bounds[rows], np.diff(bounds)[rows]

    # Words change places; the gaps between them do not.
    line = owners_of(pieces.offsets) * len(tokens.breaks)
    places = np.sort(line + pieces.starts, kind="stable") - line
    breaks = np.full(len(sizes), ATTACHED, np.uint8)
    breaks[firsts] = tokens.breaks[places]
    gap_starts[firsts] = tokens.gap_starts[places]
    gap_sizes[firsts] = tokens.starts[places] - gap_starts[firsts]
    gap_starts[breaks == ATTACHED], gap_sizes[breaks == ATTACHED] = len(pool) - 1, 1
    gap_sizes[_omitted_gaps(breaks, sizes, pool[starts])] = 0
    codes, offsets = gather(pool, cuts[0].ravel(), cuts[1].ravel())
    return Written(from_codes(codes), offsets[2 * firsts + 1], offsets[2 * slots])
