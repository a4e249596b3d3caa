"""`train`: from a user's files to a Translator."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from dial2msa.decode.settings import Settings, read_settings
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import check_destination
from dial2msa.model.folder import FORMAT
from dial2msa.model.save import save_model
from dial2msa.training.inputs import read_inputs
from dial2msa.training.pipeline import train_model
from dial2msa.translate.translator import Translator

Paths = AnyPath | Iterable[AnyPath]


def _paths(given: Paths) -> list[AnyPath]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def train(
    corpora: Paths,
    output: AnyPath | None = None,
    *,
    dev: Paths = (),
    mono: Paths = (),
    lm: Paths = (),
    lexicon: Paths = (),
    config: AnyPath | None = None,
    jobs: int | None = None,
    **changes: Any,
) -> Translator:
    """Train on corpora of pairs, and save the model in `output` if that is given.

    `mono` names MSA texts, `lm` ARPA files, and `changes` are fields of `Settings`.
    """
    settings = replace(read_settings(config) if config else Settings(), **changes)
    if output is not None:
        check_destination(output, FORMAT)
    inputs = read_inputs(
        _paths(corpora), _paths(dev), _paths(mono), _paths(lexicon), _paths(lm), jobs
    )
    trained = train_model(inputs, settings, jobs)
    if output is None:
        return Translator(trained.model, trained.description)
    save_model(output, trained, inputs)
    return Translator.load(output)
