"""Word alignment of a corpus with IBM 1, IBM 2, the HMM or Smith-Waterman."""

from collections.abc import Mapping

import numpy as np

from dial2msa.align import em
from dial2msa.align.addresses import are_addresses, with_address_links
from dial2msa.align.attach import Forms, study_forms
from dial2msa.align.em import HMM, IBM1, IBM2, Parameters, Settings
from dial2msa.align.grid import Grid, build_grid
from dial2msa.align.links import draw_links
from dial2msa.align.similarity import similarities
from dial2msa.align.smith_waterman import local_links
from dial2msa.align.symmetrize import SYMMETRIZATIONS
from dial2msa.arrays.parallel import in_background, map_in_order, spans
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.io.errors import InputError
from dial2msa.io.progress import track

SMITH_WATERMAN = "smith-waterman"
# The model of each round of EM. The last one draws the links.
SCHEDULES = {
    "hmm": [IBM2, IBM2, HMM, HMM],
    "ibm1": [IBM1] * 5,
    "ibm2": [IBM2] * 4,
    SMITH_WATERMAN: [IBM2] * 4,
}
SETTINGS = Settings()
# With no positions to go by, a reserve would leave a small corpus's words to the null word.
IBM1_SETTINGS = Settings(reserve=0.0)
# IBM 1 cannot part words that always occur together, so a faint pull to the diagonal does.
_TIE_BREAKING = Settings(tension=0.01)
LEAST_SIMILARITY = 0.45
SPELLING_COUNT = 3.0  # pseudo-count of a word with itself
SMOOTHING = 0.001  # pseudo-count of any two words
_ROOT = 0.15  # turns a probability into a likeness: 0.01 becomes 0.5
_BARRED = -1.0
_CHUNK_ENTRIES = 1 << 17

# p(target word | source word) from elsewhere, such as a trained model. Words are normalised.
Translations = Mapping[tuple[str, str], float]


def _spelling_likeness(grid: Grid, forms: tuple[Forms, Forms], jobs: int | None) -> np.ndarray:
    """The similarity of each entry's words, or _BARRED between a word and a punctuation mark."""
    left, right = forms

    def compare(span: tuple[int, int]) -> np.ndarray:
        sources, targets = grid.entry_sources[slice(*span)], grid.entry_targets[slice(*span)]
        alike = similarities(left.spellings, sources, right.spellings, targets, LEAST_SIMILARITY)
        alike[left.is_mark[sources] != right.is_mark[targets]] = _BARRED
        return alike

    parts = spans(len(grid.entry_sources), _CHUNK_ENTRIES)
    return np.concatenate(list(map_in_order(compare, parts, jobs)))


def _bar_addresses(
    grid: Grid, source: EncodedText, target: EncodedText, likeness: np.ndarray
) -> None:
    """A mention or link is no translation of a word, however often the two are seen together."""
    left, right = are_addresses(source.words), are_addresses(target.words)
    if left.any() or right.any():
        likeness[left[grid.entry_sources] != right[grid.entry_targets]] = _BARRED


def _known_likeness(
    grid: Grid, source: EncodedText, target: EncodedText, known: Translations
) -> np.ndarray:
    sources = map(source.words.__getitem__, grid.entry_sources.tolist())
    targets = map(target.words.__getitem__, grid.entry_targets.tolist())
    found = (known.get(entry, 0.0) for entry in zip(sources, targets, strict=True))
    return np.fromiter(found, np.float32) ** _ROOT


def _pseudo_counts(likeness: np.ndarray) -> np.ndarray:
    excess = np.maximum(likeness - LEAST_SIMILARITY, 0) / (1 - LEAST_SIMILARITY)
    return (SMOOTHING + SPELLING_COUNT * excess**2) * (likeness != _BARRED)


def _learned_likeness(grid: Grid, parameters: Parameters, prior: np.ndarray) -> np.ndarray:
    """Both directions' probabilities, less one sighting: a lone pair teaches itself nothing."""
    counts = np.maximum(parameters.weights[:, 0] - prior - 1, 0)
    scales = parameters.scales[0][grid.entry_sources] * parameters.scales[1][grid.entry_targets]
    return ((counts * np.sqrt(scales)) ** _ROOT).astype(np.float32)


def _raise_likeness(likeness: np.ndarray, other: np.ndarray) -> None:
    np.maximum(likeness, other, out=likeness, where=likeness != _BARRED)


def _check(source: EncodedText, target: EncodedText, method: str, symmetrization: str) -> None:
    for name, choices in ((method, SCHEDULES), (symmetrization, SYMMETRIZATIONS)):
        if name not in choices:
            raise InputError(f"cannot align by {name!r}; use one of {', '.join(choices)}")
    counts = source.sentences.row_count(), target.sentences.row_count()
    if counts[0] != counts[1]:
        raise InputError(f"cannot align {counts[0]} sentences with {counts[1]}; give them in pairs")


def align(
    source: EncodedText,
    target: EncodedText,
    method: str = "hmm",
    symmetrization: str = "grow-attach",
    jobs: int | None = None,
    known: Translations | None = None,
) -> Ragged:
    """For each pair of normalised sentences, sorted int32 (source position, target position).

    A pair with an empty side, or one of over `grid.MAX_WORDS` words, gets no links.
    """
    _check(source, target, method, symmetrization)
    building = in_background(build_grid, jobs)(source, target)
    forms = study_forms(source.words), study_forms(target.words)
    grid = building.result()
    if not len(grid.cells.values):
        return Ragged.from_lengths(np.empty((0, 2), np.int32), [0] * grid.cells.row_count())
    likeness = _spelling_likeness(grid, forms, jobs)
    _bar_addresses(grid, source, target, likeness)
    if known:
        _raise_likeness(likeness, _known_likeness(grid, source, target, known))
    prior = _pseudo_counts(likeness)
    parameters = em.first_parameters(grid, prior)
    *rounds, last = SCHEDULES[method]
    settings = IBM1_SETTINGS if last == IBM1 else SETTINGS
    for model in track(rounds, "Aligning words"):
        parameters = em.improve(grid, parameters, prior, model, settings, jobs)
    if method == SMITH_WATERMAN:
        _raise_likeness(likeness, _learned_likeness(grid, parameters, prior))

    def link(chunk: tuple[int, int]) -> Ragged:
        if method == SMITH_WATERMAN:
            return local_links(grid, chunk, likeness, forms)
        heuristic = SYMMETRIZATIONS[symmetrization]
        if last == IBM1:  # Tied words share their belief, so none is sure enough.
            posteriors = em.infer(grid, parameters, IBM2, _TIE_BREAKING, chunk)
            return draw_links(grid, posteriors, heuristic._replace(least=0.0), forms)
        return draw_links(grid, em.infer(grid, parameters, last, settings, chunk), heuristic, forms)

    links = Ragged.concatenate(map_in_order(link, em.chunks(grid), jobs))
    return with_address_links(links, source, target)
