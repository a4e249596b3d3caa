"""Scored MSA options for dialect words, for the decoder to choose among in context."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, MISSING, expect, extend_hash_over, find
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import Vocabulary, from_letters
from dial2msa.morphology import features, generate
from dial2msa.morphology.drafts import WordList, look_up, zipf_of
from dial2msa.morphology.features import MARKS, PERSONS
from dial2msa.morphology.readings import (
    CORE_START,
    CORE_STOP,
    MAX_READINGS,
    PREFIX,
    READING_COLUMNS,
    START,
    STEM,
    STOP,
    SUFFIX,
    read_word,
)
from dial2msa.morphology.tables import Morphology

__all__ = ["MARKS", "Proposals", "Readings", "describe_rule", "has_suffix", "propose", "rule_count"]

MAX_PROPOSALS = 12
MAX_TARGET_WORDS = 4
RESPELLED, MISSING_SPACE = -2, -3  # In place of a rule.
_REPAIRS = {RESPELLED: "a mended spelling", MISSING_SPACE: "a missing space"}
_MAX_COST = 4.0
_BEAM = 2.5  # Above the best reading, which may be the word as it stands.
_MARK_MARGIN = 1.0  # A reading this much dearer than the best says nothing about the word.
_MERGE_MARGIN = 1.0
_PARTED_COST, _MAX_PARTED_COST = 0.3, 2.8  # Of a word that is listed only without its pronoun.
_OWN = -99  # The length of a draft that spells the word as typed, and is not in the list.
_COMMON_WORD_COST, _COMMON_ZIPF = 0.7, 4.5
_PERSON_COUNT = len(PERSONS)
_VERBAL = features.mask_of(
    ("imperfect", "present", "future", "participle", "future_particle", "progressive", "modal")
)
_OPTION = np.dtype(
    [
        ("key", np.int64),
        ("wants_before", np.int64),
        ("wants_after", np.int64),
        ("targets", np.int32, (MAX_TARGET_WORDS,)),
        ("length", np.int32),
        ("word", np.int32),
        ("cost", np.float32),
        ("rule", np.int32),
        ("meaning", np.int32),
        ("groups", np.uint8),
        ("from_lexicon", np.bool_),
        ("is_bare", np.bool_),
    ],
    align=True,
)


class Proposals(NamedTuple):
    targets: Ragged  # int32 vocabulary ids; none for a particle that MSA leaves out
    cost: np.ndarray  # float32, 0 at best
    rule: np.ndarray  # int32 below `rule_count`
    meaning: np.ndarray  # int32, the same for all forms of one MSA lemma
    from_lexicon: np.ndarray  # bool
    is_bare: np.ndarray  # bool: a form of the lexicon, with no clitic
    groups: np.ndarray  # uint8 mask of the groups in which the reading is usual
    wants_before: np.ndarray  # int64 marks, one of which the previous word should have; or 0
    wants_after: np.ndarray


class Readings(NamedTuple):
    proposals: Ragged  # `Proposals` for each word, cheapest first
    marks: np.ndarray  # int64: what each word can be


class _Scratch(NamedTuple):
    """Each array has MAX_READINGS rows, for the readings of one word."""

    found: np.ndarray
    costs: np.ndarray
    runs: np.ndarray  # for `weigh_readings`
    targets: np.ndarray  # a draft, and then its vocabulary ids
    lengths: np.ndarray  # of the targets
    viable: np.ndarray  # the rows that are cheap enough, and give known words


@tight_kernel
def _keep(options: np.ndarray, first: int, new: int) -> int:
    """Sort options[new] into options[first:new], merged with its like. Returns the new end."""
    end = new + 1
    for at in range(first, new):
        if options[at].key == options[new].key:
            if options[new].cost < options[at].cost:
                options[end] = options[at]
                options[at] = options[new]
                options[new] = options[end]
            best, other = options[at], options[new]
            if other.cost < best.cost + _MERGE_MARGIN:
                best.groups |= other.groups
                best.wants_before |= other.wants_before if best.wants_before else 0
                best.wants_after |= other.wants_after if best.wants_after else 0
            new, end = at, new
            break
    options[end] = options[new]
    while new > first and options[new - 1].cost > options[end].cost:
        options[new] = options[new - 1]
        new -= 1
    options[new] = options[end]
    return min(end, first + MAX_PROPOSALS)


@tight_kernel
def _describe(morphology: Morphology, found: np.ndarray, row: int, option: np.record) -> None:
    prefix, stem, suffix = found[row, PREFIX], found[row, STEM], found[row, SUFFIX]
    grammar, senses, sense = morphology.grammar, morphology.senses, morphology.stem_sense[stem]
    reason = senses.reason[sense] or morphology.prefixes.reason[prefix]
    suffix_reasons = len(morphology.suffix_reasons.offsets) - 1
    rule = (reason * _PERSON_COUNT + senses.person[sense]) * suffix_reasons
    option["rule"] = rule + morphology.suffixes.reason[suffix]
    groups = grammar.prefixes.groups[prefix] & grammar.suffixes.groups[suffix]
    option["groups"] = groups & grammar.stems.groups[stem]
    option["meaning"] = morphology.stem_meaning[stem]
    option["from_lexicon"] = senses.from_lexicon[sense]
    option["wants_before"] = senses.wants_before[sense] | morphology.prefix_wants[prefix]
    option["wants_after"] = senses.wants_after[sense]


@tight_kernel
def _marks(morphology: Morphology, scratch: _Scratch, count: int) -> int:
    marks, best = 0, _MAX_COST - 2 * _MARK_MARGIN
    for row in scratch.viable[:count]:
        best = min(best, scratch.costs[row])
    for row in scratch.viable[:count]:
        if scratch.costs[row] <= best + _MARK_MARGIN:
            sense = morphology.stem_sense[scratch.found[row, STEM]]
            marks |= morphology.senses.marks[sense]
            marks |= morphology.suffixes.marks[scratch.found[row, SUFFIX]]
            of_prefix = morphology.prefixes.marks[scratch.found[row, PREFIX]]
            marks |= of_prefix & morphology.senses.open_marks[sense]
    return marks


@tight_kernel
def _find_viable(
    morphology: Morphology,
    words: WordList,
    letters: np.ndarray,
    scratch: _Scratch,
    total: int,
    own_key: int,
) -> int:
    """Fill the scratch from its first readings, and return how many are viable."""
    found, costs, runs, targets, lengths, viable = scratch
    generate.weigh_readings(morphology, words, letters, found[:total], costs, runs)
    waiting, known, limit = total, 0, _MAX_COST
    for row in range(total):
        viable[row], lengths[row] = row, MISSING
    for attempt in range(2):  # Whole words, and then those that would be better with an ending.
        cheap = known
        for row in viable[known:waiting]:
            viable[cheap] = row
            cheap += costs[row] <= limit
        for row in viable[known:cheap]:
            size = generate.spell(morphology, words, letters, found[row], targets[row], attempt > 0)
            lengths[row] = -size if lengths[row] == _OWN and size > 1 else size
        waiting, limit = cheap, _MAX_PARTED_COST
        for at in range(known, cheap):
            row = viable[at]
            is_own = lengths[row] == 1 and targets[row, 0] == own_key
            if lengths[row] != MISSING and look_up(targets[row], abs(lengths[row]), words):
                if lengths[row] < 0:  # It is the word as typed, which the list lacks.
                    lengths[row], targets[row, 0] = 1, MISSING
                viable[at], viable[known] = viable[known], row
                known, limit = known + 1, min(limit, costs[row])
            else:
                lengths[row] = _OWN if is_own else MISSING
                costs[row] += _PARTED_COST
    return known


@tight_kernel
def _propose(
    morphology: Morphology,
    words: WordList,
    batch: Ragged,
    scratch: _Scratch,
    options: np.ndarray,
    marks: np.ndarray,
) -> int:
    found, letters, end = scratch.found, batch.values, 0
    for word in range(len(marks)):
        left, right, first = batch.offsets[word], batch.offsets[word + 1], end
        own_key = extend_hash_over(EMPTY_HASH, letters, left, right)
        expect(words.lookup, own_key)
        total = read_word(morphology.grammar, letters, left, right, found)
        count = _find_viable(morphology, words, letters, scratch, total, own_key)
        limit, own_id, own_zipf = _MAX_COST, find(words.lookup, own_key), zipf_of(words, own_key)
        for row in scratch.viable[:count]:
            cost, scratch.costs[row] = scratch.costs[row], generate.IMPOSSIBLE
            if cost > limit:
                continue
            option, targets, length = options[end], scratch.targets[row], scratch.lengths[row]
            is_whole = found[row, CORE_STOP] - found[row, CORE_START] == right - left
            is_listed = is_whole and found[row, START] == found[row, STOP]
            rarest = own_zipf
            for at in range(length):
                option.targets[at] = targets[at]
                rarest = min(rarest, words.zipf[targets[at]]) if own_zipf else 0.0
            # A common word is seldom a rare one in disguise, or a chance form of a lemma.
            if not is_listed:
                cost += _COMMON_WORD_COST * (own_zipf - rarest)
            elif morphology.senses.person[morphology.stem_sense[found[row, STEM]]]:
                cost += _COMMON_WORD_COST * max(0.0, own_zipf - max(rarest, _COMMON_ZIPF))
            scratch.costs[row] = cost
            limit = min(limit, cost + _BEAM)
            if cost <= limit and (length != 1 or targets[0] != own_id):
                _describe(morphology, found, row, option)
                option.key = extend_hash_over(EMPTY_HASH, targets, int64(0), length)
                option.word, option.cost, option.length = word, cost, length
                option.is_bare = is_listed and option.from_lexicon
                end = _keep(options, first, end)
        while end > first and options[end - 1].cost > limit:
            end -= 1
        marks[word] = _marks(morphology, scratch, count)
        listed = find(morphology.marked_lookup, own_key)
        if listed != MISSING:
            marks[word] |= morphology.word_marks[listed]
    return end


def propose(
    morphology: Morphology, vocabulary: Vocabulary, zipf: np.ndarray, letters: Ragged
) -> Readings:
    """The best distinct MSA renderings of each normalised word, other than the word itself."""
    scratch = _Scratch(
        np.empty((MAX_READINGS, READING_COLUMNS), np.int64),
        np.empty(MAX_READINGS),
        np.empty((MAX_READINGS, generate.RUN_COLUMNS), np.int64),
        np.empty((MAX_READINGS, MAX_TARGET_WORDS), np.int64),
        np.empty(MAX_READINGS, np.int64),
        np.empty(MAX_READINGS, np.int64),
    )
    marks = np.empty(letters.row_count(), np.int64)
    options = np.empty(len(marks) * MAX_PROPOSALS + 2, _OPTION)
    words = WordList(vocabulary.lookup, zipf)
    options = options[: _propose(morphology, words, letters, scratch, options, marks)]
    marks[marks & MARKS["imperfect"] == 0] |= MARKS["not_imperfect"]
    marks[marks & _VERBAL == 0] |= MARKS["nominal"]
    is_used = np.arange(MAX_TARGET_WORDS) < options["length"][:, None]
    targets = Ragged.from_lengths(options["targets"][is_used], options["length"])
    columns = (options[name].copy() for name in Proposals._fields[1:])
    counts = np.bincount(options["word"], minlength=len(marks))
    return Readings(Ragged.from_lengths(Proposals(targets, *columns), counts), marks)


def rule_count(morphology: Morphology) -> int:
    return morphology.reasons.row_count() * _PERSON_COUNT * morphology.suffix_reasons.row_count()


def has_suffix(morphology: Morphology, rules: np.ndarray, reason: str) -> np.ndarray:
    """Whether each rule ends in a suffix with this reason."""
    reasons = from_letters(morphology.suffix_reasons)
    return np.array([each == reason for each in reasons])[rules % len(reasons)]


def describe_rule(morphology: Morphology, rule: int) -> str:
    """A short English reason, such as "b- present, 3rd plural, object suffix"."""
    if rule in _REPAIRS:
        return _REPAIRS[rule]
    suffix_reasons = from_letters(morphology.suffix_reasons)
    rest, suffix = divmod(int(rule), len(suffix_reasons))
    reason, person = divmod(rest, _PERSON_COUNT)
    parts = from_letters(morphology.reasons)[reason], list(PERSONS.values())[person]
    return ", ".join(filter(None, (*parts, suffix_reasons[suffix])))
