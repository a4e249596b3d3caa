"""The lemmas that a root gives beside its verb: passives, causatives, participles, verbal nouns.

`patterns.tsv` says how each side builds them, and `derivations.tsv` which go together.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from dial2msa.morphology.features import ALL_GROUPS
from dial2msa.morphology.lemmas import PARTS_OF_SPEECH, Lemma, use_of
from dial2msa.morphology.paradigms import listed_nominals
from dial2msa.morphology.rows import Row, grammar_rows
from dial2msa.morphology.stems import citation, msa_verbs
from dial2msa.text.frequency import zipf
from dial2msa.text.normalize import fold

_CONSONANT = "([^اويىأآء/])"
_COMMON_ZIPF = 3.7  # So common a word is MSA, or else the lexicon has it.
_NEEDS = ("transitive", "new", "attested", "seen")


class _Verb(NamedTuple):
    dialect: str
    msa: Row
    groups: int
    gloss: str


@cache
def _patterns() -> dict[str, list[tuple[re.Pattern[str], list[str]]]]:
    patterns = defaultdict(list)
    for row in grammar_rows("patterns"):
        match = re.compile(row.text("match").replace("C", _CONSONANT))
        forms = [re.sub(r"\d", r"{\g<0>}", form) for form in row.variants("form")]
        patterns[row.text("name")].append((match, forms))
    return dict(patterns)


def _built(name: str, cited: str) -> list[str]:
    """By the first row of that name that fits."""
    for match, forms in _patterns()[name]:
        if found := match.fullmatch(cited):
            return [form.format(found[0], *found.groups()) for form in forms if form]
    return []


@cache
def _msa_nominals() -> frozenset[str]:
    return frozenset(map(fold, [*listed_nominals(False), *listed_nominals(True)]))


def _is_attested(word: str) -> bool:
    return fold(word) in _msa_nominals() or zipf(fold("ال" + word)) > 2


def _derive(row: Row, verbs: Iterable[_Verb], taken: set[str]) -> Iterator[Lemma]:
    pos, use, usual = row.name("pos", PARTS_OF_SPEECH), use_of(row), row.groups()
    ours, theirs = (row.name(side, _patterns()) for side in ("dialect", "msa"))
    needs = row.names("needs", _NEEDS)

    def is_wanted(word: str) -> bool:
        key = fold(word.partition("/")[0])
        if "new" in needs and (key in taken or (not use.suffix and zipf(key) >= _COMMON_ZIPF)):
            return False
        return "seen" not in needs or bool(zipf(key) or zipf("ال" + key))

    for dialect, verb, groups, gloss in verbs:
        if groups & usual and ("transitive" not in needs or "obj" in verb.text("governs")):
            words = list(filter(is_wanted, _built(ours, dialect)))
            for msa in words and _built(theirs, f"{citation(verb)}/{verb.text('command')}"):
                if "attested" not in needs or _is_attested(msa):
                    yield from (
                        Lemma(each, msa, pos, gloss, groups & usual, 0, use) for each in words
                    )


def derive(lemmas: Iterable[Lemma]) -> list[Lemma]:
    """From the first sense of each verb of a lexicon, and from the verbs of MSA."""
    lemmas, by_citation = list(lemmas), msa_verbs()
    shared = [_Verb(cited, row, ALL_GROUPS, "") for cited, row in by_citation.items()]
    listed = [
        _Verb(each.dialect, by_citation[each.msa], each.groups, each.gloss)
        for each in lemmas
        if each.pos == "verb" and not each.rank and each.msa in by_citation
    ]
    taken = {fold(each.dialect.partition("/")[0]) for each in lemmas} | _msa_nominals()
    taken |= {fold(row.text("perfect")) for row in by_citation.values()}
    verbs = {"lexicon": listed, "msa": shared}
    merged: dict[Lemma, int] = defaultdict(int)
    for row in grammar_rows("derivations"):
        for lemma in _derive(row, verbs[row.name("verbs", verbs)], taken):
            merged[lemma._replace(groups=0)] |= lemma.groups
    return [lemma._replace(groups=groups) for lemma, groups in merged.items()]
