"""Why a score may say more about the files than about the translations."""

import logging
import re
from collections.abc import Sequence

from dial2msa.evaluate.statistics import TOKENIZERS
from dial2msa.io.omissions import counted

_MARK = re.compile(r"(\s?)[\u060c\u061b\u061f]")
_TELLING_GAP = 0.5  # Between the shares of marks that follow a space.
_BLEU_ORDER = 4
_log = logging.getLogger(__name__)


def _spaced_share(lines: Sequence[str]) -> float | None:
    spaces = _MARK.findall("|".join(lines))
    return sum(map(bool, spaces)) / len(spaces) if spaces else None


def warn_of_causes(
    hypotheses: Sequence[str], references: Sequence[Sequence[str]], tokenize: str
) -> None:
    ours, theirs = (
        _spaced_share(hypotheses),
        _spaced_share([t for each in references for t in each]),
    )
    is_apart = ours is not None and theirs is not None and abs(ours - theirs) >= _TELLING_GAP
    if is_apart and tokenize == TOKENIZERS[0]:
        _log.warning(
            "One side has a space before Arabic punctuation (، ؛ ؟) and the other has none. The "
            "published method, 13a, does not split these marks off, which lowers the scores; "
            "BLEU with --tokenize intl does."
        )
    if blank := sum(not "".join(texts).strip() for texts in zip(*references, strict=True)):
        note = "No reference for %s; any words of the translation there count as wrong."
        _log.warning(note, counted(blank, "line"))


def warn_of_zero_bleu(ngram_totals: Sequence[int]) -> None:
    if ngram_totals[0] and not ngram_totals[_BLEU_ORDER - 1]:
        note = "BLEU is 0 because it counts 4-grams, and no translation has four words; use chrF++."
        _log.warning(note)
