"""A last look at each sense as it is spelled: is it MSA, and is it inflected as the word is?"""

import re
from collections.abc import Sequence

from dial2msa.grammar import tags as t
from dial2msa.lexicon.entries import Entry, by_headword, key_of
from dial2msa.lexicon.expected import Expected
from dial2msa.lexicon.msa_tags import MsaTags

_LIKELY_COST = 0.5  # Above the cheapest rendering, for another to be about as likely.
_LEAST_UNKNOWN_COUNT = 3
_LEAST_SECOND_PROBABILITY, _AMPLE_COUNT = 0.25, 5
_FUTURE_MARKER = re.compile("^[هح]ا?")


class Vetter:
    def __init__(self, entries: Sequence[Entry], expected: Expected) -> None:
        self._entries, self._expected = entries, expected
        keys = {key_of(entry.dialect) for entry in entries}
        renderings = (each for key in keys for each in (key, *expected.get(key, ())))
        self._tags = MsaTags([*(entry.msa for entry in entries), *renderings])

    def _is_standard(self, msa: str) -> bool:
        words = map(self._tags.of_word, msa.split())
        return all(any(tag.is_exact for tag in tags) for tags in words)

    def _inflects_like(self, msa: str, renderings: Sequence[str]) -> bool:
        """As one of the renderings does, so far as the tagger can tell."""
        own = self._tags.of_head(msa)
        others = [tag for each in renderings for tag in self._tags.of_head(each)]
        return not (own and others) or any(a.inflects_like(b) for a in own for b in others)

    def _loses_future(self, key: str, msa: str) -> bool:
        """هيفرق is not يفرق, though translators often write so."""
        rest, tags = _FUTURE_MARKER.sub("", key), self._tags.of_word(msa.split()[0])
        is_present = any(tag.form & t.IMPERFECT and not tag.form & t.SA for tag in tags)
        is_rest = (rest[:1] == msa[0] and msa[0] in "يتن") or rest == key_of(msa)[1:]
        return rest != key and is_present and is_rest

    def _is_sound(self, entry: Entry, is_first: bool, is_generated: bool) -> bool:
        key, sense = key_of(entry.dialect), key_of(entry.msa)
        count, costs = entry.count or 0, self._expected.get(key, {})
        if key == sense:
            return True
        is_attested = is_first and count >= _LEAST_UNKNOWN_COUNT
        if not (is_generated or is_attested or self._is_standard(entry.msa)):
            return False
        if self._loses_future(key, entry.msa):
            return False
        likely = [each for each in costs if costs[each] < min(costs.values()) + _LIKELY_COST]
        is_usual = is_first or (entry.probability or 0) >= _LEAST_SECOND_PROBABILITY
        if sense in likely:
            return is_usual or count > 1
        if sense in costs:
            return count > 1 or (is_first and self._inflects_like(entry.msa, likely))
        is_settled = is_usual or count >= _AMPLE_COUNT
        return is_settled and self._inflects_like(entry.msa, [key, *costs])

    def sound_senses(self, generated: set[Entry]) -> list[Entry]:
        """The analyser spells the senses in `generated` just so, and the tagger need not."""
        return [
            entry
            for senses in by_headword(self._entries).values()
            for rank, entry in enumerate(senses)
            if self._is_sound(entry, not rank, entry in generated)
        ]
