"""Dialect identification with a model's knowledge: the lexicon speaks for words never seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING, combine, hash_rows, number_keys
from dial2msa.core.ragged import Ragged
from dial2msa.core.ranking import reduce_rows
from dial2msa.core.varieties import MSA
from dial2msa.core.vocabulary import EncodedText, encode, to_letters
from dial2msa.decode.features import dialect_shares
from dial2msa.decode.knowledge import MAIN, Knowledge
from dial2msa.decode.source import Source
from dial2msa.decode.words import IN_DIALECT, IN_MSA, Words
from dial2msa.dialects.identify import (
    CLASSES,
    Identifier,
    class_probabilities,
    learn_identifier,
    word_slots,
)
from dial2msa.model.bitext import DEV, NO_GROUP, Bitext
from dial2msa.morphology.propose import Proposals, propose
from dial2msa.morphology.tables import Morphology

MSA_CLASS = CLASSES.index(MSA)
_SURE_SHARE = 0.9
_SURE_COST, _SURE_GAP = 0.5, 1.8  # Of a reading, and in Zipf points.
_OTHER_CHANCE = 0.35
_TINY = 1e-30
_MONOLINGUAL_LINES = 10_000


def type_slots(words: Words, ids: np.ndarray, letters: Ragged, proposals: Proposals) -> np.ndarray:
    """The weights that each word draws on: of its letters, frequency and best reading."""
    best = number_keys(proposals.word[proposals.word < len(ids)].astype(np.int64))[1]
    cost, groups, rule, listed = np.full((4, len(ids)), MISSING)
    at = proposals.word[best]
    cost[at], groups[at] = proposals.cost[best].clip(0, 3), proposals.groups[best]
    rule[at], listed[at] = proposals.rule[best], proposals.from_lexicon[best]
    zipf = words.zipf[words.rows(ids)].astype(np.int64)
    sides = words.flags[words.rows(ids)] & (IN_DIALECT | IN_MSA)
    hints = combine(0, cost, groups, listed), combine(1, cost, zipf, sides), combine(2, cost, rule)
    return word_slots(letters, np.stack(hints, axis=1))


class Identifiers(NamedTuple):
    dialect: Identifier
    register: Identifier  # whether a line is like the main corpus (0) or like any other (1)


class Verdicts(NamedTuple):
    chances: np.ndarray  # (lines, classes)
    registers: np.ndarray  # (lines,)
    msa_chances: np.ndarray  # of each token, by the rest of its line


def _surely_dialect(knowledge: Knowledge, source: Source, proposals: Proposals) -> np.ndarray:
    """The types that translators always change, or that read as a far commoner MSA word."""
    words, rows = knowledge.words, knowledge.words.rows(source.ids)
    targets = proposals.targets._replace(values=words.zipf[proposals.targets.values])
    at = np.flatnonzero((proposals.cost < _SURE_COST) & (proposals.word < len(rows)))
    gaps = reduce_rows(np.minimum, targets)[at] - words.zipf[rows[proposals.word[at]]]
    is_sure = dialect_shares(knowledge.links, rows) > _SURE_SHARE
    is_sure[proposals.word[at[gaps > _SURE_GAP]]] = True
    return is_sure


def identify_lines(
    knowledge: Knowledge, identifiers: Identifiers, source: Source, proposals: Proposals
) -> Verdicts:
    """One word that is surely dialect makes a line dialect, however long it is."""
    slots = type_slots(knowledge.words, source.ids, source.letters, proposals)
    chances, registers = (class_probabilities(each, source.lines, slots) for each in identifiers)
    is_dialect = _surely_dialect(knowledge, source, proposals)[source.lines.values]
    msa_chances = (chances[source.lines.owners(), MSA_CLASS] * ~is_dialect).astype(np.float32)
    mixed = reduce_rows(np.maximum, source.lines._replace(values=is_dialect))
    dialects = chances[mixed, :MSA_CLASS] + _TINY
    chances[mixed] = np.pad(dialects / dialects.sum(axis=1, keepdims=True), ((0, 0), (0, 1)))
    return Verdicts(chances, (registers[:, 1] > _OTHER_CHANCE).astype(np.int64), msa_chances)


def train_identifiers(
    bitext: Bitext,
    monolingual: Sequence[EncodedText],
    words: Words,
    morphology: Morphology,
    reverse: bool,
) -> tuple[Identifiers, np.ndarray]:
    """The identifiers, and the group of each pair: its label, or else the likeliest."""
    dialect, msa = (side.text for side in (bitext.source, bitext.target)[:: -1 if reverse else 1])
    keys = hash_rows(*dialect.sentences), hash_rows(*msa.sentences)
    distinct = [rows[bitext.roles[rows] != DEV] for _, rows in map(number_keys, keys)]
    # A reference that repeats its source is no evidence of MSA.
    is_changed = hash_rows(*bitext.source.ids) != hash_rows(*bitext.target.ids)
    parts = [(dialect, np.arange(len(bitext.roles))), (msa, distinct[1][is_changed[distinct[1]]])]
    for text in () if reverse else monolingual:
        rows = np.flatnonzero(text.sentences.lengths())
        parts.append((text, rows[:: 1 + len(rows) // _MONOLINGUAL_LINES]))
    lines = [text.sentences.take(rows) for text, rows in parts]
    used = [np.unique(each.values, return_inverse=True) for each in lines]
    types = encode(
        [text.words[at] for at in ids.tolist()]
        for (text, _), (ids, _) in zip(parts, used, strict=True)
    )
    sentences = Ragged.concatenate(
        Ragged(types.sentences.row(part)[used[part][1]], each.offsets)
        for part, each in enumerate(lines)
    )
    letters = to_letters(types.words)
    proposals = propose(morphology, words.vocabulary, words.zipf, letters)
    slots = type_slots(words, words.vocabulary.ids(types.words), letters, proposals)

    pairs = len(bitext.roles)
    labels = np.append(bitext.groups, np.full(sentences.row_count() - pairs, MSA_CLASS))
    rows = np.append(distinct[0], np.arange(pairs, len(labels)))
    rows = rows[labels[rows] != NO_GROUP]
    identifier = learn_identifier(sentences.take(rows), labels[rows], slots)
    unlabelled, groups = np.flatnonzero(bitext.groups == NO_GROUP), bitext.groups.copy()
    if len(unlabelled):
        chances = class_probabilities(identifier, sentences.take(unlabelled), slots)
        groups[unlabelled] = chances[:, :MSA_CLASS].argmax(axis=1)
        rows = np.append(distinct[0], np.arange(pairs, len(labels)))
        labels[:pairs] = groups
        identifier = learn_identifier(sentences.take(rows), labels[rows], slots)
    is_other = (bitext.roles[distinct[0]] != MAIN).astype(np.int64)
    register = learn_identifier(sentences.take(distinct[0]), is_other, slots, 2)
    return Identifiers(identifier, register), groups
