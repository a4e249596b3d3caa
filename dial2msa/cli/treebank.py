"""`dial2msa treebank`: cleaning dialect trees, and parsing dialect with an MSA parser."""

import json
import logging
import sys
from typing import Annotated, Literal

import typer

from dial2msa.cli.options import Input, Json, Output, Text, input_batches, print_json, print_table
from dial2msa.io.files import refuse_overwrite, write_text
from dial2msa.io.formats import check_format

app = typer.Typer(
    no_args_is_help=True,
    help="Clean treebanks, and parse dialect through MSA.\n\n"
    "Example: dial2msa treebank clean calls.tree",
)

ParserFolder = Annotated[str, typer.Option("--model", "-m", help="A folder from `treebank train`.")]
Dialect = Annotated[
    str | None, typer.Option(metavar="CODE", help="Use only this dialect's words. Default: all.")
]
Lexicons = Annotated[
    list[str] | None,
    typer.Option("--lexicon", "-l", help="A lexicon file, or `shipped`, the default. Repeatable."),
]


@app.command()
def clean(
    path: Annotated[str, typer.Argument(metavar="FILE", help="Penn-style trees, or - for stdin.")],
    output: Output = "-",
    as_json: Json = False,
) -> None:
    """Remove disfluencies, then empty and one-word trees, and write one tree a line.

    The counts go to standard error, or with -o FILE to standard output.

    Example: dial2msa treebank clean calls.tree -o clean.tree --json
    """
    from collections import Counter

    from dial2msa.treebank import clean as cleaning
    from dial2msa.treebank.penn import one_line, read_penn

    refuse_overwrite(output, [path])
    counts: Counter[str] = Counter()
    check_format(output)
    with write_text(output) as file:
        file.writelines(one_line(tree) + "\n" for tree in cleaning.clean(read_penn(path), counts))
    report = "\n".join(f"{name:32}{counts[key]:9,}" for key, name in cleaning.COUNTS.items())
    if as_json:
        report = json.dumps({key: counts[key] for key in cleaning.COUNTS})
    print(report, file=sys.stderr if output == "-" else sys.stdout)


@app.command()
def train(
    paths: Annotated[list[str], typer.Argument(metavar="CONLLU...", help="MSA dependency trees.")],
    output: Annotated[str, typer.Option("--output", "-o", help="The model folder to write.")],
    iterations: Annotated[int, typer.Option(min=1, help="Passes over the trees.")] = 5,
) -> None:
    """Train a UDPipe tagger and parser on MSA. Needs the `parse` extra.

    Example: dial2msa treebank train msa.conllu -o msa-parser
    """
    from dial2msa.treebank.parser import train_parser

    train_parser(paths, output, iterations)
    logging.getLogger(__name__).info("Wrote %s.", output)


@app.command()
def parse(
    model: ParserFolder,
    text: Text = None,
    input_path: Input = None,
    output: Output = "-",
    dialect: Dialect = None,
    lexicons: Lexicons = None,
    dictionary: Annotated[
        Literal["none", "small", "large"],
        typer.Option(help="Map no words to MSA, function words only, or all."),
    ] = "large",
) -> None:
    """Segment dialect text, parse it as MSA, and write CoNLL-U over the original words.

    Example: dial2msa treebank parse -m msa-parser --dialect lev "بدي روح عالبيت"
    """
    from itertools import chain

    from dial2msa.treebank.conllu import format_tree
    from dial2msa.treebank.dialect import DialectParser
    from dial2msa.treebank.dictionary import read_entries
    from dial2msa.treebank.parser import Parser

    refuse_overwrite(output, [input_path, *(lexicons or ())])
    batches = input_batches(text, input_path)
    parser = DialectParser(Parser(model), read_entries(lexicons), dictionary, dialect)
    check_format(output)
    with write_text(output) as file:
        for line, trees in enumerate(chain.from_iterable(map(parser.parse_lines, batches)), 1):
            file.writelines(format_tree(tree, f"{line}-{at}") for at, tree in enumerate(trees, 1))
            file.flush()


@app.command()
def compare(
    gold: Annotated[str, typer.Argument(metavar="CONLLU", help="Dialect trees to score against.")],
    model: ParserFolder,
    dialect: Dialect = None,
    lexicons: Lexicons = None,
    as_json: Json = False,
) -> None:
    """Score tagging and parsing with no dictionary, a small one and a large one.

    Example: dial2msa treebank compare levantine.conllu -m msa-parser --dialect lev
    """
    from dataclasses import asdict, astuple

    from dial2msa.treebank import dialect as parsing
    from dial2msa.treebank.conllu import read_trees
    from dial2msa.treebank.dictionary import read_entries
    from dial2msa.treebank.parser import Parser

    rows = parsing.compare(Parser(model), read_entries(lexicons), list(read_trees(gold)), dialect)
    if as_json:
        print_json([asdict(row) | {"errors_cut": row.errors_cut(rows[0])} for row in rows])
        return
    header = ["Dictionary", "Entries", "Words", "UPOS", "UAS", "LAS", "UAS, gold tags"]
    print_table([*header, "LAS, gold tags"], map(astuple, rows), digits=1)
    for row in rows[1:]:
        cuts = (
            f"{key.upper()} {row.errors_cut(rows[0])[key]:.1f}%" for key in ("upos", "uas", "las")
        )
        print(f"Errors cut by the {row.dictionary} dictionary:", ", ".join(cuts))
