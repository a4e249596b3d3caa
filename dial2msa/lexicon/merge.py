"""Merging sub-dictionaries by precedence, after Maamouri et al. (2006), section 7.2."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import NamedTuple

from dial2msa.lexicon.borrow import Bridge, Cognates
from dial2msa.lexicon.change import with_change
from dial2msa.lexicon.entries import REJECTED, Entry, form_keys, gloss_keys, same_pos
from dial2msa.lexicon.marks import Marks, word_key
from dial2msa.text.varieties import group_of

_GIVEN, _COGNATE, _BRIDGED, _UNTRANSLATED = range(4)


class Conflict(NamedTuple):
    """A sense, or a cell of the user's own, that gave way to a source of higher precedence."""

    dialect: str
    variety: str | None
    pos: str
    kept: str
    kept_origin: str
    rejected: str
    rejected_origin: str


class Merged(NamedTuple):
    entries: list[Entry]  # One that no source could translate keeps its gloss and an empty `msa`.
    conflicts: list[Conflict]


class _Offer(NamedTuple):
    evidence: int
    source: int
    entry: Entry


def merge_lexicons(
    lexicons: Sequence[Sequence[Entry]],
    cognates: Iterable[Entry] = (),
    glossary: Iterable[Entry] = (),
) -> Merged:
    """For each word, the senses of the first lexicon that translates it.

    An entry with only an English gloss takes the MSA of its cognate in `cognates`, a lexicon of
    a related dialect; failing that, of the same gloss in any lexicon given, or in `glossary`.
    """
    related = list(cognates)
    by_sound = Cognates(related)
    rows = [entry for each in lexicons for entry in each]
    marks = Marks(filter(Entry.is_marked, rows))
    by_gloss = Bridge([*filterfalse(marks.rejects, rows), *related, *glossary])
    offers: dict[str, list[_Offer]] = {}
    for source, lexicon in enumerate(lexicons):
        for entry in lexicon:
            evidence, senses = _translated(entry, by_sound, by_gloss)
            of_word = offers.setdefault(word_key(entry), [])
            of_word.extend(_Offer(evidence, source, each) for each in senses)
    merged = Merged([], [])
    for of_word in offers.values():
        kept: list[_Offer] = []
        rejected: list[_Offer] = []  # They stay, to be rejected next time too, but bar no other.
        conflicts: list[Conflict] = []
        for offer in sorted(of_word, key=lambda offer: offer[:2]):
            entry = offer.entry
            if mark := marks.of(entry):
                conflicts += _overruled(entry, mark)
                entry = entry._replace(status=mark.status)
            among = rejected if entry.status == REJECTED else kept
            conflicts += _admit(offer._replace(entry=entry), among)
        merged.conflicts.extend(dict.fromkeys(conflicts))
        merged.entries.extend(with_change(offer.entry) for offer in kept + rejected)
    return merged


def _overruled(entry: Entry, mark: Entry) -> list[Conflict]:
    if entry.status in ("", mark.status):
        return []
    kept, lost = (f"{each.msa}: {each.status}" for each in (mark, entry))
    return [
        Conflict(entry.dialect, entry.variety, entry.pos, kept, mark.origin, lost, entry.origin)
    ]


def _translated(entry: Entry, cognates: Cognates, bridge: Bridge) -> tuple[int, list[Entry]]:
    if entry.msa:
        return _GIVEN, [entry]
    if entry.is_marked():  # The verdict is on the gloss, and not on a guess from it.
        return _UNTRANSLATED, [entry]
    if senses := cognates.senses(entry):
        return _COGNATE, senses
    if senses := bridge.senses(entry):
        return _BRIDGED, senses
    return _UNTRANSLATED, [entry]


def _is_same_word(one: Entry, other: Entry) -> bool:
    """Tunisian and Moroccan words are apart, but each meets those of Maghrebi as a whole."""
    a, b = one.variety, other.variety
    return same_pos(one, other) and (not (a and b) or a in (b, group_of(b)) or b == group_of(a))


def _agrees(old: Entry, new: Entry) -> bool:
    if not new.msa:
        return old.gloss in ("", new.gloss)
    return not set(form_keys(new.msa)).isdisjoint(form_keys(old.msa))


def _says_no_more(old: _Offer, new: _Offer) -> bool:
    """Whether one row can stand for both. Rows that one source tells apart stay apart."""
    if (old.source, old.evidence, new.evidence) == (new.source, _GIVEN, _GIVEN):
        return old.entry == new.entry
    sides = zip(old.entry[:2], new.entry[:2], strict=True)
    has_forms = all(set(form_keys(later)) <= set(form_keys(first)) for first, later in sides)
    is_as_wide = old.entry.variety == new.entry.variety or not new.entry.msa
    if new.entry.is_marked() and not Marks([old.entry]).of(new.entry):
        return False
    return has_forms and is_as_wide and _agrees(old.entry, new.entry)


def _completed(old: Entry, new: Entry) -> Entry:
    known = set(gloss_keys(old.gloss))
    glosses = [part.strip() for part in new.gloss.split(";") if set(gloss_keys(part)) - known]
    notes = dict(old.notes)
    notes |= {title: cell for title, cell in new.notes if not notes.get(title, "").strip()}
    shown = old if old.example else new
    return old._replace(
        pos=old.pos or new.pos,
        lemma=old.lemma or new.lemma,
        msa_lemma=old.msa_lemma or ("" if old.pos else new.msa_lemma),
        status=old.status or new.status,
        gloss="; ".join(filter(None, [old.gloss, *glosses])),
        example=shown.example,
        example_msa=shown.example_msa,
        notes=tuple(notes.items()),
    )


def _own_cells(entry: Entry) -> dict[str, str]:
    return dict(entry.notes) | {"status": entry.status}


def _admit(offer: _Offer, kept: list[_Offer]) -> list[Conflict]:
    """Add a sense to `kept`, or complete its like there, unless another source has the word."""
    entry = offer.entry
    word = entry.dialect, entry.variety, entry.pos
    rivals = {at: other for at, other in enumerate(kept) if _is_same_word(other.entry, entry)}
    for at, other in rivals.items():
        if _says_no_more(other, offer):
            kept[at] = other._replace(entry=_completed(other.entry, entry))
            notes, origin = _own_cells(kept[at].entry), other.entry.origin
            return [
                Conflict(
                    *word, f"{title}: {notes[title]}", origin, f"{title}: {cell}", entry.origin
                )
                for title, cell in _own_cells(entry).items()
                if cell.strip() and cell != notes[title]
            ]
    winners = [other.entry for other in rivals.values() if other.source != offer.source]
    is_sure = entry.is_marked() or not entry.msa
    if is_sure or not winners or any(_agrees(winner, entry) for winner in winners):
        kept.append(offer)
        return []
    won = " | ".join(winner.msa for winner in winners)
    return [Conflict(*word, won, winners[0].origin, entry.msa, entry.origin)]
