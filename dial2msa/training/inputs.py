"""Reading what a model is trained on, and deciding what each corpus is good for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.corpus.check import warn_of_shifted_pairs
from dial2msa.corpus.labelled import Labelled, read_labelled
from dial2msa.corpus.pairs import Corpus
from dial2msa.corpus.read import read_corpora, read_corpus
from dial2msa.decode.settings import Settings
from dial2msa.decode.tables import MAIN, SHIPPED
from dial2msa.io.arguments import Source, is_path, sources
from dial2msa.io.build import DATA
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import checksum
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.files import read_lexicon
from dial2msa.lexicon.sources import SHIPPED_SENTENCES
from dial2msa.lm.arpa_reader import read_arpa
from dial2msa.lm.ngrams import NgramModel
from dial2msa.lm.text import read_encoded
from dial2msa.text.addresses import mask, mask_lines
from dial2msa.text.tokenize import split_words
from dial2msa.training.bitext import DEV, OTHER

_SHIPPED_MSA = DATA / "msa" / "sentences.tsv"
_SAMPLE_PAIRS = 2000
_LEAST_LIKENESS = 0.85  # Of the best corpus's, for another to be of its kind.


class Inputs(NamedTuple):
    """What the user gave, without mentions, links and numbers. A model keeps it."""

    corpora: list[Corpus]
    dev: list[Corpus]
    monolingual: list[EncodedText]  # cut at spaces
    entries: list[Entry]
    lms: list[NgramModel]
    checksums: dict[str, str]
    added: Sequence[Corpus] = ()  # by `train --from`
    labelled: Sequence[Labelled] = ()


def _masked(corpus: Corpus) -> Corpus:
    sides = (mask_lines([pair[side] for pair in corpus.pairs]) for side in (0, 1))  # type: ignore[misc]
    rows = zip(corpus.pairs, *sides, strict=True)
    return replace(corpus, pairs=[pair._replace(source=old, target=new) for pair, old, new in rows])


def read_monolingual(path: AnyPath, jobs: int | None = None) -> EncodedText:
    lines, chunks = read_encoded([path], None, jobs)
    if not any(split_words(chunk)[0] for chunk in chunks):
        raise InputError("holds no Arabic word; give MSA text, a sentence on each line", path)
    return EncodedText(lines, mask_lines(chunks))


def checksums_of(files: Sequence[Source]) -> dict[str, str]:
    paths = filter(Path.is_file, map(Path, filter(is_path, files)))
    return {"/".join(path.parts[-2:]): checksum(path) for path in paths}


def read_inputs(
    corpora: Sequence[AnyPath | Corpus] = (),
    dev: Source = (),
    mono: Sequence[AnyPath] = (),
    lexicons: Source = (),
    lms: Sequence[AnyPath] = (),
    jobs: int | None = None,
    labelled: Sequence[AnyPath] = (),
) -> Inputs:
    own = [_masked(each if isinstance(each, Corpus) else read_corpus(each)) for each in corpora]
    held_out = list(map(_masked, read_corpora(dev, "dev", "dev")))
    for corpus in own:
        warn_of_shifted_pairs(corpus)
    lexicons = sources(lexicons, "lexicon")
    entries = read_lexicon(*lexicons)
    texts, models = [read_monolingual(path, jobs) for path in mono], list(map(read_arpa, lms))
    lines = [Labelled(mask(text), code) for path in labelled for text, code in read_labelled(path)]
    files = [*(file for each in (*own, *held_out) for file in each.files), *mono, *lexicons, *lms]
    checksums = checksums_of([*files, *labelled])
    return Inputs(own, held_out, texts, entries, models, checksums, labelled=lines)


def shipped_monolingual(settings: Settings) -> list[EncodedText]:
    """Formal MSA, which the references of spoken sentences lack."""
    return [read_monolingual(_SHIPPED_MSA, 1)] if settings.shipped_sentences else []


def _sample_words(corpus: Corpus) -> list[str]:
    sample = corpus.pairs[:: 1 + len(corpus.pairs) // _SAMPLE_PAIRS]
    return " ".join(pair.source for pair in sample).split()


def assign_roles(inputs: Inputs, settings: Settings) -> list[tuple[Corpus, int]]:
    """MAIN for the corpora that cover the dev text's words about as well as the best; else OTHER.

    Only MAIN pairs are tuned on, and tuning learns how far to trust the rest. With no dev
    text, all are MAIN. The package's sentences and the dev corpora follow.
    """
    wanted = [word for corpus in inputs.dev for word in _sample_words(corpus)]
    covered = [sum(map(set(_sample_words(each)).__contains__, wanted)) for each in inputs.corpora]
    roles = [MAIN if each >= _LEAST_LIKENESS * max(covered) else OTHER for each in covered]
    found = list(zip(inputs.corpora, roles, strict=True))
    if settings.shipped_sentences:
        found.append((read_corpus(SHIPPED_SENTENCES), SHIPPED))
    if not found:
        raise InputError("there is nothing to train on; give a corpus")
    found += [(corpus, OTHER) for corpus in inputs.added]
    return [*found, *((corpus, DEV) for corpus in inputs.dev)]
