"""The regular rewrites that turn a dialect's words into their MSA relatives."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from dial2msa.lexicon.change import TRANSLATION, kind_of_change
from dial2msa.lexicon.entries import Entry, by_headword, key_of
from dial2msa.text.buckwalter import from_buckwalter

LETTERS, PREFIX, SUFFIX, CIRCUMFIX = "letters", "prefix", "suffix", "circumfix"
# In Buckwalter. A stem is found across these changes, and each is then a rewrite of its own.
_ALIKE = map(from_buckwalter, ("tv", "d*zDZ", "kqj", "y}", "sS"))
_CLASSES = str.maketrans({letter: group[0] for group in _ALIKE for letter in group})
_SHORTEST_STEM = 2
_EXAMPLES = 3


class Rewrite(NamedTuple):
    kind: str
    dialect: str  # A circumfix has … in the place of the stem.
    msa: str


class Pattern(NamedTuple):
    variety: str | None
    rewrite: Rewrite
    words: int  # Different words that show it.
    uses: int  # The sum of their counts.
    examples: list[tuple[str, str]]

    def to_json(self) -> dict[str, Any]:
        fields = self._asdict()
        return fields.pop("rewrite")._asdict() | fields


def rewrites(dialect: str, msa: str) -> list[Rewrite]:
    """What differs before, inside and after the longest stem that two normalised words share."""
    matcher = SequenceMatcher(None, dialect.translate(_CLASSES), msa.translate(_CLASSES), False)
    i, j, size = matcher.find_longest_match()
    if size < _SHORTEST_STEM:
        return []
    inside = zip(dialect[i : i + size], msa[j : j + size], strict=True)
    found = [Rewrite(LETTERS, old, new) for old, new in inside if old != new]
    # If the outer letters agree, the change is inside the word: راجل has one letter more than رجل.
    before, after = (dialect[:i], msa[:j]), (dialect[i + size :], msa[j + size :])
    start, end = Prefix.similarity(*before), Postfix.similarity(*after)
    front = Rewrite(LETTERS if start else PREFIX, *(text[start:] for text in before))
    back = Rewrite(LETTERS if end else SUFFIX, *(text[: len(text) - end] for text in after))
    if front.kind == PREFIX and " " in front.msa and back[:2] == (SUFFIX, "ش"):
        return [*found, Rewrite(CIRCUMFIX, f"{front.dialect}…ش", f"{front.msa}…{back.msa}")]
    return found + [edge for edge in (front, back) if edge.dialect != edge.msa]


def find_patterns(entries: Iterable[Entry], top: int = 15) -> list[Pattern]:
    """For each variety, the rewrites that most words show in their first sense."""
    shown: dict[tuple[str | None, Rewrite], list[Entry]] = {}
    for first, *_ in by_headword(entry for entry in entries if entry.msa).values():
        at = -1 if first.pos == "verb" else 0
        dialect, msa = (side.split("/")[at] for side in first[:2])
        if kind_of_change(dialect, msa) != TRANSLATION:
            for rewrite in dict.fromkeys(rewrites(key_of(dialect), key_of(msa))):
                pair = first._replace(dialect=dialect, msa=msa)
                shown.setdefault((first.variety, rewrite), []).append(pair)
    patterns: dict[str, list[Pattern]] = {}
    for (variety, rewrite), words in sorted(shown.items(), key=lambda item: -len(item[1])):
        words.sort(key=lambda entry: -(entry.count or 0))
        uses, examples = sum(e.count or 1 for e in words), [e[:2] for e in words[:_EXAMPLES]]
        pattern = Pattern(variety, rewrite, len(words), uses, examples)
        patterns.setdefault(variety or "", []).append(pattern)
    return [pattern for variety in sorted(patterns) for pattern in patterns[variety][:top]]
