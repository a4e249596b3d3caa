"""Dialect identification with a model's knowledge: the lexicon speaks for words never seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import EncodedText, encode, to_letters
from dial2msa.decode.analyses import Reader
from dial2msa.decode.features import dialect_shares
from dial2msa.decode.knowledge import MAIN, SHIPPED, Knowledge
from dial2msa.decode.words import IN_DIALECT, IN_MSA, Words
from dial2msa.dialects.identify import (
    CLASSES,
    Identifier,
    class_probabilities,
    learn_identifier,
    word_slots,
    word_votes,
)
from dial2msa.text.varieties import MSA
from dial2msa.training.bitext import DEV, NO_GROUP, Bitext

MSA_CLASS = CLASSES.index(MSA)
_SURE_SHARE = 0.85
_SURE_COST, _SURE_GAP = 0.5, 1.8  # Of a reading, and in Zipf points.
_BENEFIT_OF_DOUBT = 3  # For a line that may be MSA, and has no word that is surely dialect.
_TINY = 1e-30
_MONOLINGUAL_LINES = 10_000


def type_slots(words: Words, ids: np.ndarray, letters: Ragged, proposals: Ragged) -> np.ndarray:
    """The weights that each word draws on: of its letters, frequency and best reading."""
    at = np.flatnonzero(proposals.lengths())
    found, best = proposals.values, proposals.offsets[at]
    cost, groups, rule, listed = np.full((4, len(ids)), MISSING)
    cost[at], groups[at] = found.cost[best].clip(0, 3), found.groups[best]
    rule[at], listed[at] = found.rule[best], found.from_lexicon[best]
    zipf, sides = words.zipf[ids].astype(np.int64), words.flags[ids] & (IN_DIALECT | IN_MSA)
    hints = combine(0, cost, groups, listed), combine(1, cost, zipf, sides), combine(2, cost, rule)
    return word_slots(letters, np.stack(hints, axis=1))


class Identifiers(NamedTuple):
    dialect: Identifier
    register: Identifier  # whether a line is like the main corpus (0) or like any other (1)


class Votes(NamedTuple):
    """What each word adds to the scores of its line."""

    dialect: np.ndarray
    register: np.ndarray
    is_surely_dialect: np.ndarray


class Verdicts(NamedTuple):
    chances: np.ndarray  # (lines, classes)
    registers: np.ndarray  # (lines,)
    restraints: np.ndarray  # how far to take each token for MSA, from 0 to 1


def _surely_dialect(knowledge: Knowledge, ids: np.ndarray, proposals: Ragged) -> np.ndarray:
    """The words that translators always change, or that read as a far commoner MSA word."""
    words, found, owners = knowledge.words, proposals.values, proposals.owners()
    targets = found.targets._replace(values=words.zipf[found.targets.values])
    gaps = reduce_rows(np.minimum, targets) - words.zipf[ids[owners]]
    is_sure = dialect_shares(knowledge.links, ids) > _SURE_SHARE
    is_sure &= words.flags[ids] & (IN_DIALECT | IN_MSA) != IN_MSA  # As مشروع, for مشروعا.
    is_sure[owners[(found.cost < _SURE_COST) & (gaps > _SURE_GAP)]] = True
    return is_sure


def cast_votes(
    knowledge: Knowledge, identifiers: Identifiers, letters: Ragged, proposals: Ragged
) -> Votes:
    ids = knowledge.words.ids(letters)
    slots = type_slots(knowledge.words, ids, letters, proposals)
    dialect, register = (word_votes(each, slots) for each in identifiers)
    return Votes(dialect, register, _surely_dialect(knowledge, ids, proposals))


def identify_lines(identifiers: Identifiers, lines: Ragged, votes: Votes) -> Verdicts:
    """One word that is surely dialect makes a line dialect, however long it is."""
    chances = class_probabilities(identifiers.dialect, lines, votes.dialect)
    registers = class_probabilities(identifiers.register, lines, votes.register)
    is_dialect = votes.is_surely_dialect[lines.values]
    mixed = reduce_rows(np.maximum, lines._replace(values=is_dialect))
    doubts = np.minimum(chances[:, MSA_CLASS] * np.where(mixed, 1, _BENEFIT_OF_DOUBT), 1)
    restraints = (doubts[lines.owners()] * ~is_dialect).astype(np.float32)
    dialects = chances[mixed, :MSA_CLASS] + _TINY
    chances[mixed] = np.pad(dialects / dialects.sum(axis=1, keepdims=True), ((0, 0), (0, 1)))
    return Verdicts(chances, (registers[:, 1] > 0.5).astype(np.int64), restraints)


def _in_one_text(parts: Sequence[tuple[EncodedText, np.ndarray]]) -> EncodedText:
    """Some rows of each text, with only the words that they use."""
    lines = [text.sentences.take(rows) for text, rows in parts]
    used = [np.unique(each.values, return_inverse=True) for each in lines]
    names = (
        map(text.words.__getitem__, ids.tolist())
        for (text, _), (ids, _) in zip(parts, used, strict=True)
    )
    numbers, words = encode(map(list, names))
    renumbered = (
        each._replace(values=numbers.row(at)[used[at][1]]) for at, each in enumerate(lines)
    )
    return EncodedText(Ragged.concatenate(renumbered), words)


def _distinct(text: EncodedText, bitext: Bitext) -> np.ndarray:
    rows = number_keys(hash_rows(*text.sentences))[1]
    return rows[bitext.roles[rows] != DEV]


def train_identifiers(
    bitext: Bitext,
    monolingual: Sequence[EncodedText],
    words: Words,
    read: Reader,
    reverse: bool,
) -> tuple[Identifiers, np.ndarray]:
    """The identifiers, and the group of each pair: its label, or else the likeliest."""
    dialect, msa = (side.text for side in (bitext.source, bitext.target)[:: -1 if reverse else 1])
    pairs, sources, targets = len(bitext.roles), _distinct(dialect, bitext), _distinct(msa, bitext)
    # A reference that repeats its source is no evidence of MSA.
    is_changed = hash_rows(*bitext.source.ids) != hash_rows(*bitext.target.ids)
    parts = [(dialect, np.arange(pairs)), (msa, targets[is_changed[targets]])]
    for text in () if reverse else monolingual:
        rows = np.flatnonzero(text.sentences.lengths())
        parts.append((text, rows[:: 1 + len(rows) // _MONOLINGUAL_LINES]))
    sentences, types = _in_one_text(parts)
    letters = to_letters(types)
    slots = type_slots(words, words.ids(letters), letters, read(letters).proposals)

    labels = np.append(bitext.groups, np.full(sentences.row_count() - pairs, MSA_CLASS))
    # The package's sentences count twice: their topics give no dialect away.
    shipped = sources[bitext.roles[sources] == SHIPPED]
    examples = np.concatenate([sources, shipped, np.arange(pairs, len(labels))])

    def learn() -> Identifier:
        rows = examples[labels[examples] != NO_GROUP]
        return learn_identifier(sentences.take(rows), labels[rows], slots)

    if len(unlabelled := np.flatnonzero(labels == NO_GROUP)):
        first = learn()
        chances = class_probabilities(first, sentences.take(unlabelled), word_votes(first, slots))
        labels[unlabelled] = chances[:, :MSA_CLASS].argmax(axis=1)
    is_other = (bitext.roles[sources] != MAIN).astype(np.int64)
    register = learn_identifier(sentences.take(sources), is_other, slots, 2)
    return Identifiers(learn(), register), labels[:pairs]
