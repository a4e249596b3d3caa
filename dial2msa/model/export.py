"""A model's phrases and language model as files that Moses loads, and text cut up to match."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dial2msa.arrays.hashing import hash_rows, number_keys
from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.model import Model
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import read_source
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, write_text
from dial2msa.io.storage import stored_files
from dial2msa.lm.arpa import read_arpa, write_arpa
from dial2msa.lm.ngrams import NgramModel
from dial2msa.model.folder import Opened
from dial2msa.model.save import stored_inputs
from dial2msa.phrases.links import lexical_weights
from dial2msa.phrases.table import TOTAL
from dial2msa.text.passage import slices
from dial2msa.text.spelling import restore
from dial2msa.text.tokenize import tokenize
from dial2msa.training.pipeline import estimate_own

TABLE_FILE, LM_FILE, CONFIG_FILE = "phrase-table.gz", "lm.arpa", "moses.ini"

_ESCAPES = str.maketrans(
    {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;", "[": "&#91;", "]": "&#93;"}
)
_CONFIG = """\
# Written by dial2msa. The weights are Moses's defaults; tune them with mert-moses.pl.
[input-factors]
0

[mapping]
0 T 0

[distortion-limit]
0

[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TranslationModel0 num-features=4 path={table} {factors}
KENLM name=LM0 factor=0 path={lm} order={order}

[weight]
UnknownWordPenalty0= 1
WordPenalty0= -1
PhrasePenalty0= 0.2
TranslationModel0= 0.2 0.2 0.2 0.2
LM0= 0.5
"""


def moses_tokens(model: Model, lines: Sequence[str]) -> list[str]:
    """Lines as the exported table spells its sources: normalised, with و and marks apart."""
    source = read_source(lines, model.tables.words)
    (rows, words), tokens = source.normalized(), source.tokens
    texts = slices(source.passage.text, tokens.gap_starts, tokens.starts)
    gaps = slices(texts, rows.offsets[:-1], rows.offsets[1:])
    spaced = []
    for types, before, end in zip(rows.to_rows(), gaps, source.line_ends, strict=True):
        found = []
        for number, gap in zip(types, before, strict=True):
            found += [*tokenize(gap), words[number]]
        spaced.append(" ".join(found + tokenize(end)).translate(_ESCAPES))
    return spaced


def _shares(counts: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return counts / np.bincount(groups, counts)[groups]


def _spelled(model: Model, words: list[str]) -> list[str]:
    """Moses writes words as it finds them, so each gets its usual standard spelling."""
    return restore(model.spelling, words)


def _phrases(model: Model, rows: Ragged, is_target: bool) -> list[str]:
    ids, positions = np.unique(rows.values, return_inverse=True)
    words = model.tables.words.vocabulary.words(ids)
    words = _spelled(model, words) if is_target else words
    spellings = np.array([f"{word} " for word in words], object)
    pieces = np.insert(spellings[positions], rows.offsets[1:], "\n")
    return "".join(pieces.tolist()).replace(" \n", "\n").split("\n")[:-1]


def _printed(scores: np.ndarray) -> np.ndarray:
    """Scores repeat, so each is formatted once."""
    distinct, positions = np.unique(scores, return_inverse=True)
    return np.array([f"{score:.6g}" for score in distinct.tolist()], object)[positions]


def phrase_table_lines(model: Model) -> Iterator[str]:
    """Moses's four scores: P(source | target) and its lexical weight, then the other way."""
    table = model.tables.phrases
    counts = table.counts[:, TOTAL].astype(np.float64)
    owners = Ragged(counts, table.offsets).owners()
    sources = table.sources.take(owners)
    lexical = np.exp(lexical_weights(model.tables.links, sources, table.targets)).clip(max=1)
    inverse = _shares(counts, number_keys(hash_rows(*table.targets))[0])
    scores = inverse, lexical[:, 2], _shares(counts, owners), lexical[:, 0]
    source_texts = np.array(_phrases(model, table.sources, False), object)[owners]
    columns = source_texts, _phrases(model, table.targets, True), *map(_printed, scores)
    return map("{} ||| {} ||| {} {} {} {} ||| |||\n".format, *columns)


def word_model(folder: AnyPath, manifest: Mapping[str, Any]) -> NgramModel:
    """The n-grams of a saved model's targets, normalised. Format 1 kept those, and no pairs."""
    files = stored_files(folder, manifest)
    if manifest["format_version"] == 1:
        return read_arpa(files[LM_FILE])
    return estimate_own(stored_inputs(files, manifest), Settings(**manifest["settings"]))


def export_model(opened: Opened, output: AnyPath) -> None:
    """Write a phrase table, an ARPA model and moses.ini into a new folder, or over an export."""
    if opened.folder is None:
        raise InputError("only a saved model can be exported; give `train` an output folder")
    folder, names = Path(output).resolve(), {TABLE_FILE, LM_FILE, CONFIG_FILE}
    if folder.exists() and not (folder.is_dir() and _is_export(folder, names)):
        raise InputError("exists and is not an earlier export; choose another folder", output)
    place = folder
    if any(letter.isspace() or letter == "=" for letter in str(folder)):
        place = Path()
        logging.getLogger(__name__).warning("Moses cannot read that path; run it in the folder.")
    lm = word_model(opened.folder, opened.description)
    paths = {"table": place / TABLE_FILE, "lm": place / LM_FILE}
    with write_text(folder / CONFIG_FILE) as file:
        factors = "input-factor=0 output-factor=0"
        file.write(_CONFIG.format(**paths, factors=factors, order=max(lm.order, 2)))
    write_arpa(lm._replace(words=_spelled(opened.model, lm.words)), folder / LM_FILE)
    lines = sorted(phrase_table_lines(opened.model))  # As binarisers need it.
    with write_text(folder / TABLE_FILE) as file:
        file.writelines("".join(lines[start:stop]) for start, stop in spans(len(lines), 10_000))


def _is_export(folder: Path, names: set[str]) -> bool:
    found, config = {path.name for path in folder.iterdir()}, folder / CONFIG_FILE
    mark = _CONFIG.partition("\n")[0].encode()
    return not found or (found <= names and config.is_file() and mark in config.read_bytes())
