"""Probabilities for a lexicon that has none, from the senses that a corpus shows."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from dial2msa.corpus.pairs import Pair
from dial2msa.lexicon.entries import REJECTED, Entry, as_example, by_headword, shares
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.text.tokenize import normalized_words

_LONGEST_EXPRESSION = 4


class Evidence(NamedTuple):
    """By the position of an entry. Inflected forms count, with or without clitics."""

    witnesses: dict[int, dict[str, Pair]]  # By source: the pairs that show both of its sides.
    both: Counter[int]  # The pairs that show both sides.
    msa: Counter[int]  # The pairs that show its MSA side.

    def reverse_probability(self, position: int) -> float | None:
        """How often the MSA side translates the dialect side, if it was ever seen."""
        seen = self.msa[position]
        return round(self.both[position] / seen, 3) if seen else None


def gather_evidence(lexicon: Lexicon, pairs: Iterable[Pair]) -> Evidence:
    @cache
    def of_word(key: str, side: str, variety: str | None) -> set[int]:
        forms = {at for at, _ in lexicon.analyses(key, side, variety)}
        return forms.union(lexicon.listed(side, key, variety))

    def present(text: str, side: str, variety: str | None) -> set[int]:
        words = normalized_words(text)
        found = set().union(*(of_word(word, side, variety) for word in words))
        for size in range(2, _LONGEST_EXPRESSION + 1):
            for start in range(len(words) - size + 1):
                found.update(lexicon.listed(side, " ".join(words[start : start + size]), variety))
        return found

    evidence = Evidence({}, Counter(), Counter())
    for pair in pairs:
        targets = present(pair.target, "msa", pair.dialect)
        evidence.msa.update(targets)
        for at in targets & present(pair.source, "dialect", pair.dialect):
            evidence.witnesses.setdefault(at, {}).setdefault(pair.source, pair)
            evidence.both[at] += 1
    return evidence


def induce_probabilities(entries: Iterable[Entry], pairs: Iterable[Pair]) -> list[Entry]:
    """The entries with counts, probabilities both ways and examples; commonest sense first.

    The order of a word's senses counts as one more sentence, so no sense gets probability 0.
    """
    entries = list(entries)
    lexicon = Lexicon((entry for entry in entries if entry.status != REJECTED), lazy=True)
    evidence, counted = gather_evidence(lexicon, pairs), []
    for at, entry in enumerate(lexicon.entries):
        seen = evidence.witnesses.get(at, {})
        if seen and not entry.example:
            pair = min(seen.values(), key=lambda pair: len(pair.source))
            entry = entry._replace(
                example=as_example(pair.source), example_msa=as_example(pair.target)
            )
        if entry.msa:
            reverse = evidence.reverse_probability(at)
            entry = entry._replace(count=len(seen), probability=None, reverse_probability=reverse)
        counted.append(entry)
    result = []
    for senses in by_headword(counted).values():
        known = [sense for sense in senses if sense.msa]
        weights = [(e.count or 0) + share for e, share in zip(known, shares(known), strict=True)]
        for entry, weight in sorted(zip(known, weights, strict=True), key=lambda each: -each[1]):
            result.append(entry._replace(probability=round(weight / sum(weights), 3)))
        result += [sense for sense in senses if not sense.msa]
    return result + [entry for entry in entries if entry.status == REJECTED]
