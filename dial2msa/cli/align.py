"""`dial2msa align`: which words of each pair translate which."""

from typing import Annotated, Literal

import typer

from dial2msa.cli.options import Corpora, Jobs, Output
from dial2msa.io.files import refuse_overwrite


def _lexicon_translations(paths: list[str]) -> dict[tuple[str, str], float]:
    from dial2msa.lexicon.entries import by_headword, form_keys, shares
    from dial2msa.lexicon.files import read_lexicon

    known: dict[tuple[str, str], float] = {}
    for senses in by_headword(read_lexicon(*paths)).values():
        for sense, share in zip(senses, shares(senses), strict=True):
            sources, targets = (" ".join(form_keys(side)).split() for side in sense[:2])
            for words in ((source, target) for source in sources for target in targets):
                known[words] = max(known.get(words, 0), share / len(sources))
    return known


def _model_translations(folder: str) -> dict[tuple[str, str], float]:
    """How often each word is in the translation of a phrase of one word."""
    from dial2msa.model.folder import load_model
    from dial2msa.phrases.table import TOTAL

    tables = load_model(folder)[0].tables
    table, words = tables.phrases, tables.words.vocabulary.words
    pairs = table.targets.owners()
    rows = table.offsets.searchsorted(pairs, "right") - 1
    kept = (table.sources.lengths()[rows] == 1) & (table.counts[pairs, TOTAL] > 0)
    pairs, rows = pairs[kept], rows[kept]
    shares = table.counts[pairs, TOTAL] / (table.source_counts[rows, TOTAL] + 1)
    sources, targets = words(table.sources.take(rows).values), words(table.targets.values[kept])
    known: dict[tuple[str, str], float] = {}
    for source, target, share in zip(sources, targets, shares.tolist(), strict=True):
        known[source, target] = min(1, known.get((source, target), 0) + share)
    return known


def align(
    corpora: Corpora,
    method: Annotated[
        Literal["ibm1", "ibm2", "hmm", "smith-waterman"],
        typer.Option(help="hmm makes the fewest errors. All work on a single pair too."),
    ] = "hmm",
    form: Annotated[
        Literal["pharaoh", "table", "html"] | None,
        typer.Option(
            "--format",
            help="Links such as 0-0 1-2, a table of words, or a picture. Default: by the suffix.",
        ),
    ] = None,
    symmetrize: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="How the two directions are joined: grow-attach, grow-diag-final-and, "
            "grow-diag-final, grow-diag, grow, intersection, union, forward or reverse.",
        ),
    ] = "grow-attach",
    learn_from: Annotated[
        list[str] | None,
        typer.Option(metavar="CORPUS", help="Also learn from these pairs, without printing them."),
    ] = None,
    lexicons: Annotated[
        list[str] | None,
        typer.Option("--lexicon", "-l", metavar="FILE", help="Favour this lexicon's translations."),
    ] = None,
    model: Annotated[
        str | None, typer.Option("--model", "-m", help="Favour this model's translations.")
    ] = None,
    output: Output = "-",
    jobs: Jobs = None,
) -> None:
    """Align the words of dialect-MSA pairs. Positions count the tokens between spaces, from 0.

    Example: dial2msa align pairs.csv --format html -o links.html
    """
    from dial2msa.align.formats import format_for, write_links
    from dial2msa.align.pairs import align_pairs
    from dial2msa.corpus.read import read_corpus

    format_for(output, form)
    shown, hidden = (list(map(read_corpus, paths)) for paths in (corpora, learn_from or []))
    files = [file for corpus in shown + hidden for file in corpus.files]
    refuse_overwrite(output, [*files, *(lexicons or [])])
    pairs, more = ([pair for corpus in part for pair in corpus.pairs] for part in (shown, hidden))
    known = _model_translations(model) if model else {}
    known |= _lexicon_translations(lexicons) if lexicons else {}
    write_links(output, pairs, align_pairs(pairs, method, symmetrize, jobs, known, more), form)
