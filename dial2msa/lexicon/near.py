"""Finding the words within a slip or two of a given one, in time that the list does not affect."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA

from dial2msa.lexicon.change import skeleton

_LONGEST = 40


def _probes(key: str) -> set[str]:
    """Two words that are one edit apart share one of these, as do two with the same consonants."""
    if len(key) > _LONGEST:
        return {key}
    shorter = {key[:at] + key[at + 1 :] for at in range(len(key))} if len(key) > 2 else set()
    return {key, "~" + skeleton(key), *shorter}


class NearIndex:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys: dict[str, list[str]] = {}
        for key in keys:
            for probe in _probes(key):
                self._keys.setdefault(probe, []).append(key)

    def find(self, key: str) -> list[tuple[float, str]]:
        """Each near word after its distance. Edits that keep the consonants count half."""
        consonants, most = skeleton(key), 1 if len(key) < 5 else 2
        found = []
        for other in {other for probe in _probes(key) for other in self._keys.get(probe, ())}:
            edits = OSA.distance(key, other)
            distance = edits / (2 if skeleton(other) == consonants else 1)
            if distance <= most and edits < len(key):
                found.append((distance, other))
        return sorted(found)
