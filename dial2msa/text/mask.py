"""Taking out of a text what could identify a person: links, mentions, addresses and numbers."""

import re
from collections.abc import Iterable

_PRIVATE = re.compile(
    r"(?i)(?:https?://|www\.)\S+"
    r"|(?<![\w.+-])[\w.+-]*+@[\w.-]+|@\w+"
    r"|(?<![a-z\d.-])[a-z\d.-]++(?<=[a-z]{2})/\S*"
    # One or two digits beside a Latin letter are letters of Arabizi.
    r"|(\d{3,}|(?<![a-z\d])\d++(?![a-z]))"
)
_MAY_BE_PRIVATE = re.compile(r"[@/\d]|[wW]\.")


def mask(text: str) -> str:
    """A number becomes 0, and the rest @."""
    if not _MAY_BE_PRIVATE.search(text):
        return text
    return _PRIVATE.sub(lambda found: "0" if found[1] else "@", text)


def mask_lines(lines: Iterable[str]) -> list[str]:
    return list(map(mask, lines))
