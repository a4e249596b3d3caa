"""All the constraints of a batch. A term wins over a quantity, and that over a name."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dial2msa.arrays.ragged import ranges, stacked, take
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.analyses import WordAnalyzer
from dial2msa.decode.constraints.gazetteer import cut_proclitics
from dial2msa.decode.constraints.names.find import find_names
from dial2msa.decode.constraints.quantities import find_quantities
from dial2msa.decode.constraints.wording import Constraints, Wording
from dial2msa.decode.glossary import Term
from dial2msa.morphology.features import ALL_GROUPS, MARKS
from dial2msa.text.passage import Passage

if TYPE_CHECKING:
    from dial2msa.decode.constraints.terms import Terms

_NO_NOUN = MARKS["definite"] | MARKS["preposition"] | MARKS["demonstrative"] | MARKS["pronoun"]


def _without_overlaps(found: Constraints) -> Constraints:
    """The earlier of two wins."""
    words = ranges(found.starts, found.stops)
    uses = words._replace(values=np.bincount(words.values)[words.values])
    is_kept, taken = reduce_rows(np.maximum, uses) == 1, set[int]()
    for row in np.flatnonzero(~is_kept).tolist():
        own = words.row(row).tolist()
        is_kept[row] = taken.isdisjoint(own)
        taken.update(own if is_kept[row] else ())
    return take(found, np.flatnonzero(is_kept))


class ConstraintFinder(NamedTuple):
    analyzer: WordAnalyzer
    terms: "Terms | None"
    reverse: bool  # The shipped tables read dialect, so a model that writes it gets only terms.
    groups: int = ALL_GROUPS  # a mask of the dialect groups that the text may be in

    def join_terms(self, passage: Passage) -> Passage:
        return self.terms.foreign.join(passage) if self.terms else passage

    def find(self, wording: Wording) -> Constraints | None:
        if not len(wording.rows):
            return None
        analysis, found = self.analyzer.analyze(wording.typed.normalized), []
        if self.terms:
            terms = self.terms.find(wording, analysis.marks, self.groups)
            found.append(Constraints.from_rows(terms))
        if not self.reverse:
            stems, marks = cut_proclitics(wording.spellings()), analysis.marks
            is_noun = (marks & MARKS["nominal"] > 0) & (marks & _NO_NOUN == 0)
            is_noun &= ~wording.typed.has_conjunction
            found += find_quantities(wording, stems, is_noun[wording.rows])
            found += find_names(wording, stems, self.analyzer.tables, analysis)
        return _without_overlaps(stacked(found)) if found else None


def make_finder(analyzer: WordAnalyzer, terms: Sequence[Term], reverse: bool) -> ConstraintFinder:
    if not terms:
        return ConstraintFinder(analyzer, None, reverse)
    from dial2msa.decode.constraints.terms import Terms

    return ConstraintFinder(analyzer, Terms(terms, analyzer.tables.words), reverse)
