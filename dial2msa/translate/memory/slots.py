"""Fitting a stored translation to a sentence that differs in its links, numbers or punctuation.

Where the fit is not certain there is none, since the model then does better than a wrong number.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import xxhash

from dial2msa.text.addresses import ADDRESS
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import split_words

_TOKEN = re.compile(
    rf"{ADDRESS.pattern}|(?P<TAG>#\w+)|(?P<NUMBER>\d+(?:[-.,:/ \u066b\u066c]\d+)*)"
    r"|(?P<WORD>[^\W\d]+)|[^\s\u200b-\u200f\u202a-\u202e\ufeff]"
)
_ADDRESSES = ("URL", "EMAIL", "USER")
_MARKS = str.maketrans("،؛؟\u066b\u066c", ",;?.,")
_QUESTION_WORD = "هل"
_PRIVATE_DIGITS = 5


class Token(NamedTuple):
    kind: str | None  # None for punctuation and emoji, which have no other value.
    value: str  # The same for ٣ and 3.
    typed: str


class Sentence(NamedTuple):
    letters: str  # Normalised, and with no spaces: people write ما بعرف and مابعرف.
    gaps: dict[int, str]  # What stands after so many of them.


def read_sentence(text: str) -> Sentence:
    words, gaps = split_words(text)
    normal = normalize(" ".join(words)).split(" ") if words else []
    places = accumulate(map(len, normal), initial=0)
    return Sentence("".join(normal), dict(zip(places, gaps, strict=False)))


def _token(found: re.Match[str]) -> Token:
    kind, typed = "ADDRESS" if found.lastgroup in _ADDRESSES else found.lastgroup, found[0]
    value = "".join(str(int(each)) if each.isdecimal() else each for each in typed)
    return Token(kind, value.translate(_MARKS), typed)


def _tokens(gap: str) -> list[Token]:
    return list(map(_token, _TOKEN.finditer(gap)))


def _slots(gap: str) -> list[Token]:
    return [token for token in _tokens(gap) if token.kind]


def _stand_in(token: Token) -> str:
    """Four digits of a hash: enough to know a link or a long number again, and not to find it."""
    digits = f"{xxhash.xxh32_intdigest(token.value.encode(errors='replace')) % 10_000:04}"
    if token.kind == "ADDRESS":
        return f"@{digits}"
    is_private = token.kind == "NUMBER" and sum(map(str.isdigit, token.value)) >= _PRIVATE_DIGITS
    return digits if is_private else token.typed


def _replaced(text: str, changes: dict[str, str]) -> str:
    """`changes` go by value, and only between the Arabic words."""
    words, gaps = split_words(text)
    gaps = [_TOKEN.sub(lambda x: changes.get(_token(x).value, x[0]), gap) for gap in gaps]
    return "".join(gap + word for gap, word in zip(gaps, [*words, ""], strict=True))


def _all_slots(text: str) -> list[Token]:
    return [slot for gap in split_words(text)[1] for slot in _slots(gap)]


def anonymous(source: str, target: str) -> tuple[str, str]:
    """The pair as a model keeps it. `fit` puts back what stand-ins replace."""
    slots = _all_slots(source)
    changes = {slot.value: new for slot in slots if (new := _stand_in(slot)) != slot.typed}
    return _replaced(source, changes), _replaced(target, changes)


def _is_same(old: Token, new: Token) -> bool:
    return old.value in (new.value, _stand_in(new))


def _paired(old: str, new: str) -> Iterator[tuple[Token, Token]] | None:
    """The slots of two gaps, if those differ in nothing else."""
    olds, news = _tokens(old), _tokens(new)
    if [each.kind or each.value for each in olds] != [each.kind or each.value for each in news]:
        return None
    return (pair for pair in zip(olds, news, strict=True) if pair[0].kind)


def _changes(pairs: list[tuple[Token, Token]], target: str) -> dict[str, str] | None:
    """What each slot of the translation becomes. None if a changed one is not there to change."""
    carried, changes = {slot.value for slot in _all_slots(target)}, dict[str, Token]()
    for old, new in pairs:
        if changes.setdefault(old.value, new).value != new.value:
            return None
        if old.value not in carried and not _is_same(old, new):
            return None
    return {value: new.typed for value, new in changes.items() if value != new.value}


def _may_swap_edge(old: str, new: str, edge: str, whole: str) -> bool:
    """Whether the translation's `edge` stands for the stored sentence's, and nothing else does."""
    olds, news = (
        [slot.value for slot in _slots(gap) if slot.kind != "ADDRESS"] for gap in (old, new)
    )
    in_edge, in_whole = Counter(x.value for x in _slots(edge)), [x.value for x in _all_slots(whole)]
    is_whole = all(in_whole.count(slot.value) == in_edge[slot.value] for slot in _slots(old))
    is_copied = not in_edge - Counter(slot.value for slot in _slots(old))
    # A number may have become a word, and a new one may need the words beside it to change.
    return (
        is_whole
        and is_copied
        and all(value in in_edge for value in olds)
        and (sum(map(str.isdecimal, olds)) == sum(map(str.isdecimal, news)))
    )


def fit(stored: Sentence, target: str, sentence: Sentence) -> str | None:
    """The stored sentence's translation, as one of the same letters should have it."""
    words, gaps = split_words(target)
    pairs: list[tuple[Token, Token]] = []
    edges = {}
    for place in stored.gaps.keys() | sentence.gaps.keys():
        old, new = stored.gaps.get(place, ""), sentence.gaps.get(place, "")
        found = _paired(old, new)
        alike = list(found or ())
        side = {0: 0, len(stored.letters): -1}.get(place)
        if found is not None and (side is None or _changes(alike, target) is not None):
            pairs += alike
            continue
        was_asked = "?" in old.translate(_MARKS) and "?" not in new.translate(_MARKS)
        if side is None or not words or (was_asked and _QUESTION_WORD in words):
            return None
        if not _may_swap_edge(old, new, gaps[side], target):
            return None
        edges[side] = new
    if (changes := _changes(pairs, target)) is None:
        return None
    for side in edges:
        target = target[: len(target) - len(gaps[side])] if side else target[len(gaps[side]) :]
    return (edges.get(0, "") + _replaced(target, changes) + edges.get(-1, "")).strip()
