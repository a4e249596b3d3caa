"""All the constraints of a batch. A term wins over a quantity, and that over a name."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from dial2msa.decode.analyses import WordAnalyzer
from dial2msa.decode.constraints.gazetteer import cut_proclitics
from dial2msa.decode.constraints.names.find import find_names
from dial2msa.decode.constraints.quantities import find_quantities
from dial2msa.decode.constraints.wording import Constraint, Wording
from dial2msa.decode.glossary import Term
from dial2msa.morphology.features import ALL_GROUPS, MARKS
from dial2msa.text.passage import Passage

if TYPE_CHECKING:
    from dial2msa.decode.constraints.terms import Terms

_NO_NOUN = MARKS["definite"] | MARKS["preposition"] | MARKS["demonstrative"] | MARKS["pronoun"]


def _without_overlaps(found: Iterable[Constraint], word_count: int) -> list[Constraint]:
    is_taken, kept = bytearray(word_count), []
    for each in found:
        if not any(is_taken[each.start : each.stop]):
            is_taken[each.start : each.stop] = b"\1" * (each.stop - each.start)
            kept.append(each)
    return kept


class ConstraintFinder(NamedTuple):
    analyzer: WordAnalyzer
    terms: "Terms | None"
    reverse: bool  # The shipped tables read dialect, so a model that writes it gets only terms.
    groups: int = ALL_GROUPS  # a mask of the dialect groups that the text may be in

    def join_terms(self, passage: Passage) -> Passage:
        return self.terms.foreign.join(passage) if self.terms else passage

    def find(self, wording: Wording) -> list[Constraint]:
        if not len(wording.rows):
            return []
        analysis, found = self.analyzer.analyze(wording.typed.normalized), []
        if self.terms:
            found.append(self.terms.find(wording, analysis.marks, self.groups))
        if not self.reverse:
            stems, marks = cut_proclitics(wording.spellings()), analysis.marks
            is_noun = (marks & MARKS["nominal"] > 0) & (marks & _NO_NOUN == 0)
            is_noun &= ~wording.typed.has_conjunction
            found.append(find_quantities(wording, stems, is_noun[wording.rows]))
            found.append(find_names(wording, stems, self.analyzer.tables, analysis))
        return _without_overlaps(chain(*found), len(wording.rows))


def make_finder(analyzer: WordAnalyzer, terms: Sequence[Term], reverse: bool) -> ConstraintFinder:
    if not terms:
        return ConstraintFinder(analyzer, None, reverse)
    from dial2msa.decode.constraints.terms import Terms

    return ConstraintFinder(analyzer, Terms(terms, analyzer.tables.words), reverse)
