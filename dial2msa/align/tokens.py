"""Text as typed, in the form that is aligned. Positions count what spaces separate."""

import re
from collections.abc import Iterable, Sequence

from dial2msa.arrays.vocabulary import EncodedText, encode
from dial2msa.text.addresses import ADDRESS
from dial2msa.text.letters import STANDARD_LETTERS
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import normalized_words

_IS_PLAIN = re.compile(f"[{STANDARD_LETTERS}]+").fullmatch


def _address_in(token: str) -> str | None:
    found = ADDRESS.search(token)
    return found and found[0]


def token_keys(tokens: Sequence[str]) -> list[str]:
    """What each token is compared by: its normalised word without attached marks, or itself."""
    # One call for all is several times faster, and is enough for a token of letters alone.
    normalized = normalize("\n".join(tokens)).split("\n") if tokens else []
    return [
        key if _IS_PLAIN(key) else "".join(normalized_words(token)) or _address_in(token) or token
        for token, key in zip(tokens, normalized, strict=True)
    ]


def encode_typed(sentences: Iterable[str]) -> EncodedText:
    """Number the keys of each sentence's tokens."""
    typed = encode(map(str.split, sentences))
    keys = encode([token_keys(typed.words)])
    values = keys.sentences.values[typed.sentences.values]
    return EncodedText(typed.sentences._replace(values=values), keys.words)
