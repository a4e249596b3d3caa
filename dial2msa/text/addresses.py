"""Links, e-mail addresses, mentions and telephone numbers: what leads to a person."""

import re
from collections.abc import Callable, Iterable

LINK = r"(?i:https?://|www\.)\S+"
_MAILBOX, _MENTION = r"(?<![\w.+-])[\w.+-]++@", r"@\w+"

ADDRESS = re.compile(
    rf"(?P<URL>{LINK}|(?i:(?<![\w.-])(?:[a-z\d-]{{1,63}}\.){{1,4}}[a-z]{{2,6}}/)\S+)"
    rf"|(?P<EMAIL>{_MAILBOX}[\w-]++(?:\.[\w-]++)+)|(?P<USER>{_MENTION})"
)
_TELEPHONE = re.compile(r"[+(]{0,2}\d(?:[ ().-]{0,2}\d){6,}")
# Nobody reads a model's training text, so there anything in doubt goes too.
_PRIVATE = re.compile(
    rf"(?i){LINK}|(?:{_MAILBOX}|(?<![\w.+-])@)[\w.-]+|{_MENTION}"
    r"|(?<![a-z\d.-])[a-z\d.-]++(?<=[a-z]{2})/\S*"
    # One or two digits beside a Latin letter are letters of Arabizi.
    r"|(\d{3,}|(?<![a-z\d])\d++(?![a-z]))"
)
_MAY_BE_PRIVATE = re.compile(r"[@/\d]|[wW]\.")


def masked(text: str) -> str:
    """For people: with [URL], [EMAIL], [USER], and [NUMBER] for 7 digits or more."""
    return _TELEPHONE.sub("[NUMBER]", ADDRESS.sub(lambda found: f"[{found.lastgroup}]", text))


def mask(text: str) -> str:
    """For models: any number becomes 0, and the rest @. Stored models depend on these signs."""
    if not _MAY_BE_PRIVATE.search(text):
        return text
    return _PRIVATE.sub(lambda found: "0" if found[1] else "@", text)


def mask_lines(lines: Iterable[str]) -> list[str]:
    return list(map(mask, lines))


def around_addresses(change: Callable[[str], str], text: str) -> str:
    """The text changed, but for its links, addresses and mentions."""
    pieces, start = [], 0
    for found in ADDRESS.finditer(text):
        pieces += [change(text[start : found.start()]), found[0]]
        start = found.end()
    return "".join([*pieces, change(text[start:])])
