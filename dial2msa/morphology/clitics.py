"""The clitics of the tables, combined into whole prefixes and suffixes, and what each fits."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dial2msa.morphology.features import ALL_GROUPS, CELLS, KINDS, MARKS, PERSONS, SUFFIX_PLACE
from dial2msa.morphology.rows import Row, grammar_rows
from dial2msa.text.normalize import fold

_ROLES = ("object", "possessive", "dative")
_VOWELS = "اوي"
_NEGATIVES = {"ش": 0.0, "شي": 0.8}
_CONJUNCTIONS = {"و": ("و ", 0.3), "ف": ("ف", 0.9)}


class Prefix(NamedTuple):
    segments: str  # Joined by +, as are the tags.
    tags: str
    hosts: tuple[str, ...]
    persons: tuple[str, ...]
    sh: str  # Whether the word ends in the negative ش: "yes", "either", "asks" for شي, or "".
    msa: str  # What comes before the MSA word.
    cell: str
    groups: int
    cost: float
    wants_before: int
    marks: int
    reason: str


class Suffix(NamedTuple):
    segments: str = ""
    tags: str = ""
    hosts: tuple[str, ...] = KINDS
    after: str = ""  # The letters that the stem may end in, or after ^ those that it may not.
    attached: tuple[str, str] = ("", "")  # The MSA pronoun on a noun, and on a verb.
    detached: str = ""  # The MSA words that follow.
    groups: int = ALL_GROUPS
    cost: float = 0.0
    marks: int = 0
    reason: str = ""
    has_sh: bool = False
    person: str = ""  # Of its last pronoun: 1, 2 or 3.
    may_ask: bool = False  # Its ش is the شي that also makes a question.


def spelling_of(affix: Prefix | Suffix) -> str:
    return fold(affix.segments.replace("+", ""))


def _proclitics() -> Iterator[Prefix]:
    for row in grammar_rows("proclitics"):
        hosts, persons = row.names("hosts", KINDS), row.names("persons", PERSONS) or PERSONS
        for segments in row.variants("form"):
            yield Prefix(
                segments,
                row.text("tag"),
                tuple(hosts),
                tuple(persons),
                row.name("sh", ("", "yes", "either", "asks")),
                row.text("msa").removesuffix(SUFFIX_PLACE),
                row.name("cell", CELLS),
                row.groups(),
                row.cost(),
                row.marks("before"),
                row.marks("marks"),
                row.text("reason"),
            )


def _joined(*parts: str) -> str:
    return "+".join(filter(None, parts))


@cache
def prefixes() -> list[Prefix]:
    plain = list(_proclitics())
    return plain + [
        prefix._replace(
            segments=_joined(letter, prefix.segments),
            tags=_joined("CONJ", prefix.tags),
            msa=msa + prefix.msa,
            cost=prefix.cost + cost,
            marks=0,  # The conjunction stands between this word and the one before.
        )
        for letter, (msa, cost) in _CONJUNCTIONS.items()
        for prefix in plain
        if not prefix.wants_before
    ]


def _after(row: Row) -> str:
    return {"vowel": _VOWELS, "consonant": "^" + _VOWELS}.get(row.text("after"), row.text("after"))


def _enclitic(row: Row, form: str, pronoun: Row | None, role: str) -> Suffix:
    attached, _, detached = row.text("msa").removeprefix(SUFFIX_PLACE).partition(" ")
    on_noun, on_verb = (pronoun.text(use) if pronoun else "" for use in ("possessive", "object"))
    touches_stem = pronoun is not None and not row.text("after") and row.text("form")[0] == "{"
    return Suffix(
        form,
        row.text("tag"),
        tuple(row.names("hosts", KINDS)),
        _after(pronoun if pronoun and touches_stem else row),
        (attached.format_map({role: on_noun}), attached.format_map({role: on_verb})),
        detached and " " + detached.format_map({role: on_noun}),
        row.groups() & (pronoun.groups() if pronoun else ALL_GROUPS),
        row.cost() + (pronoun.cost() if pronoun else 0),
        MARKS["definite"] * (role == "possessive"),
        row.text("reason"),
        person=pronoun.text("person")[:1] if pronoun else "",
    )


def _enclitics() -> Iterator[Suffix]:
    pronouns = list(grammar_rows("pronouns"))
    for row in grammar_rows("enclitics"):
        for template in row.variants("form"):
            role = next((role for role in _ROLES if f"{{{role}}}" in template), "")
            if not role:
                yield _enclitic(row, template, None, role)
            for pronoun in pronouns:
                if role in pronoun.names("roles", _ROLES):
                    for spelling in pronoun.variants("form"):
                        yield _enclitic(row, template.format_map({role: spelling}), pronoun, role)


def _with_sh(suffix: Suffix, spelling: str, cost: float) -> Suffix:
    return suffix._replace(
        segments=_joined(suffix.segments, spelling),
        tags=_joined(suffix.tags, "NEG_PART"),
        cost=suffix.cost + cost,
        marks=0,
        has_sh=True,
        may_ask=spelling == "شي",
    )


@cache
def suffixes() -> list[Suffix]:
    plain = [Suffix(), *(suffix for suffix in _enclitics() if suffix.groups)]
    negated = [_with_sh(each, *sh) for sh in _NEGATIVES.items() for each in plain]
    return [*plain, *negated, _with_sh(Suffix(), "يش", 1.6)]


def prefix_fits_stem(prefix: Prefix, kind: str, person: str) -> bool:
    return kind in prefix.hosts and person in prefix.persons


def suffix_fits_stem(suffix: Suffix, kind: str, takes_suffix: str, person: str) -> bool:
    # Nobody says "I saw me", so شفتني is "you saw me". But خدلك, "take for yourself", is usual.
    is_reflexive = suffix.person in ("1", "2") and suffix.person == person[:1]
    if is_reflexive and (kind == "perfect" or "PREP" not in suffix.tags):
        return False
    if not suffix.segments:
        return takes_suffix != "always"
    if suffix.tags == "NEG_PART":
        return takes_suffix != "never" or kind == "pseudoverb"
    return kind in suffix.hosts and takes_suffix != "never"


def prefix_fits_suffix(prefix: Prefix, suffix: Suffix) -> bool:
    if prefix.cell.startswith("definite"):
        return not suffix.segments
    if prefix.sh == "asks":
        return suffix.may_ask
    return prefix.sh == "either" or bool(prefix.sh) == suffix.has_sh
