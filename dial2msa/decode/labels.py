"""What is decided of a text before the search: its dialect, its domain, and where it is MSA."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import change_each
from dial2msa.decode.constraints.wording import FREE, NAME, TERM
from dial2msa.decode.source import SPACE, Source
from dial2msa.decode.switching import (
    SwitchModel,
    amid_formal_words,
    beside_names,
    describe_spellings,
    odds_in_context,
    own_odds,
)
from dial2msa.decode.varieties import (
    Adaptation,
    GroupCounts,
    adapted,
    counted_votes,
    group_votes,
    letter_scores,
    line_chances,
)
from dial2msa.decode.vetting import Reader
from dial2msa.decode.words import IN_DIALECT, IN_MSA, NO_OBJECT, TAGGED, Words
from dial2msa.dialects.identify import (
    CLASSES,
    Identifier,
    class_probabilities,
    word_slots,
    word_votes,
)
from dial2msa.text.normalize import normalize
from dial2msa.text.spelling import Spelling, glaring_slips
from dial2msa.text.variants import has_hamza, is_telling
from dial2msa.text.varieties import MSA

MSA_CLASS = CLASSES.index(MSA)
# Bits of `Labels.spelling`: the word is MSA with its hamza or ى; its line has no glaring slip;
# its line has a hamza too, so the writer takes care.
MARKED, FLAWLESS, HAS_HAMZA = 1, 2, 4
NOT_MSA = 8  # The tagger cannot read it as it is spelled.
CAREFUL = FLAWLESS | HAS_HAMZA
_SETTLED_ODDS, _SETTLED_OWN_ODDS = 1.5, (-4.5, -2.0)  # The second is for a word that is no MSA.
_RELATIVE_ODDS = -9.0
# A term is at most weak evidence of dialect, and a name none.
_LEAST_ODDS = np.full(NAME + 1, -np.inf, np.float32)
_LEAST_ODDS[[TERM, NAME]] = -1.0, 0.5
_FATHATAN = ord("\N{ARABIC FATHATAN}")


class Identifiers(NamedTuple):
    dialect: Identifier
    domain: Identifier  # whether a line is like the main corpus (0) or like any other (1)
    switching: SwitchModel
    counts: GroupCounts
    adaptation: Adaptation


class Votes(NamedTuple):
    """What each spelling says of its line."""

    dialect: np.ndarray  # for GROUPS, and then for any classes of the adaptation
    domain: np.ndarray
    msa_odds: np.ndarray
    is_foreign: np.ndarray
    is_msa: np.ndarray  # as it is spelled
    is_marked: np.ndarray
    has_hamza: np.ndarray
    is_slip: np.ndarray
    may_be_relative: np.ndarray
    is_no_object: np.ndarray


class Labels(NamedTuple):
    """Of each token."""

    groups: np.ndarray  # its line's position in GROUPS
    domains: np.ndarray
    own_odds: np.ndarray  # the log odds of MSA against dialect, for the word alone
    msa_odds: np.ndarray  # and in its context
    spelling: np.ndarray
    is_settled: np.ndarray  # so surely MSA that it may not change

    def msa_chances(self) -> np.ndarray:
        return 1 / (1 + np.exp(-self.msa_odds))

    def with_constraints(self, source: Source) -> "Labels":
        return self._replace(is_settled=self.is_settled | (source.tokens.kinds != FREE))

    def unrestrained(self) -> "Labels":
        """For a model that translates from MSA, and so may change any word."""
        odds = np.full_like(self.msa_odds, -9)
        return self._replace(own_odds=odds, msa_odds=odds, is_settled=odds > 0)


def type_slots(words: Words, letters: Ragged, proposals: Ragged) -> np.ndarray:
    """The weights that each word draws on: of its letters, frequency and best reading."""
    ids, at = words.ids(letters), np.flatnonzero(proposals.lengths())
    found, best = proposals.values, proposals.offsets[at]
    cost, groups, rule, listed = np.full((4, len(ids)), MISSING)
    cost[at], groups[at] = found.cost[best].clip(0, 3), found.groups[best]
    rule[at], listed[at] = found.rule[best], found.from_lexicon[best]
    zipf, sides = words.zipf[ids].astype(np.int64), words.flags[ids] & (IN_DIALECT | IN_MSA)
    hints = combine(0, cost, groups, listed), combine(1, cost, zipf, sides), combine(2, cost, rule)
    return word_slots(letters, np.stack(hints, axis=1))


def _is_no_object(words: Words, ids: np.ndarray, proposals: Ragged) -> np.ndarray:
    """As MSA, or else by the first word of its best reading."""
    flags, targets = words.flags[ids], proposals.values.targets
    at = np.flatnonzero((flags & TAGGED == 0) & (proposals.lengths() > 0))
    best = targets.take(proposals.offsets[at])
    flags[at] = words.flags[np.append(best.values, MISSING)[best.offsets[:-1]]]
    return flags & NO_OBJECT > 0


def cast_votes(
    identifiers: Identifiers, words: Words, spelling: Spelling, read: Reader, spelled: Ragged
) -> Votes:
    letters = change_each(normalize, spelled)
    proposals = read(letters).proposals
    slots = type_slots(words, letters, proposals)
    described = describe_spellings(words, spelled, letters, proposals)
    odds = own_odds(identifiers.switching, spelled, described)
    counted = counted_votes(identifiers.counts, letters, words.zipf[described.ids], proposals)
    groups = group_votes(counted, word_votes(identifiers.dialect, slots), odds)
    return Votes(
        np.hstack([groups, word_votes(identifiers.adaptation.words, slots)]),
        word_votes(identifiers.domain, slots),
        odds,
        described.is_foreign,
        described.as_msa > 0,
        is_telling(spelled) & (described.as_msa > 0),
        has_hamza(spelled),
        glaring_slips(spelling, spelled),
        words.among(described.ids, "to") & ~has_hamza(spelled),
        _is_no_object(words, described.ids, proposals),
    )


def _has_tanwin(source: Source) -> np.ndarray:
    """Dialects have none, so عادةً is the MSA word. The mark may stand before a last alif."""
    codes, stops = source.passage.codes, source.tokens.stops
    return (codes[stops - 1] == _FATHATAN) | (codes[stops - 2] == _FATHATAN) & (
        stops - source.tokens.starts > 2
    )


def _is_relative(source: Source, votes: Votes) -> np.ndarray:
    """الي without its hamza, before a word that إلى cannot govern, is اللي."""
    spelled, is_joined = source.tokens.spelled, source.tokens.breaks[1:] == SPACE
    return np.flatnonzero(
        votes.may_be_relative[spelled[:-1]] & votes.is_no_object[spelled[1:]] & is_joined
    )


def label_tokens(
    source: Source, votes: Votes, groups: np.ndarray, domains: np.ndarray, firsts: np.ndarray
) -> Labels:
    """`votes` are of the spellings, the next two of the lines, and `firsts` start each text."""
    spelled, owners = source.tokens.spelled, source.lines.owners()

    def in_line(by_spelling: np.ndarray) -> np.ndarray:
        return reduce_rows(np.maximum, source.lines._replace(values=by_spelling[spelled]))

    sizes = source.spellings.lengths()[spelled]
    own = beside_names(
        votes.msa_odds[spelled], votes.is_foreign[spelled], sizes, source.tokens.breaks
    )
    own = amid_formal_words(np.maximum(own, _LEAST_ODDS[source.tokens.kinds]), source.tokens.breaks)
    own[_is_relative(source, votes)] = _RELATIVE_ODDS
    odds = odds_in_context(own, source.tokens.breaks, firsts)
    care = FLAWLESS * ~in_line(votes.is_slip) + HAS_HAMZA * in_line(votes.has_hamza)
    spelling = (MARKED * votes.is_marked[spelled] + care[owners]).astype(np.uint8)
    is_msa = votes.is_msa[spelled]
    spelling += np.uint8(NOT_MSA) * ~is_msa
    is_settled = (odds > _SETTLED_ODDS) & (own > np.where(is_msa, *_SETTLED_OWN_ODDS))
    is_settled |= _has_tanwin(source) & is_msa
    return Labels(groups[owners], domains[owners], own, odds, spelling, is_settled)


def label_lines(
    identifiers: Identifiers, source: Source, votes: Votes, group: int | None
) -> tuple[Labels, np.ndarray]:
    """The labels, and the (lines, CLASSES) chances."""
    lines = source.lines._replace(values=source.tokens.spelled)
    domains = class_probabilities(identifiers.domain, lines, votes.domain).argmax(axis=1)
    sums = reduce_rows(np.add, lines._replace(values=votes.dialect.take(lines.values, axis=0)))
    own = np.maximum(votes.msa_odds[lines.values], _LEAST_ODDS[source.tokens.kinds])
    odds, letters = lines._replace(values=own), letter_scores(source, votes.is_foreign)
    chances = line_chances(odds, sums[:, :MSA_CLASS], letters, identifiers.counts.priors)
    chances = adapted(identifiers.adaptation, chances, lines, sums[:, MSA_CLASS:])
    groups = chances[:, :MSA_CLASS].argmax(axis=1)
    if group is not None:
        groups[:] = group
        chances[:, :MSA_CLASS] = (np.arange(MSA_CLASS) == group) * (1 - chances[:, MSA_CLASS:])
    return label_tokens(source, votes, groups, domains, lines.offsets), chances
