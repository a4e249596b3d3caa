"""Merging sub-dictionaries by precedence, after Maamouri et al. (2006), section 7.2."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dial2msa.lexicon.borrow import Bridge, Cognates
from dial2msa.lexicon.change import with_change
from dial2msa.lexicon.entries import Entry, form_keys, key_of, same_pos
from dial2msa.text.varieties import group_of

_GIVEN, _COGNATE, _BRIDGED, _UNTRANSLATED = range(4)
_COMPLETED = ("variety", "pos", "gloss", "example", "example_msa")


class Conflict(NamedTuple):
    """A sense that was left out, because a source of higher precedence has the word."""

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
    by_gloss = Bridge([*(entry for each in lexicons for entry in each), *related, *glossary])
    offers: dict[str, list[_Offer]] = {}
    for source, lexicon in enumerate(lexicons):
        for entry in lexicon:
            evidence, senses = _translated(entry, by_sound, by_gloss)
            word = "".join(form_keys(entry.dialect)[:1])
            offers.setdefault(word, []).extend(_Offer(evidence, source, each) for each in senses)
    merged = Merged([], [])
    for of_word in offers.values():
        kept: list[_Offer] = []
        lost: dict[tuple[str | None, str, str], Conflict] = {}
        for offer in sorted(of_word, key=lambda offer: offer[:2]):
            if conflict := _admit(offer, kept):
                lost.setdefault(
                    (conflict.variety, conflict.pos, key_of(conflict.rejected)), conflict
                )
        merged.conflicts.extend(lost.values())
        merged.entries.extend(with_change(offer.entry) for offer in kept)
    return merged


def _translated(entry: Entry, cognates: Cognates, bridge: Bridge) -> tuple[int, list[Entry]]:
    if entry.msa:
        return _GIVEN, [entry]
    if senses := cognates.senses(entry):
        return _COGNATE, senses
    if senses := bridge.senses(entry):
        return _BRIDGED, senses
    return _UNTRANSLATED, [entry]


def _is_same_word(one: Entry, other: Entry) -> bool:
    """Tunisian and Moroccan words are apart, but each meets those of Maghrebi as a whole."""
    a, b = one.variety, other.variety
    return same_pos(one, other) and (not (a and b) or a in (b, group_of(b)) or b == group_of(a))


def _admit(offer: _Offer, kept: list[_Offer]) -> Conflict | None:
    """Add a sense to `kept`, or complete its like there, unless another source has the word."""
    entry = offer.entry
    rivals = [at for at, other in enumerate(kept) if _is_same_word(other.entry, entry)]
    senses = set(form_keys(entry.msa))
    for at in rivals:
        old = kept[at].entry
        agrees = not senses.isdisjoint(form_keys(old.msa))
        if agrees or (not entry.msa and old.gloss in ("", entry.gloss)):
            blanks = {name: getattr(entry, name) for name in _COMPLETED if not getattr(old, name)}
            kept[at] = kept[at]._replace(entry=old._replace(**blanks))
            return None
    if not entry.msa or all(kept[at].source == offer.source for at in rivals):
        kept.append(offer)
        return None
    winners = [kept[at].entry for at in rivals]
    won = " | ".join(winner.msa for winner in winners)
    word = entry.dialect, entry.variety, entry.pos
    return Conflict(*word, won, winners[0].origin, entry.msa, entry.origin)
