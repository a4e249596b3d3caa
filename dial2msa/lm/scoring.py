"""Scoring text through KenLM, with any ARPA or KenLM binary file."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import kenlm

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.lm.arpa import read_arpa, write_arpa
from dial2msa.lm.arpa_reader import is_kenlm_binary, is_regular_file
from dial2msa.lm.fields import SEPARATORS
from dial2msa.lm.ngrams import escape_markers

_CHUNK = re.compile(f"[^{SEPARATORS}]+")
_CACHED_CHUNKS = 1 << 18
_MAX_EXPONENT = 308  # Of a float.
# KenLM's messages start with the C++ function that failed.
_THROWN_AT = re.compile(r"^.* threw \w+(?: because `.*?')?\.\s*|\)$", re.DOTALL)


class Score(NamedTuple):
    """Of a line or a text. As in KenLM's `query`, the end of each line is a token."""

    log10_probability: float = 0.0
    tokens: int = 0
    oov: int = 0  # tokens that the model has not seen
    known_log10_probability: float = 0.0  # of the other tokens

    @property
    def perplexity(self) -> float:
        return _perplexity(self.log10_probability, self.tokens)

    @property
    def perplexity_without_oov(self) -> float:
        return _perplexity(self.known_log10_probability, self.tokens - self.oov)

    def figures(self) -> dict[str, float]:
        names = ("perplexity", "tokens", "oov", "perplexity_without_oov", "log10_probability")
        return {name: getattr(self, name) for name in names}


def _perplexity(log10_probability: float, tokens: int) -> float:
    if not tokens:
        raise InputError("there is no perplexity without text; give at least one line")
    return 10 ** min(-log10_probability / tokens, _MAX_EXPONENT)


def total(scores: Iterable[Score]) -> Score:
    sums = Score()
    for score in scores:
        sums = Score._make(a + b for a, b in zip(sums, score, strict=True))
    return sums


def _open(path: AnyPath, name: AnyPath) -> kenlm.Model:
    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    try:
        return kenlm.Model(os.fsencode(path), config)
    except (OSError, UnicodeDecodeError) as error:
        cause = " ".join(_THROWN_AT.sub("", str(error)).split()).rstrip(".")
        raise InputError(f"KenLM cannot read it: {cause}; copy or build it again", name) from error


def load_kenlm(path: AnyPath) -> kenlm.Model:
    """Open a model. ARPA is checked first, since KenLM lets some faults by and names no line."""
    if is_kenlm_binary(path):
        return _open(path, path)
    model = read_arpa(path)
    if is_regular_file(path):
        with suppress(InputError):
            opened = _open(path, path)
            # KenLM takes the bytes as they are, so in another encoding it would know no Arabic.
            if next((word for word in model.words if not word.isascii()), "<s>") in opened:
                return opened
    # Sound, but not as KenLM wants it: piped, of order 1, not UTF-8, or with spaces for tabs.
    with TemporaryDirectory() as folder:
        write_arpa(model, copy := Path(folder, "model.arpa"))
        return _open(copy, path)


def score_lines(
    model: kenlm.Model, lines: Iterable[str], tokens: Callable[[str], list[str]] | None
) -> Iterator[Score]:
    """The score of each line, blank ones included. `tokens` is as for `read_encoded`."""
    spell = lru_cache(_CACHED_CHUNKS)(lambda chunk: " ".join(tokens(chunk))) if tokens else str
    for line in lines:
        words = escape_markers(" ".join(map(spell, _CHUNK.findall(line))))
        found = list(model.full_scores(words.encode("utf-8", "replace")))
        known = [score for score, _, is_unseen in found if not is_unseen]
        yield Score(
            sum(entry[0] for entry in found), len(found), len(found) - len(known), sum(known)
        )
