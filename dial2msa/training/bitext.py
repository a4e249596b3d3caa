"""Training pairs as arrays: words as ids, a weight for each pair, and folds to tune on."""

import logging
from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import hash_rows, number_keys
from dial2msa.arrays.parallel import map_in_order
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText, encode
from dial2msa.corpus.pairs import Corpus, Pair
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import PAUSE, Source, read_source
from dial2msa.decode.tables import COLUMNS, FIRST_GROUP, MAIN, SHIPPED
from dial2msa.decode.words import Words, add_words, with_own_classes
from dial2msa.io.errors import InputError
from dial2msa.phrases.table import TOTAL
from dial2msa.text.varieties import GROUPS, group_of

OTHER, DEV = -1, -2  # Roles of a corpus, beside MAIN and SHIPPED.
NO_GROUP = -1
_SHIPPED_WEIGHT = 0.6  # A model wrote them.
_log = logging.getLogger(__name__)


class Side(NamedTuple):
    text: EncodedText  # normalised
    spelled: EncodedText  # plain, as typed
    ids: Ragged  # in the model's vocabulary
    clauses: np.ndarray  # for each token, a number that rises at each pause


class Bitext(NamedTuple):
    """Each array has a row for each pair. The dev pairs come last, and count for nothing."""

    lines: list[str]  # the sources as typed
    source: Side
    target: Side
    roles: np.ndarray
    groups: np.ndarray  # position in GROUPS, or NO_GROUP
    sentences: np.ndarray  # the same number for all translations of one source
    weights: np.ndarray  # (pairs, COLUMNS) float32
    folds: np.ndarray  # dev pairs have a fold of their own, the last


def _side(source: Source, kept: np.ndarray, words: Words) -> Side:
    text, spelled = (
        EncodedText(lines.take(kept), names)
        for lines, names in (source.normalized(), source.spelled())
    )
    ids = text.sentences._replace(values=words.ids(source.types)[text.sentences.values])
    breaks = Ragged(source.tokens.breaks, source.lines.offsets).take(kept).values
    return Side(text, spelled, ids, np.cumsum(breaks >= PAUSE, dtype=np.int32))


def _usable(corpora: Sequence[Corpus], sides: list[Source], limit: int) -> np.ndarray:
    lengths = np.array([side.lines.lengths() for side in sides])
    is_empty, is_long = lengths.min(axis=0) == 0, lengths.max(axis=0) > limit
    ends = np.cumsum([len(corpus.pairs) for corpus in corpora])[:-1]
    for corpus, empty, long in zip(
        corpora, np.split(is_empty, ends), np.split(is_long, ends), strict=True
    ):
        causes = f"{empty.sum():,} with no Arabic word on a side, "
        causes += f"{(long & ~empty).sum():,} of over {limit} words"
        if (empty | long).all():
            raise InputError(f"has no usable pair ({causes}); give Arabic sentences", corpus.name)
        if (empty | long).any():
            _log.warning("%s: skipped pairs: %s.", corpus.name, causes)
    return ~is_empty & ~is_long


def connected_groups(*columns: np.ndarray) -> np.ndarray:
    """Rows that share a number in any column share a group. Groups count from 0 as they appear."""
    size = len(columns[0])
    heads, old = np.arange(size), np.full(size, -1)
    while not np.array_equal(heads, old):
        old = heads.copy()
        for numbers in columns:
            least = np.full(numbers.max() + 1, size)
            np.minimum.at(least, numbers, heads)
            np.minimum.at(heads, heads.copy(), least[numbers])
            while not np.array_equal(heads, higher := heads[heads]):
                heads = higher
    return number_keys(heads)[0]


def _weights(
    pairs: list[Pair], roles: np.ndarray, groups: np.ndarray, sentences: np.ndarray
) -> np.ndarray:
    """Several translations of a sentence are more evidence than one, but less than as many."""
    weights = np.zeros((len(pairs), COLUMNS), np.float32)
    confidences = np.clip([pair.confidence for pair in pairs], 0.1, 1)
    total = confidences / np.sqrt(np.bincount(sentences))[sentences] * (roles != DEV)
    total[roles == SHIPPED] *= _SHIPPED_WEIGHT
    weights[:, TOTAL] = total
    for role in (MAIN, SHIPPED):
        weights[:, role] = total * (roles == role)
    for group in range(len(GROUPS)):
        weights[:, FIRST_GROUP + group] = total * (groups == group)
    return weights


def encode_pairs(
    given: Sequence[tuple[Corpus, int]],
    words: Words,
    settings: Settings,
    known: Words | None = None,
    jobs: int | None = 1,
) -> tuple[Bitext, Words]:
    """The usable pairs, and the vocabulary with their words. Dev corpora must come last.

    The `known` words of an earlier model keep their ids and classes.
    """
    corpora, roles = zip(*given, strict=True)
    pairs = [pair for corpus in corpora for pair in corpus.pairs]
    texts = [[pair.source for pair in pairs], [pair.target for pair in pairs]]
    texts = texts[::-1] if settings.reverse else texts
    sides = list(map_in_order(partial(read_source, words=words), texts, jobs))
    is_usable = _usable(corpora, sides, settings.max_sentence_words)
    pairs, kept = list(compress(pairs, is_usable)), np.flatnonzero(is_usable)
    words = add_words(known or words, Ragged.concatenate(side.types for side in sides))
    source, target = (_side(side, kept, words) for side in sides)

    if not known:
        words = with_own_classes(words, np.append(target.ids.values, source.ids.values[::3]))

    pair_roles = np.repeat(roles, [len(corpus.pairs) for corpus in corpora])[kept]
    group_ids = {code: GROUPS.index(group_of(code)) for code in {p.dialect for p in pairs} if code}
    groups = np.array([group_ids.get(pair.dialect or "", NO_GROUP) for pair in pairs])
    keys = hash_rows(*source.ids)
    # Pairs that share a source or a translation share a fold, so none is tuned on itself.
    shared = (number_keys(each)[0] for each in (keys, hash_rows(*target.ids)))
    folds = connected_groups(*shared) % settings.folds
    folds[pair_roles == DEV] = settings.folds
    sentences = number_keys(keys + groups + len(GROUPS) * 2 * (pair_roles == DEV))[0]
    weights = _weights(pairs, pair_roles, groups, sentences)
    lines = list(compress(texts[0], is_usable))
    return Bitext(lines, source, target, pair_roles, groups, sentences, weights, folds), words


def in_one_text(parts: Sequence[tuple[EncodedText, np.ndarray]]) -> EncodedText:
    """Some rows of each text, with only the words that they use."""
    lines = [text.sentences.take(rows) for text, rows in parts]
    used = [np.flatnonzero(np.bincount(each.values)) for each in lines]
    names = (
        [text.words[at] for at in ids.tolist()] for (text, _), ids in zip(parts, used, strict=True)
    )
    numbers, words = encode(names)
    renumbered = []
    for at, (each, ids) in enumerate(zip(lines, used, strict=True)):
        new = np.zeros(ids.max(initial=0) + 1, np.int32)
        new[ids] = numbers.row(at)
        renumbered.append(each._replace(values=new[each.values]))
    return EncodedText(Ragged.concatenate(renumbered), words)


def distinct_rows(text: EncodedText, is_wanted: np.ndarray) -> np.ndarray:
    rows = number_keys(hash_rows(*text.sentences))[1]
    return rows[is_wanted[rows]]
