"""What is decided of a text before the search: its dialect, its domain, and where it is MSA."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine
from dial2msa.arrays.network import outputs
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows, sum_rows
from dial2msa.arrays.vocabulary import change_each
from dial2msa.decode.constraints.wording import FREE, NAME, TERM
from dial2msa.decode.edits import NEW_TEXT, surround
from dial2msa.decode.source import PAUSE, Source
from dial2msa.decode.switching import (
    SwitchModel,
    WordFeatures,
    describe_spellings,
    levels_for,
    word_features,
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
from dial2msa.decode.vetting import BestReadings, Reader, best_readings
from dial2msa.decode.words import IN_DIALECT, IN_MSA, Words
from dial2msa.dialects.identify import (
    CLASSES,
    Identifier,
    class_probabilities,
    word_slots,
    word_votes,
)
from dial2msa.text.normalize import normalize
from dial2msa.text.spelling import Spelling, glaring_slips
from dial2msa.text.variants import is_telling
from dial2msa.text.varieties import MSA

MSA_CLASS = CLASSES.index(MSA)
# Bits of `Labels.spelling`: the word is MSA with its hamza or ى; its line has no glaring slip;
# its line has a hamza too, so the writer takes care.
MARKED, FLAWLESS, HAS_HAMZA = 1, 2, 4
CAREFUL = FLAWLESS | HAS_HAMZA
# The odds that a word needs to be searched, and their rise with those of MSA and in a careful line.
_OPEN_ODDS, _MSA_RISE, _CAREFUL_RISE = -0.9, 0.25, 0.5
_PHRASE_ODDS = 1.5  # So far above that, it opens its neighbours too.
_MOST_DOUBT = 5.6  # Context takes no more than this off the odds of a word alone.
_SURE_ODDS = 4.0
# A term is at most weak evidence of dialect, and a name none.
_LEAST_ODDS = np.full(NAME + 1, -np.inf, np.float32)
_LEAST_ODDS[[TERM, NAME]] = -1.0, 0.5
_TANWIN_ODDS = 6.0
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
    features: np.ndarray  # (spellings, WordFeatures)
    is_marked: np.ndarray
    is_slip: np.ndarray

    def named(self) -> WordFeatures:
        return WordFeatures(*self.features.T)


class Labels(NamedTuple):
    """Of each token."""

    groups: np.ndarray  # its line's position in GROUPS
    domains: np.ndarray
    edit_odds: np.ndarray  # the log odds that it must change
    msa_odds: np.ndarray  # and that it stands in MSA, not in dialect
    spelling: np.ndarray
    is_settled: np.ndarray  # so surely MSA that it may not change

    def with_constraints(self, source: Source) -> "Labels":
        return self._replace(is_settled=self.is_settled | (source.tokens.kinds != FREE))

    def unrestrained(self) -> "Labels":
        """For a model that translates from MSA, and so may change any word."""
        odds = np.full_like(self.msa_odds, -9)
        return self._replace(edit_odds=-odds, msa_odds=odds, is_settled=odds > 0)


def type_slots(words: Words, letters: Ragged, best: BestReadings) -> np.ndarray:
    """The weights that each word draws on: of its letters, frequency and best reading."""
    ids, _, cost, rule, groups, listed = best
    cost = np.where(cost < np.inf, np.minimum(cost, 3), MISSING).astype(np.int64)
    zipf, sides = words.zipf[ids].astype(np.int64), words.flags[ids] & (IN_DIALECT | IN_MSA)
    hints = combine(0, cost, groups, listed), combine(1, cost, zipf, sides), combine(2, cost, rule)
    return word_slots(letters, np.stack(hints, axis=1))


def cast_votes(
    identifiers: Identifiers, words: Words, spelling: Spelling, read: Reader, spelled: Ragged
) -> Votes:
    letters = change_each(normalize, spelled)
    proposals = read(letters).proposals
    best = best_readings(words, letters, proposals)
    slots = type_slots(words, letters, best)
    described = describe_spellings(words, spelled, letters, best)
    model = identifiers.switching
    features = word_features(
        model.classifier, described, *levels_for(model, spelled, described.ids)
    )
    odds = WordFeatures(*features.T).msa_odds
    counted = counted_votes(identifiers.counts, letters, described.zipf, proposals)
    groups = group_votes(counted, word_votes(identifiers.dialect, slots), odds)
    return Votes(
        np.hstack([groups, word_votes(identifiers.adaptation.words, slots)]),
        word_votes(identifiers.domain, slots),
        features,
        is_telling(spelled) & (described.as_msa > 0),
        glaring_slips(spelling, spelled),
    )


def _has_tanwin(source: Source) -> np.ndarray:
    """Dialects have none, so عادةً is the MSA word. The mark may stand before a last alif."""
    codes, stops = source.passage.codes, source.tokens.stops
    return (codes[stops - 1] == _FATHATAN) | (codes[stops - 2] == _FATHATAN) & (
        stops - source.tokens.starts > 2
    )


def token_features(source: Source, votes: Votes) -> np.ndarray:
    features = votes.features.take(source.tokens.spelled, axis=0)
    least = _LEAST_ODDS[source.tokens.kinds]
    own = WordFeatures(*features.T)
    # Were a term foreign, or evidence of MSA, a short word beside it would pass for a name.
    is_term = source.tokens.kinds == TERM
    own.is_foreign[is_term], own.msa_odds[is_term] = 0, np.minimum(own.msa_odds[is_term], 0)
    least[_has_tanwin(source) & (own.is_msa > 0)] = _TANWIN_ODDS
    np.maximum(own.msa_odds, least, out=own.msa_odds)
    np.minimum(own.edit_odds, -least, out=own.edit_odds)
    return features


def _is_settled(
    edit_odds: np.ndarray, msa_odds: np.ndarray, spelling: np.ndarray, is_joined: np.ndarray
) -> np.ndarray:
    """It is worse to spoil MSA than to leave dialect, so formal text asks for more evidence."""
    is_careful = spelling & CAREFUL == CAREFUL
    leads = edit_odds - _OPEN_ODDS - _MSA_RISE * msa_odds - _CAREFUL_RISE * is_careful
    is_open = leads >= 0
    is_open[1:] |= is_joined & (leads[:-1] > _PHRASE_ODDS)
    is_open[:-1] |= is_joined & (leads[1:] > _PHRASE_ODDS)
    return ~is_open


def label_tokens(
    model: SwitchModel,
    source: Source,
    votes: Votes,
    features: np.ndarray,
    lines: tuple[np.ndarray, np.ndarray],
    firsts: np.ndarray,
) -> Labels:
    """`lines` are the group and the domain of each, and the tokens at `firsts` start a text."""
    spelled, owners, own = source.tokens.spelled, source.lines.owners(), votes.named()

    def in_line(by_spelling: np.ndarray) -> np.ndarray:
        return reduce_rows(np.maximum, source.lines._replace(values=by_spelling[spelled]))

    breaks = np.append(source.tokens.breaks, NEW_TEXT)
    breaks[firsts] = NEW_TEXT
    around = surround(features, breaks)
    edit_odds, msa_odds = outputs(model.network, around.features), around.msa_odds()
    edit_odds = np.maximum(edit_odds, WordFeatures(*features.T).edit_odds - _MOST_DOUBT)
    is_joined = breaks[1:-1] < PAUSE
    # الي without its hamza, before a word that إلى cannot govern, is اللي.
    is_relative = own.may_be_relative[spelled[:-1]] * own.is_no_object[spelled[1:]] * is_joined > 0
    edit_odds[:-1][is_relative] = _SURE_ODDS
    care = FLAWLESS * ~in_line(votes.is_slip) + HAS_HAMZA * in_line(own.has_hamza > 0)
    spelling = (MARKED * votes.is_marked[spelled] + care[owners]).astype(np.uint8)
    is_settled = _is_settled(edit_odds, msa_odds, spelling, is_joined)
    is_settled |= _has_tanwin(source) & ((own.is_msa[spelled] > 0) | (msa_odds > 0))
    return Labels(lines[0][owners], lines[1][owners], edit_odds, msa_odds, spelling, is_settled)


def label_lines(
    identifiers: Identifiers, source: Source, votes: Votes, group: int | None
) -> tuple[Labels, np.ndarray]:
    """The labels, and the (lines, CLASSES) chances."""
    lines = source.lines._replace(values=source.tokens.spelled)
    domains = class_probabilities(identifiers.domain, lines, votes.domain).argmax(axis=1)
    sums = sum_rows(votes.dialect.astype(np.float32), lines)
    features = token_features(source, votes)
    own = WordFeatures(*features.T).msa_odds
    odds, letters = lines._replace(values=own), letter_scores(source, votes.named().is_foreign > 0)
    chances = line_chances(odds, sums[:, :MSA_CLASS], letters, identifiers.counts.priors)
    chances = adapted(identifiers.adaptation, chances, lines, sums[:, MSA_CLASS:])
    groups = chances[:, :MSA_CLASS].argmax(axis=1)
    if group is not None:
        groups[:] = group
        chances[:, :MSA_CLASS] = (np.arange(MSA_CLASS) == group) * (1 - chances[:, MSA_CLASS:])
    return label_tokens(
        identifiers.switching, source, votes, features, (groups, domains), lines.offsets
    ), chances
