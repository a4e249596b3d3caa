"""From chosen options to text: spelling the words, and putting the gaps back between them."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, hash_rows, number_keys
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, gather, offsets_of, owners_of, ranges
from dial2msa.arrays.ranking import among, reduce_rows
from dial2msa.arrays.vocabulary import from_letters, hash_words, to_letters
from dial2msa.decode.labels import CAREFUL, FLAWLESS, Labels
from dial2msa.decode.orthography.choose import spell_output
from dial2msa.decode.orthography.expected import leanings
from dial2msa.decode.orthography.spellings import KnownSpellings
from dial2msa.decode.revision import MSA_ODDS, Revised, Slots
from dial2msa.decode.source import ATTACHED, PAUSE, Source
from dial2msa.decode.words import Words
from dial2msa.morphology.endings import join_endings
from dial2msa.text.letters import (
    ALIF_MAQSURA,
    HA,
    INVISIBLES,
    LAM,
    MARKS,
    TA_MARBUTA,
    TATWEEL,
    WAW,
    YA,
)
from dial2msa.text.passage import from_codes, slices, to_codes
from dial2msa.text.stretching import LAUGH

_PRESENTATION_FORMS = 0xFB50
_PREFIXES = tuple(map(ord, "وف"))  # Written as one word with the next.
_DECORATION = to_codes(MARKS + TATWEEL + INVISIBLES)
# The bonus for a spelling as typed: by nobody, in dialect, in MSA, and by a careful writer.
_TRUST = np.array([np.nan, 0, 0.5, 2.5])


class Pieces(NamedTuple):
    """Spans of the source with what they become, in the order of writing."""

    starts: np.ndarray  # tokens
    lengths: np.ndarray
    targets: Ragged  # word ids
    offsets: np.ndarray  # (rows + 1,) the pieces of each row of output


class Written(NamedTuple):
    text: str
    starts: np.ndarray  # of each piece's first word
    bounds: np.ndarray  # (pieces + 1,) of each piece, with the gap before it
    order: np.ndarray  # the pieces, as the grammar pass has ordered them
    reasons: np.ndarray  # for its changes to each

    def rows(self, piece_offsets: np.ndarray) -> list[str]:
        bounds = self.bounds[piece_offsets]
        return slices(self.text, bounds[:-1], bounds[1:])


def _keep_pronouns(spelled: Ragged, old: Ragged, rows: np.ndarray, at: np.ndarray) -> None:
    """The pronouns of ابنو and دزلي stay pronouns, though ابنة and إلى are commoner words."""
    at = at[(old.lengths()[rows[at]] > 2) & (spelled.lengths()[at] > 1)]
    old_lasts, lasts = old.offsets[rows[at] + 1] - 1, spelled.offsets[at + 1] - 1
    is_alike = old.values[old_lasts - 1] == spelled.values[lasts - 1]
    is_to = (spelled.lengths()[at] == 3) & (old.lengths()[rows[at]] > 3)
    is_to &= spelled.values[lasts - 1] == ord(LAM)
    for typed, wrong, right, fits in ((WAW, TA_MARBUTA, HA, True), (YA, ALIF_MAQSURA, YA, is_to)):
        is_lost = (old.values[old_lasts] == ord(typed)) & (spelled.values[lasts] == ord(wrong))
        spelled.values[lasts[is_lost & is_alike & fits]] = ord(right)


@tight_kernel
def _trace(
    source_ids: np.ndarray, pieces: Pieces, origins: np.ndarray, is_copy: np.ndarray
) -> None:
    ids, offsets = pieces.targets
    for piece, start in enumerate(pieces.starts):
        stop = start + pieces.lengths[piece]
        for at in range(offsets[piece], offsets[piece + 1]):
            origins[at] = stop - 1 if at + 1 == offsets[piece + 1] else start
            for token in range(start, stop):
                if source_ids[token] == ids[at]:
                    origins[at], is_copy[at] = token, True


def _origins(source: Source, pieces: Pieces) -> tuple[np.ndarray, np.ndarray]:
    """The source token of each target word, and whether it is the same word."""
    count = len(pieces.targets.values)
    origins, is_copy = np.empty(count, np.int64), np.zeros(count, bool)
    _trace(source.ids[source.lines.values], pieces, origins, is_copy)
    return origins, is_copy


def _trust_levels(labels: Labels, origins: np.ndarray, is_that: np.ndarray) -> np.ndarray:
    """Rows of _TRUST. A writer with no glaring slip means even a rare spelling."""
    is_msa, care = labels.msa_odds[origins] > 0, labels.spelling[origins]
    is_careful = (care & CAREFUL == CAREFUL) | (is_msa & (care & FLAWLESS > 0))
    # Dialects write إن for أن too.
    return np.where(is_that & ~is_msa, 0, np.where(is_careful, 3, 1 + is_msa))


def _spell(
    source: Source,
    labels: Labels,
    pieces: Pieces,
    words: Words,
    spelling: KnownSpellings,
    origins: np.ndarray,
    is_copy: np.ndarray,
    marks: np.ndarray,
) -> Ragged:
    """Each word's letters."""
    ids = pieces.targets.values
    levels = _trust_levels(labels, origins, words.among(ids, "that")) * is_copy
    typed, new_ids = source.tokens.spelled[origins], ids.astype(np.int64)
    rows, firsts = number_keys(np.where(is_copy, -2 - len(_TRUST) * typed - levels, new_ids))
    new = words.vocabulary.letters.take(np.where(is_copy, MISSING, new_ids)[firsts])
    pool = Ragged.concatenate([new, source.spellings])
    letters = pool.take(
        np.where(is_copy[firsts], len(firsts) + typed[firsts], np.arange(len(firsts)))
    )
    sentences = Ragged(rows, pieces.targets.offsets[pieces.offsets])
    types = source.lines.values[origins]
    pauses = (source.tokens.breaks[origins] >= PAUSE) & (np.diff(origins, prepend=MISSING) != 0)
    trust, cues = _TRUST[levels[firsts]], source.ids[types] + 1
    is_rendered = ~is_copy & (pieces.lengths == 1)[pieces.targets.owners()]
    expected = leanings(words, ids, pauses, marks[types] * is_rendered)
    spelled = spell_output(spelling, sentences, letters, trust, cues, pauses, expected)
    is_last = np.diff(pieces.targets.owners(), append=MISSING) != 0
    _keep_pronouns(spelled, source.types, types, np.flatnonzero(~is_copy & is_last))
    return join_endings(spelled)


def _as_typed(source: Source, labels: Labels, slots: Slots) -> np.ndarray:
    """The copies that keep what normalising took from them.

    MSA that needs no mending keeps its marks and tatweel, and laughter its length. In formal
    prose, ڤ or a doubled letter belongs to a name, and is no slip.
    """
    at, tokens = np.flatnonzero(slots.is_copy), source.tokens
    origins, written = slots.origins[at], hash_rows(*slots.letters)[at]
    starts = tokens.starts[origins]
    codes, offsets = gather(source.passage.codes, starts, tokens.stops[origins] - starts)
    typed = Ragged(codes.astype(np.uint16), offsets)
    odd = np.flatnonzero((hash_rows(*typed) != written) & (typed.lengths() > 0))
    if not len(odd):
        return odd
    at, origins, written, typed = at[odd], origins[odd], written[odd], typed.take(odd)
    odds, read = labels.msa_odds[origins], source.spellings.take(tokens.spelled[origins])
    bare = np.flatnonzero(~among(typed.values, _DECORATION))
    bare_keys = hash_rows(typed.values[bare], np.searchsorted(bare, typed.offsets))
    is_name = (odds > MSA_ODDS) & (reduce_rows(np.maximum, typed) < _PRESENTATION_FORMS)
    is_name &= (typed.lengths() <= read.lengths() + 1) & (hash_rows(*read) == written)
    return at[(odds > 0) & (bare_keys == written) | is_name | (written == hash_words([LAUGH]))]


def _gap_places(source: Source, pieces: Pieces) -> np.ndarray:
    """The token whose gap comes before each piece. Words change places; the gaps do not."""
    line = owners_of(pieces.offsets) * len(source.tokens.breaks)
    return np.sort(line + pieces.starts, kind="stable") - line


def spell_slots(
    source: Source,
    labels: Labels,
    pieces: Pieces,
    words: Words,
    spelling: KnownSpellings,
    marks: np.ndarray | None,
) -> Slots:
    """`marks` are morphology's, of the source's types."""
    marks = np.zeros(len(source.ids), np.int64) if marks is None else marks
    origins, is_copy = _origins(source, pieces)
    spelled = _spell(source, labels, pieces, words, spelling, origins, is_copy, marks)
    # A target that stands for a fixed text has a slot for each of its words.
    fixed = [text.split(" ") for text in source.fixed]
    bounds = len(origins) + offsets_of([*map(len, fixed), 0])
    texts, at = np.where(is_copy, source.tokens.fixed[origins], MISSING), np.arange(len(origins))
    rows = ranges(*(np.where(texts < 0, at + end, bounds[texts + end]) for end in (0, 1)))
    counts = np.diff(rows.offsets[pieces.targets.offsets])
    offsets = offsets_of(np.maximum(counts, 1))
    owners, targets = owners_of(offsets), rows.owners()
    is_real = counts[owners] > 0

    def spread(values: np.ndarray, others: np.ndarray | int) -> np.ndarray:
        column = np.full(len(owners), others)
        column[is_real] = values
        return column

    letters = Ragged.concatenate([spelled, to_letters(list(chain(*fixed)))])
    return Slots(
        letters.take(spread(rows.values, MISSING)),
        owners,
        spread(origins[targets], pieces.starts[owners]),
        spread((is_copy & (texts < 0))[targets], False),
        spread(texts[targets] >= 0, False),
        pieces.starts[owners],
        (pieces.starts + pieces.lengths - 1)[owners],
        _gap_places(source, pieces)[owners],
        offsets[owners] == np.arange(len(owners)),
    )


def _word_cuts(
    source: Source, labels: Labels, slots: Slots, revised: Revised
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One pool of characters that ends in a space, and the start and size of each slot in it."""
    tokens, codes, letters = source.tokens, source.passage.codes, slots.letters
    starts, sizes = len(codes) + letters.offsets[:-1], letters.lengths()
    at = _as_typed(source, labels, slots)
    starts[at] = tokens.starts[slots.origins[at]]
    sizes[at] = tokens.stops[slots.origins[at]] - starts[at]
    # A fixed text may hold a character that takes two of the units of `letters`.
    at = np.flatnonzero(slots.is_fixed)
    texts = from_letters(letters.take(at)) + revised.texts
    at, bounds = np.append(at, revised.changed), offsets_of(list(map(len, texts)))
    starts[at], sizes[at] = len(codes) + len(letters.values) + bounds[:-1], np.diff(bounds)
    return np.concatenate([codes, letters.values, to_codes("".join(texts) + " ")]), starts, sizes


class _Cuts(NamedTuple):
    """Stretches of one pool of characters, in the order of writing."""

    pool: np.ndarray
    firsts: np.ndarray  # (pieces + 1,) the first word of each
    breaks: np.ndarray  # before each piece
    gap_starts: np.ndarray
    gap_stops: np.ndarray
    starts: np.ndarray  # of each word
    sizes: np.ndarray
    is_fixed: np.ndarray


@tight_kernel
def _append(pool: np.ndarray, start: int, stop: int, out: np.ndarray, end: int) -> int:
    for at in range(start, stop):
        out[np.uint64(end + at - start)] = pool[np.uint64(at)]
    return end + stop - start


@tight_kernel
def _join(cuts: _Cuts, out: np.ndarray, starts: np.ndarray, bounds: np.ndarray) -> None:
    """No space comes before a word that is left out, starts its clause, or follows a prefix."""
    pool, end, needs_space = cuts.pool, 0, False
    space = len(pool) - 1, len(pool)
    for piece, kind in enumerate(cuts.breaks):
        gap = space if kind == ATTACHED else (cuts.gap_starts[piece], cuts.gap_stops[piece])
        if kind >= PAUSE:
            end, needs_space = _append(pool, gap[0], gap[1], out, end), False
        starts[piece], is_first = end, True
        for word in range(cuts.firsts[piece], cuts.firsts[piece + 1]):
            start, size = cuts.starts[word], cuts.sizes[word]
            if size:
                end = _append(pool, gap[0], gap[1], out, end) if needs_space else end
                starts[piece], is_first, gap = end if is_first else starts[piece], False, space
                end = _append(pool, start, start + size, out, end)
                needs_space = size > 1 or cuts.is_fixed[word] or pool[start] not in _PREFIXES
        bounds[piece + 1] = end


def write(source: Source, labels: Labels, slots: Slots, revised: Revised) -> Written:
    tokens, (pool, starts, sizes) = source.tokens, _word_cuts(source, labels, slots, revised)
    order, places = revised.order, slots.places.compress(slots.is_first)
    firsts = np.flatnonzero(
        np.append(MISSING, revised.pieces) != np.append(revised.pieces, MISSING)
    )
    firsts = firsts if len(firsts) else np.zeros(1, np.int64)
    gaps = tokens.breaks[places], tokens.gap_starts[places], tokens.starts[places]
    cuts = _Cuts(pool, firsts, *gaps, starts[order], sizes[order], slots.is_fixed[order] > 0)
    codes = np.empty((gaps[2] - gaps[1]).sum() + sizes.sum() + len(sizes), np.uint32)
    word_starts, bounds = np.empty(len(places), np.int64), np.zeros(len(places) + 1, np.int64)
    _join(cuts, codes, word_starts, bounds)
    reasons = reduce_rows(np.bitwise_or, Ragged(revised.reasons[order], firsts))
    text = from_codes(codes[: bounds[-1]])
    return Written(text, word_starts, bounds, revised.pieces[firsts[:-1]], reasons)
