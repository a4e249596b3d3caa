"""Training a translation model, step by step."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from dial2msa.arrays.parallel import in_background
from dial2msa.decode.analyses import Analyst, word_reader
from dial2msa.decode.dialect import Identifiers, train_identifiers
from dial2msa.decode.glossary import StoredGlossary, glossary_terms, store_terms
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.scorer import Scorer
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import check_destination
from dial2msa.lm.arpa_reader import read_arpa
from dial2msa.lm.ngrams import NgramModel
from dial2msa.model.folder import FORMAT, Model, save_model
from dial2msa.morphology.inflect import without_collection
from dial2msa.text.spelling import Spelling
from dial2msa.text.varieties import GROUPS
from dial2msa.training.bitext import DEV, encode_pairs
from dial2msa.training.counts import Evidence, align_pairs, find_phrase_pairs, find_word_pairs
from dial2msa.training.folds import Fold, make_folds
from dial2msa.training.inputs import Inputs, read_inputs
from dial2msa.training.language import Monolingual, build_language, estimate_text, read_monolingual
from dial2msa.training.lexicons import compile_lexicons
from dial2msa.training.orthography import train_spelling
from dial2msa.training.settings import Settings, read_settings
from dial2msa.training.tuning import tune, tune_options
from dial2msa.translate.translator import Translator

Paths = AnyPath | Iterable[AnyPath]


class Groundwork(NamedTuple):
    """All of a model that does not depend on its language models."""

    evidence: Evidence
    monolingual: list[Monolingual]
    knowledge: Knowledge
    identifiers: Identifiers
    spelling: Spelling
    glossary: StoredGlossary
    folds: list[Fold]
    scorers: list[Scorer]
    description: dict[str, Any]


@without_collection()
@threadpool_limits.wrap(1)  # The products are small, and one thread rounds alike everywhere.
def lay_groundwork(inputs: Inputs, settings: Settings, jobs: int | None = None) -> Groundwork:
    lexicons = compile_lexicons(inputs.lemmas, settings)
    bitext, words = encode_pairs(inputs.corpora, inputs.roles, lexicons.words, settings)
    monolingual = [read_monolingual(path, words, jobs) for path in inputs.monolingual]
    texts, read = [each.text for each in monolingual], word_reader(lexicons.morphology, words)
    identified = in_background(train_identifiers, jobs)(
        bitext, texts, words, read, settings.reverse
    )
    links = align_pairs(bitext, settings.alignment, jobs)
    pairs = find_phrase_pairs(bitext, words, links, jobs)
    word_pairs = find_word_pairs(pairs, words, settings.rewrites)
    evidence = Evidence(bitext, words, lexicons, links, pairs, word_pairs)
    spelled = in_background(train_spelling, jobs)(evidence, monolingual)
    knowledge = evidence.knowledge()
    (identifiers, groups), spelling = identified.result(), spelled.result()
    folds = make_folds(evidence, Analyst(knowledge, read), groups, settings, jobs)
    scorers = tune_options(folds, settings, jobs)
    glossary = store_terms(glossary_terms(inputs.entries))
    counts = np.bincount(groups[bitext.roles != DEV], minlength=len(GROUPS)).tolist()
    description = {"pairs": dict(zip(GROUPS, counts, strict=True)), "data": inputs.checksums}
    return Groundwork(
        evidence,
        monolingual,
        knowledge,
        identifiers,
        spelling,
        glossary,
        folds,
        scorers,
        description,
    )


@threadpool_limits.wrap(1)
def finish(
    work: Groundwork, others: Sequence[NgramModel], settings: Settings, jobs: int | None = None
) -> tuple[Translator, NgramModel]:
    """Tune with the language model of the targets and any `others`. Returns that model too."""
    numbers = [fold.number for fold in work.folds]
    language = build_language(
        work.evidence.bitext, work.evidence.words, numbers, others, settings, jobs
    )
    scorer = tune(work.folds, work.scorers, language.by_fold, settings, jobs)
    model = Model(
        work.knowledge, language.automaton, scorer, work.spelling, work.identifiers, work.glossary
    )
    weights = {"language_models": scorer.lm_weights.tolist()}
    return Translator(
        model, {"settings": asdict(settings), "weights": weights, **work.description}
    ), language.own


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
    inputs = read_inputs(*map(_paths, (corpora, dev, mono, lexicon, lm)), settings)  # type: ignore[call-arg,arg-type]
    foreign = list(map(read_arpa, _paths(lm)))
    work = lay_groundwork(inputs, settings, jobs)
    others = [estimate_text(each.text, settings, jobs) for each in work.monolingual]
    translator, own_lm = finish(work, [*others, *foreign], settings, jobs)
    if output is None:
        return translator
    save_model(output, translator.model, translator.description, own_lm)
    return Translator.load(output)
