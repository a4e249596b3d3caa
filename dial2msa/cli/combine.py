"""`dial2msa combine`: one translation out of several, by ROVER."""

from collections.abc import Callable
from typing import Annotated

import typer

from dial2msa.cli.options import Output, refuse_shared_input
from dial2msa.io.errors import InputError
from dial2msa.io.files import refuse_overwrite, write_text
from dial2msa.io.formats import check_format


def _language_model(path: str) -> Callable[[str], float]:
    from dial2msa.lm.scoring import load_kenlm, score_lines
    from dial2msa.text.tokenize import normalized_tokens

    model = load_kenlm(path)
    return lambda text: next(score_lines(model, [text], normalized_tokens)).log10_probability


def _confidences(given: list[float] | None, paths: list[str], is_corpus: bool) -> list[float]:
    if given and is_corpus:
        raise InputError(
            "--confidence is for line-aligned files; give a corpus a confidence column"
        )
    if given and len(given) != len(paths):
        cause = f"got {len(given)} --confidence for {len(paths)} files"
        raise InputError(f"{cause}; give one for each file, in the same order")
    return given or [1.0] * len(paths)


def combine(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Line-aligned translations, or else one corpus."),
    ],
    corpus: Annotated[
        bool, typer.Option("--corpus", help="Read several FILEs as corpora, as a single one is.")
    ] = False,
    confidence: Annotated[
        list[float] | None, typer.Option(min=0, max=1, help="Trust in each FILE; once for each.")
    ] = None,
    count_weight: Annotated[
        float, typer.Option(min=0, max=1, help="1 votes by count alone, 0 by confidence alone.")
    ] = 0.5,
    lm: Annotated[
        str | None, typer.Option(metavar="FILE", help="Let this ARPA or KenLM model vote too.")
    ] = None,
    lm_weight: Annotated[float, typer.Option(min=0, help="The weight of its vote.")] = 0.3,
    network: Annotated[
        bool, typer.Option("--network", help="Print the word network in place of the winner.")
    ] = False,
    output: Output = "-",
) -> None:
    """Vote word by word among several translations of each sentence.

    Line-aligned files give a line for each line. A corpus gives a table with a row for each source.

    Example: dial2msa combine first.txt second.txt third.txt -o best.txt
    """
    from dial2msa.align import rover
    from dial2msa.corpus.read import NoPairsError, aligned_lines, read_corpus
    from dial2msa.io.tables import write_table

    is_corpus = corpus or len(paths) == 1
    confidences = _confidences(confidence, paths, is_corpus)
    refuse_shared_input([*paths, lm])
    refuse_overwrite(output, [*paths, lm])
    model = _language_model(lm) if lm else None

    def finish(found: rover.Network) -> str:
        return rover.describe(found) if network else rover.vote(found, model, lm_weight)

    if not is_corpus:
        groups = (list(map(rover.Version, row, confidences)) for row in aligned_lines(*paths))
        check_format(output)
        with write_text(output) as file:
            file.writelines(f"{finish(n)}\n" for n in rover.build_networks(groups, count_weight))
        return
    try:
        corpora = list(map(read_corpus, paths))
    except NoPairsError as error:
        raise InputError(f"{error}. To combine plain text, give two files or more") from error
    refuse_overwrite(output, [file for part in corpora for file in part.files])
    versions = rover.group_rows(pair for part in corpora for pair in part.pairs)
    texts = map(finish, rover.build_networks(versions.values(), count_weight))
    rows = (
        (source, text, dialect or "", rover.best_confidence(group), len(group))
        for ((source, dialect), group), text in zip(versions.items(), texts, strict=True)
    )
    write_table(output, ("dialect", "msa", "variety", "confidence", "votes"), rows)
