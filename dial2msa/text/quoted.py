"""Text that is cited and not said: scripture, code and placeholders."""

import re
from collections.abc import Iterator

from dial2msa.text.letters import QURANIC_MARKS
from dial2msa.text.normalize import normalize

_ORNATE = "\ufd3e\ufd3f"  # People type these brackets in either order.
_VERSE_END = "\u06dd"
# Each starts with a fixed character and stops at the next such, so the search is quick and linear.
_ENCLOSED = re.compile(
    rf"\ufd3f[^{_ORNATE}\n]*+[{_ORNATE}]?|\ufd3e[^{_ORNATE}\n]*+\ufd3f"
    r"|`(?<!``)`*+[^`\n]++`++"
    r"|\{[{%][^{}\n]*+\}|\{[^{}\s]++\}|\$\{[^{}\n]*+\}|\$(?<!\w\$)\w++"
    r"|%\(\w++\)|%(?<!\w%)\w++%|<\w++>|\[\[\w++\]\]"
)
_PAIRS = ('""', "\xab\xbb", "\u201c\u201d", "()", "{}", "[]")
_QUOTATION = re.compile("|".join(rf"\{a}[^\{a}\{b}\n]++\{b}" for a, b in map(tuple, _PAIRS)))
_QURANIC = re.compile(f"[{QURANIC_MARKS}]")
# What introduces a verse or a hadith, normalised.
_INTRODUCTION = re.compile(
    r"(?:(?:الله|قال|قوله|يقول|ربنا|سبحانه|تبارك) و? ?تعالي|عز و ?جل|عليه و ?سلم|\ufdfa"
    r"|(?:قال|يقول) (?:الله|رسول الله|النبي|الرسول))\W*$"
)
_INTRODUCTION_CHARACTERS = 40
_CLAUSE = re.compile(r'[^\n.:!?()"\xab\xbb\u060c\u061f]+')
_PAUSE_MARK = re.compile(f" [\u06d6-\u06dc]+ |{_VERSE_END}")


def _scripture(text: str) -> Iterator[tuple[int, int]]:
    """Quotations with Quranic marks or a pious introduction, and clauses with a reciter's signs."""
    quotations = list(_QUOTATION.finditer(text))
    starts = (quotation.start() for quotation in quotations)
    leads = (text[max(at - _INTRODUCTION_CHARACTERS, 0) : at].rpartition("\n")[2] for at in starts)
    for quotation, lead in zip(quotations, normalize("\n".join(leads)).split("\n"), strict=False):
        if _QURANIC.search(quotation[0]) or _INTRODUCTION.search(lead):
            yield quotation.span()
    if any(chr(sign) in text for sign in range(0x06D6, ord(_VERSE_END) + 1)):
        yield from (each.span() for each in _CLAUSE.finditer(text) if _PAUSE_MARK.search(each[0]))


def quoted_spans(text: str) -> list[tuple[int, int]]:
    return [*(match.span() for match in _ENCLOSED.finditer(text)), *_scripture(text)]
