"""Letters for the sounds that MSA lacks. Models fold them, but a dictionary must not."""

import re
import unicodedata

from dial2msa.text.normalize import plain

# p, ch, zh, v (two ways) and g (four ways).
_LETTERS = "\u067e\u0686\u0698\u06a4\u06a5\u06a8\u06af\u06ad\u0763"
_FORMS = {
    code: letter
    for code in range(0xFB50, 0xFC00)
    if (letter := unicodedata.normalize("NFKC", chr(code))) in _LETTERS
}
_RUN = re.compile(rf"([{_LETTERS}])(?:\1\1+)?")


def regional_letters(text: str) -> str:
    return "".join(_RUN.findall(text.translate(_FORMS)))


def plain_regional(text: str) -> str:
    """`plain`, but ڤال stays ڤال."""
    pieces = _RUN.split(text.translate(_FORMS))
    pieces[::2] = map(plain, pieces[::2])
    return "".join(pieces)
