"""The way in: read some files as corpora or as word lists, and measure them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dial2msa.dialects.matrix import Distances
from dial2msa.dialects.options import CORPUS_METRICS, LEVENSHTEIN, Options
from dial2msa.dialects.sources import choose, list_files
from dial2msa.dialects.wordlists import is_word_table, read_word_lists
from dial2msa.io.errors import InputError, check_choice
from dial2msa.io.files import AnyPath

if TYPE_CHECKING:
    from dial2msa.dialects.histogram import Histogram


class Comparison(NamedTuple):
    results: list[Distances]  # The chosen metric comes first.
    sizes: dict[str, dict[str, int]]  # Counts that describe each variety.
    histograms: list["Histogram"]
    left_out: dict[str, str]  # Why a metric that was not asked for by name is missing.


def compare(
    paths: Sequence[AnyPath], options: Options | None = None, everything: bool = False
) -> Comparison:
    """Measure by the chosen metric, or with `everything` by all that suit the input."""
    options, files = options or Options(), list_files(paths)
    if options.metric:
        check_choice("metric", options.metric, (*CORPUS_METRICS, LEVENSHTEIN))
    wants_lists = options.metric == LEVENSHTEIN or options.by_length or options.transpose
    wants_corpora = options.metric in CORPUS_METRICS or options.histogram
    has_lists = any(is_word_table(file, titled_only=wants_corpora) for file in files)
    if not (wants_lists or options.notation or options.variants or has_lists):
        return _compare_corpora(files, options, everything)
    if wants_corpora:
        asked = "the histogram" if options.histogram else options.metric
        cause = f"{asked} needs running text, but the input or the options are of word lists"
        raise InputError(f"{cause}; use --metric levenshtein alone, or give corpora")
    return _compare_word_lists(files, options)


def _compare_word_lists(files: list[Path], options: Options) -> Comparison:
    from dial2msa.dialects.levenshtein import word_list_distances

    lists = read_word_lists(files, options.transpose)
    names = list(lists)
    lists = {names[at]: lists[names[at]] for at in choose(names, options.only, options.without)}
    rule, normalized = options.variants or "nearest", bool(options.normalize)
    distances = word_list_distances(lists, options.notation, options.by_length, rule, normalized)
    filled = {name: len(list(filter(str.strip, cells.values()))) for name, cells in lists.items()}
    return Comparison([distances], {name: {"items": n} for name, n in filled.items()}, [], {})


def _compare_corpora(files: list[Path], options: Options, everything: bool) -> Comparison:
    from dial2msa.dialects import lexical
    from dial2msa.dialects.counts import count_words
    from dial2msa.dialects.texts import read_texts

    texts = read_texts(files, line_aligned=bool(options.parallel))
    kept = choose([text.name for text in texts], options.only, options.without)
    normalized, parallel = options.normalize is not False, options.parallel is not False
    corpora = count_words([texts[at] for at in kept], normalized, parallel)
    lexical.warn_if_unrelated(corpora)
    histograms, left_out = [], {}
    if options.histogram or (everything and corpora.shared_rows):
        from dial2msa.dialects.histogram import edit_histograms

        try:
            histograms = edit_histograms(corpora, options.reference, options.jobs)
        except InputError as error:
            if options.histogram:
                raise
            left_out["aligned words"] = str(error)
    chosen = options.metric or CORPUS_METRICS[0]
    results = [lexical.METRICS[chosen](corpora, options)]
    for metric in CORPUS_METRICS if everything else ():
        try:
            results += [lexical.METRICS[metric](corpora, options)] if metric != chosen else []
        except InputError as error:
            left_out[metric] = str(error)
    return Comparison(results, corpora.sizes(), histograms, left_out)
