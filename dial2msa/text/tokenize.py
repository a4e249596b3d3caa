"""Finding the Arabic words of a text, and the spans that must come through as typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from dial2msa.text import letters
from dial2msa.text.addresses import LINK
from dial2msa.text.normalize import normalize, plain

_LETTER = f"[{letters.LETTERS}]"
_DECORATION = letters.MARKS + letters.TATWEEL
_INSIDE = f"[{letters.LETTERS}{_DECORATION}]"
_WORD = f"{_LETTER}{_INSIDE}*+(?:[{letters.INVISIBLES}]++{_INSIDE}++)*+"
_PART = rf"[\w{_DECORATION}]++(?:\u200c++[\w{_DECORATION}]++)*+"
_TAG = f"[@#]{_PART}"
_LATIN_OR_DIGIT = r"[A-Za-z\xc0-\u024f\d]"
# The article or a one-letter word glued to a number or Latin word, as in ب100 and 2024م.
_GLUED_PREFIX = f"\u0648?(?:[\u0628\u0644\u0641]?\u0627\u0644|\u0644\u0644|{_LETTER})\u0640*"
_FOREIGN = (
    rf"(?:{_GLUED_PREFIX})?(?:(?!{LINK}){_LATIN_OR_DIGIT})++"
    rf"(?:[-.,:'_@\u066b\u066c]{_LATIN_OR_DIGIT}++)*+"
    rf"(?:(?<=[A-Za-z])/\S*|(?<=\d){_LETTER}\u0640*+(?!{_INSIDE}))?"
)
# Names that machines read. Each is tried only where a run of such parts starts, so time is linear.
_DOTTED = rf"{_PART}(?:[-+.]{_PART})*+"
_STEPS = rf"{_PART}(?:[-+./\\]{_PART})*+"
_ARABIC_DOMAINS = (
    "مصر|السعودية|امارات|قطر|عمان|الاردن|فلسطين|تونس|الجزائر|المغرب|سورية|سودان|عراق|البحرين"
    "|موريتانيا|ابوظبي|شبكة|موقع|بازار|عرب|كوم|نت"
)
_SUFFIX = rf"(?:[A-Za-z][A-Za-z0-9]{{1,4}}|[ch]|7z|3gp|{_ARABIC_DOMAINS})(?!\w)"
_NAME = (
    rf"(?<![\w{_DECORATION}\u200c])(?<![\w{_DECORATION}][-+./\\])(?:"
    rf"{_DOTTED}@{_PART}(?:-{_PART})*+\.{_DOTTED}"  # An address.
    rf"|(?:[A-Za-z]:|~|\.\.?)[/\\]{_STEPS}|(?:/|\\\\?){_DOTTED}[/\\]{_STEPS}"  # A rooted path.
    rf"|(?:{_PART}[-+./\\])*?{_PART}\.{_SUFFIX}(?:[./]{_STEPS})?"  # A file or a domain.
    rf"|(?=[^\W_]++_++[^\W_]){_PART})"  # An identifier.
)
_PROTECTED = f"{LINK}|{_TAG}|{_NAME}|{_FOREIGN}"
# Most words are bare letters after one space. They are matched many at a time, which is quicker.
_BARE = rf" {_LETTER}++(?![{_DECORATION}{letters.INVISIBLES}\w]|[-+./\\@][\w{_DECORATION}])"
# These two are slow to compile, and plain text needs neither, so `re` compiles them on first use.
_GAP_AND_WORDS = (
    rf"((?={_BARE}) |(?:\s++|{_PROTECTED}|[^{letters.LETTERS}])*+)({_WORD}(?:{_BARE})*+|\Z)"
)
_EMOJI_PARTS = "\u200d\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_TOKEN = (
    rf"{_PROTECTED}|{_WORD}|{_FLAG}|\w+|[^\s{letters.INVISIBLES}](?:\u200d\S|[{_EMOJI_PARTS}])*+"
)
_IS_WORD = re.compile(_WORD)


def split_words(text: str) -> tuple[list[str], list[str]]:
    """The Arabic words as typed, and the gaps around them, which hold all else.

    "@a شو؟" gives ["شو"] and ["@a ", "؟"]. Interleaved, they are the text again.
    """
    words: list[str] = []
    gaps: list[str] = []
    for gap, run in re.findall(_GAP_AND_WORDS, text):
        gaps.append(gap)
        if not run:
            break
        words += run.split(" ")
        gaps += [" "] * (len(words) - len(gaps))
    return words, gaps


def tokenize(text: str) -> list[str]:
    """Words, links, mentions, hashtags, numbers, emoji and punctuation marks, as typed."""
    return re.findall(_TOKEN, text)


def token_spans(text: str) -> list[tuple[int, int]]:
    return [token.span() for token in re.finditer(_TOKEN, text)]


def is_word(token: str) -> bool:
    return _IS_WORD.fullmatch(token) is not None


def normalized_tokens(text: str) -> list[str]:
    """`tokenize`, with the Arabic words normalised."""
    return [normalize(token) if is_word(token) else token for token in tokenize(text)]


def normalized_words(text: str) -> list[str]:
    """The Arabic words alone, normalised."""
    return normalize(" ".join(split_words(text)[0])).split()


def count_spellings(lines: Iterable[str]) -> tuple[Counter[str], dict[str, str]]:
    """The uses of each normalised word, and its commonest spelling in plain letters."""
    counts, spellings = Counter[str](), dict[str, str]()
    for word, count in Counter(x for line in lines for x in split_words(line)[0]).most_common():
        counts[key := normalize(word)] += count
        spellings.setdefault(key, plain(word))
    return counts, spellings


def sentence_key(text: str) -> str:
    """What a sentence's copies share, whatever their spelling, links and punctuation."""
    return " ".join(normalized_words(text) or text.split())


def change_words(text: str, change: Callable[[str], str]) -> str:
    """The text with each Arabic word changed, and all else as typed."""
    words, gaps = split_words(text)
    return "".join([gap + change(word) for gap, word in zip(gaps, words, strict=False)]) + gaps[-1]
