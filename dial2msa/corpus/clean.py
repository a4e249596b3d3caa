"""Normalising text, and correcting the spelling of MSA."""

from collections.abc import Callable
from functools import lru_cache

from dial2msa.arrays.vocabulary import EncodedText, encode
from dial2msa.corpus.rows import Rows
from dial2msa.corpus.spacing import Spacing
from dial2msa.io.cache import cached_arrays
from dial2msa.text.normalize import normalize, plain
from dial2msa.text.regional import plain_regional
from dial2msa.text.spelling import Spelling, learn_from_tokens, learn_spelling, restore
from dial2msa.text.tokenize import change_words, split_words

Rewrite = Callable[[list[str]], list[str]]

_REMEMBERED_WORDS = 1 << 17
# Log odds that a first change in a line must overcome. The word list alone is less often sure.
_TRUST_WITH_TEXT, _TRUST_WITHOUT = 6.0, 3.0


def plain_words(text: str) -> list[str]:
    return plain(" ".join(split_words(text)[0])).split()


def normalizer(fold: bool = False) -> Rewrite:
    """Plain letters and single spaces; links, tags, numbers and emoji stay as typed."""
    change = lru_cache(_REMEMBERED_WORDS)(normalize if fold else plain_regional)
    return lambda lines: [" ".join(change_words(line, change).split()) for line in lines]


def listed_spelling() -> Spelling:
    """What the word list alone teaches."""
    return cached_arrays("spelling", Spelling, learn_spelling)


def _respell(spelling: Spelling, lines: list[str], trust: float) -> list[str]:
    """A line with one sure slip is likely to have more, so it is read again without trust."""
    mended = restore(spelling, lines, trust)
    careless = [at for at, line in enumerate(lines) if line != mended[at]]
    for at, line in zip(
        careless, restore(spelling, [lines[at] for at in careless], 0), strict=True
    ):
        mended[at] = line
    return mended


def corrector(clean: EncodedText | None = None, spaces: bool = True) -> Rewrite:
    """Mend hamza, ة, ى and spaces, by the word list and any clean text (as `plain_words`)."""
    spelling = learn_from_tokens(clean) if clean else listed_spelling()
    trust = _TRUST_WITH_TEXT if clean else _TRUST_WITHOUT
    if not spaces:
        return lambda lines: _respell(spelling, lines, trust)
    spacing = Spacing(clean or encode([]))
    return lambda lines: _respell(spelling, list(map(spacing.mend, lines)), trust)


def clean_rows(rows: Rows, correct: Rewrite | None, fold: bool = False) -> Rows:
    """Normalise every text and correct the MSA: in pairs the MSA side, or else the one text."""
    msa = rows.text_columns()[-1]
    for column in rows.text_columns():
        rows = rows.rewritten(normalizer(fold), column)
    rows = rows.rewritten(correct, msa) if correct else rows
    return rows.rewritten(normalizer(fold), msa) if correct and fold else rows
