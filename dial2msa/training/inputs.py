"""Reading what a model is trained on, and deciding what each corpus is good for."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dial2msa.corpus.check import warn_of_shifted_pairs
from dial2msa.corpus.pairs import Corpus
from dial2msa.corpus.read import read_corpus
from dial2msa.decode.glossary import reverse_entries
from dial2msa.decode.knowledge import MAIN, SHIPPED
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import checksum
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.files import read_lexicon
from dial2msa.lexicon.forms import entry_lemma
from dial2msa.lexicon.sources import SHIPPED_SENTENCES
from dial2msa.morphology.lemmas import Lemma
from dial2msa.training.bitext import DEV, OTHER
from dial2msa.training.settings import Settings

_SAMPLE_PAIRS = 2000
_LEAST_LIKENESS = 0.85  # Of the best corpus's, for another to be of its kind.


class Inputs(NamedTuple):
    corpora: list[Corpus]
    roles: list[int]
    monolingual: list[AnyPath]
    lemmas: list[Lemma]  # the user's own
    entries: list[Entry]  # the same
    checksums: dict[str, str]


def _sample_words(corpus: Corpus) -> list[str]:
    sample = corpus.pairs[:: 1 + len(corpus.pairs) // _SAMPLE_PAIRS]
    return " ".join(pair.source for pair in sample).split()


def assign_roles(corpora: Sequence[Corpus], dev: Sequence[Corpus]) -> list[int]:
    """MAIN for the corpora that cover the dev text's words about as well as the best; else OTHER.

    Only MAIN pairs are tuned on, and the scorer learns how far to trust the rest. With no dev
    text, all are MAIN.
    """
    wanted = [word for corpus in dev for word in _sample_words(corpus)]
    covered = [sum(map(set(_sample_words(corpus)).__contains__, wanted)) for corpus in corpora]
    return [MAIN if each >= _LEAST_LIKENESS * max(covered) else OTHER for each in covered]


def read_inputs(
    corpora: list[AnyPath],
    dev: list[AnyPath],
    mono: list[AnyPath],
    lexicons: list[AnyPath],
    lms: list[AnyPath],
    settings: Settings,
) -> Inputs:
    own, held_out = (
        [read_corpus(path) for path in corpora],
        [read_corpus(path, "dev") for path in dev],
    )
    for corpus in own:
        warn_of_shifted_pairs(corpus)
    shipped = [read_corpus(SHIPPED_SENTENCES)] if settings.shipped_sentences else []
    if not own and not shipped:
        raise InputError("there is nothing to train on; give a corpus")
    roles = [*assign_roles(own, held_out), *[SHIPPED] * len(shipped), *[DEV] * len(held_out)]
    entries = [entry for path in lexicons for entry in read_lexicon(path)]
    if settings.reverse:
        lemmas, entries = [], reverse_entries(entries)
    else:
        lemmas = [lemma for entry in entries if (lemma := entry_lemma(entry, 0))]
    files = [
        *(file for corpus in (*own, *held_out) for file in corpus.files),
        *mono,
        *lexicons,
        *lms,
    ]
    checksums = {
        "/".join(path.parts[-2:]): checksum(path) for path in map(Path, files) if path.is_file()
    }
    return Inputs([*own, *shipped, *held_out], roles, mono, lemmas, entries, checksums)
