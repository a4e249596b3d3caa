"""Why a score may say more about the files than about the translations."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from dial2msa.evaluate.statistics import TOKENIZERS
from dial2msa.io.omissions import counted

_MARK = re.compile(r"(\s?)[\u060c\u061b\u061f]")
_TELLING_GAP = 0.5  # Between the shares of marks that follow a space.


def _spaced_share(lines: Sequence[str]) -> float | None:
    spaces = _MARK.findall("|".join(lines))
    return sum(map(bool, spaces)) / len(spaces) if spaces else None


def find_causes(
    hypotheses: Sequence[str],
    references: Sequence[Sequence[str]],
    tokenize: str,
    has_4grams: bool,
) -> Iterator[str]:
    ours, theirs = _spaced_share(hypotheses), _spaced_share(list(chain(*references)))
    is_apart = ours is not None and theirs is not None and abs(ours - theirs) >= _TELLING_GAP
    if is_apart and tokenize == TOKENIZERS[0]:
        yield (
            "One side has a space before Arabic punctuation (، ؛ ؟) and the other has none. The "
            "published method, 13a, does not split these marks off, which lowers the scores; "
            "BLEU with --tokenize intl does."
        )
    if blank := sum(not "".join(texts).strip() for texts in zip(*references, strict=True)):
        yield f"No reference for {counted(blank, 'line')}; any words written there count as wrong."
    if not has_4grams:
        yield "BLEU is 0 because it counts 4-grams, and no translation has four words; use chrF++."


def warn_of(causes: Iterable[str]) -> None:
    for cause in causes:
        logging.getLogger(__name__).warning(cause)
