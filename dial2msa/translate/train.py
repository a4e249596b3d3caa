"""`train`: from a user's files to a Translator."""

from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from dial2msa.arabizi.pairs import read_pairs
from dial2msa.corpus.read import read_corpora
from dial2msa.decode.settings import Settings, read_settings
from dial2msa.io.arguments import Source, check_path, paths
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import check_destination, read_manifest
from dial2msa.model.corrections import Corrections
from dial2msa.model.folder import FORMAT
from dial2msa.model.save import save_model
from dial2msa.training.inputs import checksums_of, read_inputs
from dial2msa.training.pipeline import train_model
from dial2msa.translate.adapt import join_inputs, learn_corrections, open_base
from dial2msa.translate.translator import Translator

Paths = AnyPath | Iterable[AnyPath]


def train(
    corpora: Source = (),
    output: AnyPath | None = None,
    *,
    base: AnyPath | Translator | None = None,
    dev: Source = (),
    mono: Paths = (),
    lm: Paths = (),
    lexicon: Source = (),
    spellings: Paths = (),
    labelled: Paths = (),
    config: AnyPath | None = None,
    jobs: int | None = None,
    **changes: Any,
) -> Translator:
    """Train on corpora of pairs, and save the model in `output` if that is given.

    `mono` names MSA texts, `lm` ARPA files, and `spellings` tables of Arabizi with its Arabic
    script. `labelled` tables of lines teach identification. `changes` are fields of `Settings`.
    All are added to those of the model `base`, which also learns the pairs as corrections.
    """
    check_path(output, "output")
    check_path(config, "config")
    known = [each.name for each in fields(Settings)]
    if unknown := changes.keys() - known:
        raise InputError(f"unknown setting {min(unknown)!r}; use {', '.join(known)}")
    old, old_inputs = (None, None) if base is None else open_base(base)
    settings = read_settings(config) if config else old.settings if old else Settings()
    settings = replace(settings, **changes)
    if old and old.settings.reverse != settings.reverse:
        raise InputError("the base translates the other way; give the same `reverse` as it has")
    if output is not None:
        check_destination(output, FORMAT)
    pairs, corrections = read_corpora(corpora), None
    inputs = read_inputs(
        pairs, dev, paths(mono, "mono"), lexicon, paths(lm, "lm"), jobs, paths(labelled, "labelled")
    )
    spellings = paths(spellings, "spellings")
    spelled = [tuple(pair) for path in spellings for pair in read_pairs(path)]
    inputs.checksums.update(checksums_of(spellings))
    tuned = None
    if old and old_inputs:
        has_more = any((inputs.dev, inputs.monolingual, inputs.entries, inputs.lms))
        tuned = None if has_more or settings != old.settings else old.model
        inputs, corrections = join_inputs(old_inputs, inputs), learn_corrections(old, pairs, jobs)
    if spelled:
        corrections = corrections or Corrections()
        corrections = corrections._replace(spellings=(*corrections.spellings, *spelled))
    trained = train_model(inputs, settings, jobs, tuned)
    if output is None:
        return Translator(
            trained.model, trained.description, corrections=corrections, inputs=inputs
        )
    save_model(output, trained, inputs, corrections)
    manifest = read_manifest(output, FORMAT)
    return Translator(trained.model, manifest, Path(output).resolve(), corrections=corrections)
