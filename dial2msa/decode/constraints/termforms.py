"""The user's terms as forms of the morphology, to which its clitics can be joined."""

import re
from collections.abc import Iterator, Sequence

from dial2msa.decode.glossary import INFLECTED_POS, NAME_POS, Term
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.forms import entry_lemma
from dial2msa.morphology.features import CELL_COUNT, CELLS, SUFFIX_PLACE
from dial2msa.morphology.inflect import Form, Slot, Usage, inflector
from dial2msa.morphology.lemmas import VERBAL_POS, Lemma
from dial2msa.morphology.paradigms import Paradigm, alone, decline
from dial2msa.morphology.reader import Reading
from dial2msa.morphology.written import attach, write_msa
from dial2msa.text.letters import LETTERS, TATWEEL
from dial2msa.text.normalize import fold, plain

_ARTICLE = "ال"
_IS_ARABIC = re.compile(f"[{LETTERS}]")
_GLUED_TO_FOREIGN = re.compile("^(و?[بلكف])(?=[A-Za-z0-9])")
_FIRST = -1.0  # The cost of a form that is written just as the user typed it.


def _paradigm(*cells: str, takes_object: bool = False) -> Paradigm:
    return Paradigm("\n".join([*cells, *[""] * (CELL_COUNT - len(cells))]), takes_object)


def _is_feminine(msa: str) -> bool:
    return plain(msa).split(" ")[0].endswith(("ة", "ات"))


def _nominal_cells(msa: str, is_name: bool) -> tuple[str, str]:
    """With a place for a pronoun where one can be joined; and with the article."""
    if not _IS_ARABIC.match(msa) or not _IS_ARABIC.match(plain(msa)[-1:]):
        return msa, msa
    if is_name:
        return msa + SUFFIX_PLACE, msa if msa.startswith(_ARTICLE) else _ARTICLE + msa
    cells = decline(msa, False)["3ms"].cells.split("\n")
    is_cut = f"{SUFFIX_PLACE} ({_ARTICLE})" in cells[0]  # A pronoun may not part the user's words.
    return msa if is_cut else cells[CELLS["plain"]], cells[CELLS["definite"]]


def _as_written(dialect: str, msa: str, lemma: Lemma) -> Iterator[tuple[str, Slot, Paradigm]]:
    """An entry with no part of speech takes the clitics of a noun, or of the verb that it looks."""
    key, person = fold(plain(dialect)), "3fs" if _is_feminine(msa) else "3ms"
    if lemma.pos not in ("", NAME_POS, "noun"):
        # A form of an unknown kind takes only a conjunction, as a preposition does.
        kind = "preposition" if lemma.pos in (INFLECTED_POS, *VERBAL_POS) else "word"
        yield key, Slot(kind, "", "never", cost=_FIRST), _paradigm(msa)
        return
    if not lemma.pos and key[0] == plain(msa)[0] == "ي" and " " not in key + msa:
        cells = "", *[msa + SUFFIX_PLACE] * 3
        yield key, Slot("imperfect", "3ms", cost=_FIRST), _paradigm(*cells, takes_object=True)
        return
    is_name, slot = lemma.pos == NAME_POS, Slot("noun", person, cost=_FIRST)
    plain_cell, definite = _nominal_cells(msa, is_name)
    yield key, slot._replace(suffix="never"), _paradigm(msa, definite)
    if key.startswith(_ARTICLE):  # ل and ع take the article as part of their own spelling.
        yield key[len(_ARTICLE) :], slot._replace(suffix="never"), _paradigm("", msa)
        return
    bound = (
        key[:-1] + "ت"
        if plain(dialect).endswith("ة") or (key[-1] == "ه" and person == "3fs")
        else key
    )
    if msa.startswith(_ARTICLE) and " " not in msa:
        plain_cell = plain_cell.removeprefix(_ARTICLE)
    yield bound, slot._replace(suffix="always"), _paradigm(plain_cell, definite)
    first, space, rest = key.partition(" ")
    if space and not is_name and not rest.startswith(_ARTICLE):
        yield (
            f"{first} {_ARTICLE}{rest}",
            slot._replace(suffix="never"),
            _paradigm(definite, definite),
        )


def term_forms(terms: Sequence[Term]) -> Iterator[Form]:
    """Each term as written, and the inflections of those that have a part of speech."""
    inflect = inflector()
    for rank, term in enumerate(terms):
        lemma = Lemma(term.dialect, term.msa, term.pos, "", term.groups, rank)
        is_cited = term.is_cited()
        sides = (side.split("/") if is_cited else [side] for side in term[:2])
        for dialect, msa in zip(*sides, strict=False):
            if plain(dialect).strip() and msa.strip():
                for key, slot, paradigm in _as_written(dialect.strip(), msa.strip(), lemma):
                    yield Form(key, msa, term.groups, rank, slot, paradigm, Usage(), lemma)
        if is_cited and (cited := entry_lemma(Entry(term.dialect, term.msa, None, term.pos), rank)):
            yield from inflect(cited._replace(groups=term.groups))


def write_reading(reading: Reading) -> str:
    """The MSA of a form with its clitics; empty if it has none."""
    prefix, form, suffix = reading
    cells = form.paradigm.cells.split("\n")
    if form.slot.cost == _FIRST and not suffix.segments:  # Nothing of the user's text is rewritten.
        cell = cells[CELLS[prefix.cell]].removesuffix(
            SUFFIX_PLACE * (form.slot.kind == "imperfect")
        )
        msa = cell and attach(prefix.msa.replace("و ", "و"), cell)
    elif not (msa := write_msa(prefix, form.paradigm, suffix)) and form.slot.kind == "noun":
        definite = alone(cells[CELLS["definite"]])
        owned = f"{definite} الخاص{'ة' * _is_feminine(definite)} ب{suffix.attached[0]}"
        msa = attach(prefix.msa.replace("و ", "و"), owned) if suffix.segments and definite else ""
    return _GLUED_TO_FOREIGN.sub(rf"\1{TATWEEL}", msa) if prefix.segments not in ("", "و") else msa
