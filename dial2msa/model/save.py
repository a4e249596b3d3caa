"""What a model folder keeps for good: the user's data, from which any release can train it anew."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from dial2msa.arrays.parallel import spans
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.corpus.labelled import Labelled
from dial2msa.corpus.pairs import Corpus, Pair
from dial2msa.decode.model import Model
from dial2msa.io.arrayfiles import PACKED
from dial2msa.io.build import build_id
from dial2msa.io.cache import unpacked_copy
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import read_manifest, save_folder
from dial2msa.lexicon.entries import Entry
from dial2msa.lm.arpa import write_arpa
from dial2msa.lm.arpa_reader import read_arpa
from dial2msa.model.corrections import CORRECTIONS_FILE, Corrections
from dial2msa.model.folder import FORMAT, without_indexes
from dial2msa.training.inputs import Inputs, read_monolingual
from dial2msa.training.pipeline import Trained

_PAIRS_FILE, _LEXICON_FILE = "pairs.json.gz", "lexicon.json.gz"
_MONOLINGUAL_FILE, _FURTHER_LM_FILE = "mono-{}.txt.gz", "lm-{}.arpa"
_LABELLED_FILE = "labelled.json.gz"
_BLOCK_LINES = 10_000


def _write_packed(texts: Iterable[str], path: Path) -> None:
    with gzip.GzipFile(path, "wb", compresslevel=1, mtime=0) as file:
        for text in texts:
            file.write(text.encode(errors="replace"))


def _json(value: Any) -> list[str]:
    return [json.dumps(value, ensure_ascii=False)]


def _blocks(text: EncodedText) -> Iterator[str]:
    words = np.array([*(word + " " for word in text.words), "\n"], object)
    for start, stop in spans(text.sentences.row_count(), _BLOCK_LINES):
        tokens, offsets = text.sentences.take(np.arange(start, stop))
        yield "".join(words[np.insert(tokens, offsets[1:], -1)].tolist())


def _writers(inputs: Inputs) -> Iterator[tuple[str, Callable[[Path], None]]]:
    corpora = [
        {"name": corpus.name, "split": split, "columns": Pair._fields, "rows": corpus.pairs}
        for split, each in (("train", inputs.corpora), ("dev", inputs.dev), ("added", inputs.added))
        for corpus in each
    ]
    yield _PAIRS_FILE, partial(_write_packed, _json(corpora))
    yield _LEXICON_FILE, partial(_write_packed, _json([each._asdict() for each in inputs.entries]))
    if inputs.labelled:
        yield _LABELLED_FILE, partial(_write_packed, _json(inputs.labelled))
    for number, text in enumerate(inputs.monolingual, 1):
        yield _MONOLINGUAL_FILE.format(number), partial(_write_packed, _blocks(text))
    for number, lm in enumerate(inputs.lms, 1):
        yield _FURTHER_LM_FILE.format(number), partial(write_arpa, lm)


def save_model(
    folder: AnyPath,
    trained: Trained,
    inputs: Inputs,
    corrections: Corrections | None = None,
    kind: str = PACKED,
) -> None:
    """A PLAIN model is four times as large, and opens without a copy in the cache."""
    writers = dict(_writers(inputs))
    if corrections is not None:
        writers[CORRECTIONS_FILE] = partial(_write_packed, _json(corrections._asdict()))
    model = without_indexes(trained.model) if kind == PACKED else trained.model
    save_folder(folder, FORMAT, model, {**trained.description, "build": build_id()}, writers, kind)
    if kind == PACKED:  # Its first use is spared the unpacking.
        unpacked_copy(Model, lambda: trained.model, read_manifest(folder, FORMAT)["checksum"])


def _read_json(path: Path) -> Any:
    return json.loads(gzip.decompress(path.read_bytes()))


def _numbered(pattern: str, files: Mapping[str, Path]) -> list[Path]:
    names = (pattern.format(number + 1) for number in range(len(files)))
    return [files[name] for name in names if name in files]


def stored_inputs(files: Mapping[str, Path], manifest: Mapping[str, Any]) -> Inputs:
    """What a model of format 2 was trained on."""
    corpora: dict[str, list[Corpus]] = {"train": [], "dev": [], "added": []}
    for each in _read_json(files[_PAIRS_FILE]):
        pairs = [Pair(**dict(zip(each["columns"], row, strict=True))) for row in each["rows"]]
        corpora[each["split"]].append(Corpus(each["name"], pairs, []))
    labelled = _read_json(files[_LABELLED_FILE]) if _LABELLED_FILE in files else []
    return Inputs(
        corpora["train"],
        corpora["dev"],
        list(map(read_monolingual, _numbered(_MONOLINGUAL_FILE, files))),
        [Entry(**each)._replace(notes=()) for each in _read_json(files[_LEXICON_FILE])],
        list(map(read_arpa, _numbered(_FURTHER_LM_FILE, files))),
        manifest["data"],
        corpora["added"],
        [Labelled(*row) for row in labelled],
    )
