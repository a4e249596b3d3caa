"""MSA senses for an entry that has none: from a cognate, or across its English gloss."""

import re
from collections import Counter
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from dial2msa.lexicon.change import skeleton
from dial2msa.lexicon.entries import Entry, form_keys, gloss_keys, same_pos

MAX_BRIDGED_SENSES = 2
_EMPTY_WORDS = re.compile(r"\b(?:an?|the|to|be|of|in|on|at|for|with|or|and|sb|sth|it|is|that)\b")


def _headword(entry: Entry) -> str:
    return "".join(form_keys(entry.dialect)[:1])


def _gloss_words(entry: Entry) -> set[str]:
    return set(re.findall(r"\w+", _EMPTY_WORDS.sub("", entry.gloss.lower())))


def _lent(entry: Entry, lender: Entry, how: str) -> Entry:
    return entry._replace(msa=lender.msa, origin=f"{entry.origin}, {how}".removeprefix(", "))


class Cognates:
    """The words of a related dialect, by their consonants."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: dict[str, list[Entry]] = {}
        for entry in entries:
            if entry.msa and not entry.msa_lemma:  # An inflected form is no citation.
                self._entries.setdefault(skeleton(_headword(entry)), []).append(entry)

    def senses(self, entry: Entry) -> list[Entry]:
        """A cognate's gloss must share a word with the entry's; with no gloss, its spelling."""
        word, meaning = _headword(entry), _gloss_words(entry)

        def is_cognate(other: Entry) -> bool:
            distance = OSA.distance(word, _headword(other))
            alike = distance <= 2 and meaning & _gloss_words(other) if other.gloss else not distance
            return bool(alike) and same_pos(entry, other)

        found = filter(is_cognate, self._entries.get(skeleton(word), ()))
        return [_lent(entry, other, f"cognate {other.dialect}") for other in found]


class Bridge:
    """MSA words by their English glosses."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: dict[str, list[Entry]] = {}
        for entry in entries:
            for gloss in gloss_keys(entry.gloss) if entry.msa and not entry.msa_lemma else ():
                self._entries.setdefault(gloss, []).append(entry)

    def senses(self, entry: Entry) -> list[Entry]:
        """The MSA words that most entries with these glosses have. Early glosses weigh more."""
        votes: Counter[str] = Counter()
        lenders: dict[str, tuple[Entry, str]] = {}
        for rank, gloss in enumerate(gloss_keys(entry.gloss), 1):
            for other in self._entries.get(gloss, ()):
                if same_pos(entry, other) and (keys := form_keys(other.msa)):
                    sense = keys[-1 if other.pos == "verb" else 0]
                    votes[sense] += 60 // rank // len(gloss_keys(other.gloss))
                    lenders.setdefault(sense, (other, f"bridge {gloss}"))
        best = votes.most_common(MAX_BRIDGED_SENSES)
        return [_lent(entry, *lenders[sense]) for sense, count in best if 2 * count > best[0][1]]
