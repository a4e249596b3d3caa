"""Aligning pairs as typed."""

import logging
from collections.abc import Sequence

from dial2msa.align.aligner import Translations, align
from dial2msa.align.grid import MAX_WORDS
from dial2msa.align.tokens import encode_typed
from dial2msa.arrays.ragged import Ragged
from dial2msa.corpus.pairs import Pair


def align_pairs(
    pairs: Sequence[Pair],
    method: str = "hmm",
    symmetrization: str = "grow-attach",
    jobs: int | None = None,
    known: Translations | None = None,
    more: Sequence[Pair] = (),
) -> Ragged:
    """The links of each pair, between the tokens that spaces separate. `more` only teaches."""
    source = encode_typed(pair.source for part in (pairs, more) for pair in part)
    target = encode_typed(pair.target for part in (pairs, more) for pair in part)
    values, offsets = align(source, target, method, symmetrization, jobs, known)
    n, m = (text.sentences.lengths()[: len(pairs)] for text in (source, target))
    if skipped := int(((n == 0) | (m == 0) | (n > MAX_WORDS) | (m > MAX_WORDS)).sum()):
        message = "No links for %d of %d pairs, which have an empty side or one of over %d words."
        logging.getLogger(__name__).warning(message, skipped, len(pairs), MAX_WORDS)
    return Ragged(values[: offsets[len(pairs)]], offsets[: len(pairs) + 1])
