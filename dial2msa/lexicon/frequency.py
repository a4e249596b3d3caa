"""How common a normalised word is in written Arabic, which includes some dialect."""

from functools import cache

from dial2msa.text.normalize import fold
from dial2msa.text.wordlist import word_list


@cache
def _values() -> dict[str, float]:
    words, values = word_list()
    keys = fold("\n".join(words)).split("\n")
    # The list runs from common to rare, so reversed, a word's commonest spelling is kept.
    return dict(zip(reversed(keys), reversed(values.tolist()), strict=True))


def zipf(key: str) -> float:
    """Log10 of the uses in a billion words, of an expression's rarest word; 0 if unlisted."""
    if " " not in key:
        return _values().get(key, 0.0)
    return min((_values().get(word, 0.0) for word in key.split()), default=0.0)
