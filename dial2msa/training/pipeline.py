"""Training a translation model, step by step."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from dial2msa.arrays.garbage import without_collection
from dial2msa.arrays.parallel import in_background
from dial2msa.corpus.pairs import Corpus
from dial2msa.decode.analyses import word_reader
from dial2msa.decode.features.changes import CHANGE_FEATURES
from dial2msa.decode.glossary import StoredGlossary, glossary_terms, reverse_entries, store_terms
from dial2msa.decode.known import KnownReadings, read_known
from dial2msa.decode.labels import Identifiers
from dial2msa.decode.model import Model
from dial2msa.decode.settings import Settings
from dial2msa.decode.tables import Tables
from dial2msa.decode.weights import Weights
from dial2msa.io.storage import freeze
from dial2msa.lm.ngrams import NgramModel
from dial2msa.text.spelling import Spelling
from dial2msa.text.varieties import GROUPS
from dial2msa.training.bitext import DEV, encode_pairs
from dial2msa.training.counts import AlignedCorpus, align_pairs, find_phrase_pairs
from dial2msa.training.folds import Folds
from dial2msa.training.identifiers import train_line_models, with_new_counts
from dial2msa.training.inputs import Inputs, assign_roles, shipped_monolingual
from dial2msa.training.labelled import learn_labelled
from dial2msa.training.language_models import (
    Language,
    Monolingual,
    estimate_targets,
    estimate_text,
    normalize_text,
)
from dial2msa.training.lexicons import compile_lexicons
from dial2msa.training.orthography import train_spelling
from dial2msa.training.sentences import choose_sentences
from dial2msa.training.switching import train_switching
from dial2msa.training.tuning import tune

_SPARSE_STEP = 2**-9  # Finer differences between weights are noise, which does not compress.
_FEW_PAIRS = 0.02  # Of all: so few would change the classifiers only by chance.


class Groundwork(NamedTuple):
    """All of a model that does not depend on its language models."""

    aligned: AlignedCorpus
    monolingual: list[Monolingual]  # the user's
    identifiers: Identifiers
    spelling: Spelling
    glossary: StoredGlossary
    folds: Folds
    description: dict[str, Any]


class Trained(NamedTuple):
    model: Model
    description: dict[str, Any]
    of_targets: NgramModel  # the word model in its automaton


@without_collection()
@threadpool_limits.wrap(1)  # The products are small, and one thread rounds alike everywhere.
def lay_groundwork(
    corpora: Sequence[tuple[Corpus, int]],
    inputs: Inputs,
    settings: Settings,
    jobs: int | None,
    tuned: Model | None = None,
) -> Groundwork:
    """`corpora` are the pairs to use, each with its role. The words of `tuned` keep their ids."""
    lexicons = compile_lexicons(inputs.entries, settings)
    known = tuned.tables.words if tuned else None
    bitext, words = encode_pairs(corpora, lexicons.words, settings, known, jobs)
    lexicons = lexicons._replace(words=words)  # The old ones are large, and done with.
    read = word_reader(lexicons.morphology, words)
    texts = [*inputs.monolingual, *shipped_monolingual(settings)]
    monolingual = [normalize_text(text, words) for text in texts]
    switching = in_background(train_switching, jobs)(bitext, monolingual, words, read, settings)
    links = align_pairs(bitext, settings.alignment, jobs)
    aligned = AlignedCorpus(
        bitext, words, lexicons, links, find_phrase_pairs(bitext, words, links, settings, jobs)
    )
    spelling = train_spelling(aligned, monolingual)
    of_lines = train_line_models(bitext, monolingual, words, read, settings)
    sentences = choose_sentences(bitext, of_lines.groups, texts, settings)
    identifiers = list(map(of_lines.identifiers, switching.result()))
    folds = Folds(aligned, read, (identifiers, spelling), sentences, settings)
    readers = words, spelling, read
    adapted = learn_labelled(identifiers[-1], inputs.labelled, bitext, readers, settings.reverse)
    entries = reverse_entries(inputs.entries) if settings.reverse else inputs.entries
    glossary = store_terms(glossary_terms(entries))
    counts = np.bincount(of_lines.groups[bitext.roles != DEV], minlength=len(GROUPS)).tolist()
    description = {"pairs": dict(zip(GROUPS, counts, strict=True)), "data": inputs.checksums}
    own = monolingual[: len(inputs.monolingual)]
    return Groundwork(aligned, own, adapted, spelling, glossary, folds, description)


def _count(work: Groundwork) -> tuple[Tables, KnownReadings]:
    tables = work.aligned.tables()
    return tables, read_known(tables, work.folds.read)


@without_collection()
@threadpool_limits.wrap(1)
def finish(
    work: Groundwork,
    others: Sequence[NgramModel],
    settings: Settings,
    jobs: int | None,
    weights: Weights | None = None,
) -> Trained:
    """Tune with the language model of the targets and any `others`, unless given `weights`."""
    language = Language(work.aligned.bitext, work.aligned.words, others, settings)
    weights = weights or tune(work.folds, language, settings, jobs)
    counted = in_background(_count, jobs)(work)
    automaton, of_targets = language.without(None)
    sparse = np.round(weights.sparse / _SPARSE_STEP) * _SPARSE_STEP + 0  # The sum turns -0 into 0.
    weights = weights._replace(sparse=freeze(sparse))
    tables, known = counted.result()
    model = Model(tables, automaton, weights, work.spelling, work.identifiers, work.glossary, known)
    named = dict(zip(CHANGE_FEATURES, weights.changes.tolist(), strict=True))
    tuned = {"language_models": weights.lm.tolist(), **named}
    description = {"settings": asdict(settings), "weights": tuned, **work.description}
    return Trained(model, description, of_targets)


def estimate_own(inputs: Inputs, settings: Settings) -> NgramModel:
    """The word model of the targets, as training puts it in the automaton."""
    words = compile_lexicons(inputs.entries, settings).words
    encoded = encode_pairs(assign_roles(inputs, settings), words, settings)
    return estimate_targets(*encoded, None, settings)[1]


def train_model(
    inputs: Inputs, settings: Settings, jobs: int | None = None, tuned: Model | None = None
) -> Trained:
    """`tuned` is a model of the same inputs but for some added pairs. Its weights are kept."""
    work = lay_groundwork(assign_roles(inputs, settings), inputs, settings, jobs, tuned)
    added = sum(len(corpus.pairs) for corpus in inputs.added)
    if tuned and added < _FEW_PAIRS * sum(work.description["pairs"].values()):
        work = work._replace(identifiers=with_new_counts(tuned.identifiers, work.identifiers))
    others = [estimate_text(each.text, settings, jobs) for each in work.monolingual]
    return finish(work, [*others, *inputs.lms], settings, jobs, tuned.weights if tuned else None)
