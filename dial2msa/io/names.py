"""Names that must differ, as the keys of an object or the files of a folder do."""

from collections import Counter
from collections.abc import Sequence


def distinct_names(names: Sequence[str]) -> list[str]:
    """Number the repeats: a, b, a becomes a, b, a-2."""
    seen: Counter[str] = Counter()
    for name in names:
        candidate = name
        while candidate in seen:
            seen[name] += 1
            candidate = f"{name}-{seen[name]}"
        seen[candidate] = 1
    return list(seen)
