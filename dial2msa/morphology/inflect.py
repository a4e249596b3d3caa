"""Inflecting lemmas on both sides: each dialect form beside its MSA paradigm."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from dial2msa.arrays.garbage import without_collection
from dial2msa.morphology import features, stems
from dial2msa.morphology.clitics import suffixes
from dial2msa.morphology.features import ANY_STEM, CELLS, MARKS
from dial2msa.morphology.lemmas import PARTS_OF_SPEECH, VERBAL_POS, Lemma, Use, lemmas_of, use_of
from dial2msa.morphology.paradigms import (
    PREPOSITIONS,
    THAT,
    Paradigm,
    alone,
    conjugate,
    decline,
    invariable,
)
from dial2msa.morphology.rows import grammar_rows
from dial2msa.text.normalize import fold

_CITED_CELL = dict.fromkeys(features.VERB_KINDS, CELLS["indicative"])
_CITED_CELL |= {"perfect": CELLS["perfect"], "command": CELLS["imperative"]}
_STEM_NAME = re.compile(r"{(\w+)}")
_PASSIVE = re.compile("ان.../|ا.ت./")  # As انقطع and امتد.
_BARE_VERB_COST = 0.5
_PREFIX_LIKE_COST, _PASSIVE_COST = 0.1, 1.3


class Slot(NamedTuple):
    """A place in a dialect paradigm."""

    kind: str
    person: str = ""
    suffix: str = ""  # Whether a clitic follows: "always", "never", or "" for either.
    ending: str = ""
    cost: float = 0.0


class Usage(NamedTuple):
    """What holds for all forms of one sense. The masks are of `features.MARKS`."""

    cost: float = 0.0
    marks: int = 0
    wants_before: int = 0
    wants_after: int = 0
    reason: str = ""
    from_lexicon: bool = True


class Form(NamedTuple):
    dialect: str  # Normalised; may be several words.
    msa: str  # In standard spelling; may be several words.
    groups: int
    rank: int
    slot: Slot
    paradigm: Paradigm
    usage: Usage
    lemma: Lemma


class _Inflection(NamedTuple):
    pos: str
    template: str
    groups: int
    slot: Slot


# An MSA word's paradigm, and its cells as written alone, by person.
_Target = dict[str, tuple[Paradigm, list[str]]]


@cache
def _inflections() -> list[_Inflection]:
    inflections = []
    for row in grammar_rows("inflections"):
        pos, kind = row.name("pos", PARTS_OF_SPEECH), row.name("kind", features.KINDS)
        person = row.name("person", features.PERSONS)
        suffix = row.name("suffix", ("", "always", "never"))
        for template in row.variants("form"):
            slot = Slot(kind, person, suffix, template.rpartition("}")[2][1:], row.cost())
            inflections.append(_Inflection(pos, template, row.groups(), slot))
    return inflections


@cache
def _pattern(
    pos: str, stem_names: tuple[str, ...], groups: int, use: Use | None, elision_cost: float
) -> tuple[str, list[_Inflection]]:
    """The inflections that a lemma has, and one template that spells them all."""
    fitting = [
        inflection
        for inflection in _inflections()
        if inflection.pos == pos
        and inflection.groups & groups
        and set(_STEM_NAME.findall(inflection.template)) <= set(stem_names)
    ]
    for at, each in enumerate(fitting):
        if elision_cost and each.slot.kind == "elided":
            fitting[at] = each._replace(slot=each.slot._replace(cost=each.slot.cost + elision_cost))
    if use:
        fitting = [
            each._replace(slot=each.slot._replace(suffix=use.suffix or each.slot.suffix))
            for each in fitting
            if each.slot.kind in (use.kinds or features.KINDS)
            and each.slot.person in (use.persons or features.PERSONS)
            and not (use.suffix and each.slot.suffix == "never")
        ]
    return "\n".join(f"{{before}}{each.template}{{after}}" for each in fitting), fitting


@cache
def _modals() -> frozenset[str]:
    return frozenset(row.text("msa") for row in grammar_rows("modals"))


def _dialect_stems(lemma: Lemma) -> tuple[str, stems.Stems, str] | None:
    """The words before the one that inflects, its stems, and the words after it."""
    if lemma.pos == "verb":
        verb = stems.parse_verb(lemma.dialect)
        return verb and (verb.before, stems.dialect_verb_stems(*verb[1:3]), verb.after)
    singular, _, plural = (part.strip() for part in lemma.dialect.partition("/"))
    if lemma.pos in ("noun", "adj"):
        head, space, rest = singular.partition(" ")
        found = stems.dialect_nominal_stems(head, plural.partition(" ")[0], lemma.pos == "adj")
        return "", found, space + rest
    rest, space, head = singular.rpartition(" ")
    return rest + space, stems.dialect_word_stems(head), ""


def _elision_cost(lemma: Lemma) -> float:
    """بتحسد is far likelier ب + تحسد than "I am envied", and بنحط than "I am put"."""
    stem = lemma.dialect.partition("/ي")[2]
    if len(stem) < 3 or stem[0] not in "تن" or not lemma.dialect.startswith(("ات", "ان", "ت")):
        return 0
    msa = lemma.msa.partition(" ")[0]
    is_passive = stem[0] == "ن" or msa not in stems.msa_verbs() or bool(_PASSIVE.match(msa))
    is_passive = is_passive or fold(msa).endswith(f"/ي{fold(stem[1:])}")
    return _PASSIVE_COST if is_passive else _PREFIX_LIKE_COST


def _spell(lemma: Lemma) -> list[tuple[str, _Inflection]]:
    parts = _dialect_stems(lemma)
    if not parts:
        return []
    template, inflections = _pattern(
        lemma.pos, tuple(parts[1]), lemma.groups, lemma.use, _elision_cost(lemma)
    )
    text = fold(template.format(before=parts[0], after=parts[2], **parts[1]))
    text = text.replace("ن=ن", "ن").replace("ت=ت", "ت").replace("=", "").replace("+", "")
    return list(zip(text.replace("اا", "ا").split("\n"), inflections, strict=False))


def _target(paradigms: dict[str, Paradigm]) -> _Target:
    return {person: (each, alone(each.cells).split("\n")) for person, each in paradigms.items()}


def _verb_senses(citation: str) -> Iterator[tuple[_Target, Usage]]:
    """A verb as cited, and also with أن if it is a modal, or without its preposition."""
    verb = stems.parse_verb(citation)
    if verb is None:
        return
    bare = verb._replace(after="")
    is_modal = verb.perfect in _modals() or verb.after == THAT
    usage = Usage(marks=MARKS["modal"], wants_after=MARKS["not_imperfect"]) if is_modal else Usage()
    if is_modal:
        with_that = conjugate(verb._replace(after=THAT))
        yield _target(with_that), usage._replace(wants_after=MARKS["imperfect"])
    yield _target(conjugate(bare if verb.after == THAT else verb)), usage
    if verb.after.strip() in PREPOSITIONS:
        yield _target(conjugate(bare)), usage._replace(cost=_BARE_VERB_COST)


def _senses(msa: str, pos: str) -> list[tuple[_Target, Usage]]:
    if pos in VERBAL_POS:
        return list(_verb_senses(msa))
    if pos in ("noun", "adj"):
        return [(_target(decline(msa, pos == "adj")), Usage())]
    return [(_target({"": invariable(msa)}), Usage())] if pos == "prep" else []


def _word(lemma: Lemma, usage: Usage) -> Form:
    dialect, msa = (text.partition("/")[0].strip() for text in lemma[:2])
    paradigm, slot = invariable(msa), Slot("word", suffix="never")
    spelled = alone(paradigm.cells).partition("\n")[0]
    return Form(fold(dialect), spelled, lemma.groups, lemma.rank, slot, paradigm, usage, lemma)


def _words(lemma: Lemma) -> list[Form]:
    """The forms of a lemma that does not inflect. MSA's أن needs a verb after it."""
    if lemma.msa in ("ب", "ل"):
        return []
    if not lemma.msa.endswith(THAT):
        return [_word(lemma, Usage(marks=MARKS["demonstrative"] * (lemma.pos == "dem")))]
    bare = lemma._replace(msa=lemma.msa.removesuffix(THAT))
    return [
        _word(lemma, Usage(marks=MARKS["modal"], wants_after=MARKS["imperfect"])),
        _word(bare, Usage(_BARE_VERB_COST, wants_after=MARKS["not_imperfect"])),
    ]


@cache
def _unlisted(usage: Usage, use: Use) -> Usage:
    return usage._replace(cost=usage.cost + use.cost, reason=use.reason, from_lexicon=False)


def inflector() -> Callable[[Lemma], list[Form]]:
    """`inflect` for one lemma at a time. Those with the same MSA share its paradigms."""
    senses_of, new = cache(_senses), tuple.__new__  # A NamedTuple's own constructor is slower.

    def forms_of(lemma: Lemma) -> list[Form]:
        senses = senses_of(lemma.msa, lemma.pos)
        spelled = _spell(lemma) if senses else []
        forms = [] if spelled or (senses and lemma.use) else _words(lemma)
        groups, rank = lemma.groups, lemma.rank
        if use := lemma.use:
            senses = [(target, _unlisted(usage, use)) for target, usage in senses]
            forms = [each._replace(usage=_unlisted(each.usage, use)) for each in forms]
        for target, usage in senses:
            for dialect, (_, _, usual, slot) in spelled:
                paradigm, cells = target[slot.person]
                msa = cells[_CITED_CELL.get(slot.kind, 0)]
                fields = dialect, msa, groups & usual, rank, slot, paradigm, usage, lemma
                forms.append(new(Form, fields))
        return forms

    return forms_of


@without_collection()
def inflect(lemmas: Iterable[Lemma]) -> list[Form]:
    """Every form of the lemmas, without clitics.

    Some are not words by themselves (سيارت, before a suffix); `is_free` tells.
    """
    return list(chain.from_iterable(map(inflector(), lemmas)))


def is_free(form: Form) -> bool:
    return form.slot.suffix != "always" and form.slot.kind != "elided" and bool(form.msa)


def _shared_forms() -> Iterator[Form]:
    for row in grammar_rows("shared_stems"):
        for form in inflect(
            each._replace(use=use_of(row)) for each in lemmas_of(row, row.groups())
        ):
            is_open_plural = ANY_STEM in form.dialect and form.slot.ending == "ين"
            if not (is_open_plural and form.slot.kind == "noun"):
                yield form


def _particles() -> Iterator[Form]:
    for row in grammar_rows("particles"):
        masks = row.marks("marks"), row.marks("before"), row.marks("after")
        usage = Usage(row.cost(), *masks, row.text("reason"))
        for spelling in row.variants("form"):
            yield _word(Lemma(spelling, row.text("msa"), "part", "", row.groups(), 0), usage)


@cache
def grammar_forms() -> list[Form]:
    """The forms that need no lexicon: particles, and stems that dialects share with MSA."""
    return [*_particles(), *_shared_forms()]


def msa_words(forms: Iterable[Form]) -> Iterable[str]:
    """Each MSA word that the tables can write whole, once, in standard spelling."""
    paradigms = dict.fromkeys(form.paradigm for form in chain(forms, grammar_forms()))
    text = alone("\n".join(paradigm.cells for paradigm in paradigms))
    particles = (word for row in grammar_rows("proclitics") for word in row.text("msa").split())
    datives = (word for suffix in suffixes() for word in suffix.detached.split())
    words = dict.fromkeys(chain(text.split(), particles, datives))
    return [word for word in words if word.isalpha()]
