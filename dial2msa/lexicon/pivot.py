"""From one dialect to another through the MSA senses that their words share."""

from collections.abc import Iterable
from typing import NamedTuple

from dial2msa.io.errors import InputError
from dial2msa.lexicon.entries import (
    Entry,
    by_headword,
    form_keys,
    gloss_keys,
    is_used_in,
    key_of,
    same_pos,
    shares,
)
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.text.varieties import group_of, parse_code

# Unvowelled MSA has many homographs, so a path between unlike glosses is doubtful.
_OTHER_GLOSS_WEIGHT = 0.3


class Equivalent(NamedTuple):
    source: str
    target: str
    msa: str  # The sense that contributes most.
    pos: str
    gloss: str
    probability: float  # Of the target, given the source.


def entries_of(entries: Iterable[Entry], variety: str) -> list[Entry]:
    """The translated entries of a variety, and those of its group for the senses it lacks."""
    code = parse_code(variety)
    related = [e for e in entries if e.msa and e.variety and is_used_in(e, code)]
    if not related:
        raise InputError(f"the lexicon has no entry of {code}; label some in a variety column")
    own = {key_of(entry.msa) for entry in related if entry.variety == code}
    return [e for e in related if code in (e.variety, group_of(code)) or key_of(e.msa) not in own]


def _by_sense(entries: list[Entry]) -> dict[str, list[tuple[Entry, float]]]:
    words: dict[str, list[tuple[Entry, float]]] = {}
    for senses in by_headword(entries).values():
        for entry, share in zip(senses, shares(senses), strict=True):
            for key in form_keys(entry.msa):
                words.setdefault(key, []).append((entry, share))
    return words


def _renderings(sense: Entry, listed: dict[str, list[tuple[Entry, float]]]) -> dict[Entry, float]:
    """p(target word | MSA sense)."""
    found = {e: share for key in form_keys(sense.msa) for e, share in listed.get(key, ())}
    found = {entry: share for entry, share in found.items() if same_pos(entry, sense)}
    glosses, weights = set(gloss_keys(sense.gloss)), {}
    for rank, (entry, share) in enumerate(found.items(), 1):
        differs = glosses and entry.gloss and glosses.isdisjoint(gloss_keys(entry.gloss))
        weights[entry] = share / rank * (_OTHER_GLOSS_WEIGHT if differs else 1)
    total = sum(weights.values()) or 1
    return {
        entry: weight / total if entry.reverse_probability is None else entry.reverse_probability
        for entry, weight in weights.items()
    }


def pivot(sources: Iterable[Entry], targets: Iterable[Entry]) -> list[Equivalent]:
    """Each source word with its equivalents, best first: p(t|s) = sum of p(m|s) p(t|m) over m."""
    listed, equivalents = _by_sense(list(targets)), []
    for senses in by_headword(sources).values():
        paths: dict[str, list[tuple[float, Entry, Entry]]] = {}
        for sense, share in zip(senses, shares(senses), strict=True):
            for target, chance in _renderings(sense, listed).items():
                paths.setdefault(key_of(target.dialect), []).append((share * chance, sense, target))
        found = []
        for ways in paths.values():
            _, sense, target = max(ways, key=lambda way: way[0])
            total = round(min(sum(way[0] for way in ways), 1), 3)
            pos, gloss = sense.pos or target.pos, sense.gloss or target.gloss
            found.append(Equivalent(sense.dialect, target.dialect, sense.msa, pos, gloss, total))
        equivalents += sorted(found, key=lambda each: -each.probability)
    return equivalents


def pivot_lexicon(
    lexicon: Lexicon, source: str, target: str, word: str | None = None
) -> list[Equivalent]:
    """`pivot` between two varieties of a lexicon, for all words or for any form of one."""
    targets = entries_of(lexicon.entries, target)
    sources = entries_of(lexicon.entries, source)
    if word is not None:
        matches = Lexicon(sources, lazy=True).lookup(word, "dialect")
        sources = [match.entry for match in matches if match.kind != "near"]
        if not sources:
            near = ", ".join(dict.fromkeys(match.entry.dialect for match in matches))
            fix = f"near it are {near}" if near else "check --from, or try another lexicon"
            raise InputError(f"no {source} entry for {word[:80]!r}; {fix}")
    if not (found := pivot(sources, targets)):
        senses = " or ".join(entry.msa for entry in sources) if word else f"any {source} sense"
        raise InputError(f"no {target} entry for {senses}; the dialect may use the MSA word")
    return found
