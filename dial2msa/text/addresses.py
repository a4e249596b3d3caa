"""Links, e-mail addresses, mentions and telephone numbers: what leads to a person."""

import re
from collections.abc import Callable

ADDRESS = re.compile(
    r"(?P<URL>(?i:https?://|www\.|(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,4}[a-z]{2,6}/)\S+)"
    r"|(?P<EMAIL>(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+)"
    r"|(?P<USER>@\w+)"
)
_TELEPHONE = re.compile(r"[+(]{0,2}\d(?:[ ().-]{0,2}\d){6,}")


def masked(text: str) -> str:
    """With [URL], [EMAIL], [USER] and [NUMBER] in their place. A number has 7 digits or more."""
    return _TELEPHONE.sub("[NUMBER]", ADDRESS.sub(lambda found: f"[{found.lastgroup}]", text))


def around_addresses(change: Callable[[str], str], text: str) -> str:
    """The text changed, but for its links, addresses and mentions."""
    pieces, start = [], 0
    for found in ADDRESS.finditer(text):
        pieces += [change(text[start : found.start()]), found[0]]
        start = found.end()
    return "".join([*pieces, change(text[start:])])
