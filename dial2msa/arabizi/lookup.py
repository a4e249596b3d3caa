"""Looking up a word that is typed in Latin letters, which may be English, Buckwalter or Arabizi."""

from collections.abc import Callable

from dial2msa.arabizi.reader import ArabiziReader
from dial2msa.lexicon.lookup import Match

_LISTED = ("exact", "spelling")


def with_arabizi(
    reader: ArabiziReader, look_up: Callable[[str], list[Match]], word: str, limit: int
) -> list[Match]:
    """An English gloss wins. Then come the likely spellings, unless Buckwalter fits better."""
    found = look_up(word)
    if any(match.side == "gloss" for match in found):
        return found
    if not (read := reader.read([word], is_presumed=True).get(0)):
        return found
    others = read.choices[0].others if len(read.choices) == 1 else ()
    best, *rest = (look_up(text) for text in (read.text, *(arabic for arabic, _ in others)))
    spelled = [match for matches in (best, *rest) for match in matches if match.kind != "near"]
    as_buckwalter = [match for match in found if match.kind in _LISTED]
    is_surely_arabizi = bool(reader.find([word]))
    ranked = [*spelled, *as_buckwalter] if is_surely_arabizi else [*as_buckwalter, *spelled]
    firsts: dict[object, Match] = {}
    for match in ranked or found or best:
        firsts.setdefault(match.entry, match)
    return list(firsts.values())[:limit]
