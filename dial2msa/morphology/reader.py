"""The readings of `read_word` as the forms and clitics themselves, for people and for lookup."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.parallel import spans
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.io.storage import freeze
from dial2msa.morphology import clitics
from dial2msa.morphology.clitics import Prefix, Suffix
from dial2msa.morphology.features import ANY_STEM, MARKS, SENSE_COST, SHORTEST_STEM
from dial2msa.morphology.inflect import Form
from dial2msa.morphology.readings import Grammar, read_words
from dial2msa.morphology.tables import compile_grammar
from dial2msa.morphology.written import write_msa

_MOST_READINGS, _BATCH_WORDS = 4096, 512
# Out of context, يريد comes before أريد, and both before يريد أن.
_PERSON_COST, _NEEDS_VERB_COST = 0.01, 0.1

Affixes = tuple[Sequence[Prefix], Sequence[Suffix]]
Choice = tuple[int, ...]  # A prefix, a form and a suffix, by number.


class Reading(NamedTuple):
    prefix: Prefix
    form: Form
    suffix: Suffix

    def cost(self) -> float:
        return self.prefix.cost + _form_cost(self.form) + self.suffix.cost

    def segments(self) -> str:
        parts = self.prefix.segments, self.form.dialect, self.suffix.segments
        return "+".join(filter(None, parts))

    def msa(self) -> str:
        """In standard spelling; empty if the MSA word has no such form."""
        return write_msa(self.prefix, self.form.paradigm, self.suffix)


def _form_cost(form: Form) -> float:
    own = form.slot.cost + form.usage.cost + SENSE_COST * form.rank
    own += _NEEDS_VERB_COST * (form.usage.wants_after == MARKS["imperfect"])
    return own + _PERSON_COST * (form.slot.person[:1] in ("1", "2"))


def form_costs(forms: Sequence[Form]) -> np.ndarray:
    return np.fromiter(map(_form_cost, forms), np.float64)


class Reader:
    """Reads normalised words as listed forms. By default a word stands alone, with any clitics."""

    def __init__(
        self,
        grammar: Grammar,
        form: Callable[[int], Form],
        costs: np.ndarray,
        affixes: Affixes | None = None,
    ) -> None:
        self.prefixes, self.suffixes = affixes or (clitics.prefixes(), clitics.suffixes())
        self._grammar, self.form = grammar, form
        fronts = [inf if x.wants_before and not affixes else x.cost for x in self.prefixes]
        self._costs = np.array(fronts), costs, np.array([each.cost for each in self.suffixes])

    def choices(self, keys: Sequence[str], groups: int, limit: float = 1e9) -> list[list[Choice]]:
        """Of each word, those of these groups that cost at most `limit`, likeliest first."""
        found: list[list[Choice]] = []
        for first, last in spans(len(keys), _BATCH_WORDS):
            letters = to_letters([key.replace(ANY_STEM, "\0") for key in keys[first:last]])
            words, rows = read_words(self._grammar, letters, _MOST_READINGS)
            prefix, stem, suffix, _, _, start, stop = rows.T
            costs = self._costs[0][prefix] + self._costs[1][stem] + self._costs[2][suffix]
            usual = groups
            for entries, column in zip(self._grammar[:3], (prefix, stem, suffix), strict=True):
                usual = usual & entries.groups[column]
            is_long = stop - start >= np.minimum(letters.lengths(), SHORTEST_STEM)[words]
            at = np.lexsort((prefix, suffix, stem, -stop, start, costs, words))
            at = at[((usual > 0) & is_long & (costs <= limit))[at]]
            every = list(zip(*rows[at, :3].T.tolist(), strict=True))
            bounds = np.searchsorted(words[at], np.arange(last - first + 1)).tolist()
            found += [every[left:right] for left, right in pairwise(bounds)]
        return found

    def reading(self, choice: Choice) -> Reading:
        return Reading(self.prefixes[choice[0]], self.form(choice[1]), self.suffixes[choice[2]])

    def readings(self, key: str, groups: int) -> list[Reading]:
        return list(map(self.reading, self.choices([key], groups)[0]))


def reader_of(forms: Sequence[Form], affixes: Affixes) -> Reader:
    """A * in a form is only a sign, and not the open stem of the tables."""
    front, back = (list(map(clitics.spelling_of, each)) for each in affixes)
    spelled = front, [form.dialect.replace(ANY_STEM, "\0") for form in forms], back
    grammar = freeze(compile_grammar(forms, affixes, spelled))
    return Reader(grammar, forms.__getitem__, form_costs(forms), affixes)
