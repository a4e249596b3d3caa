"""`dial2msa corpus`: describe and prepare corpora."""

import logging
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dial2msa.cli.options import Jobs, Json, Output, print_json, print_table
from dial2msa.io.errors import InputError
from dial2msa.io.files import refuse_overwrite
from dial2msa.text.varieties import group_of, parse_code

if TYPE_CHECKING:
    from dial2msa.corpus.rows import Rows

app = typer.Typer(
    no_args_is_help=True,
    help="Describe and prepare corpora.\n\nExample: dial2msa corpus stats pairs.csv",
)
_log = logging.getLogger(__name__)


def _option(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, **more)


Source = Annotated[
    str, typer.Argument(metavar="CORPUS", help="Pairs, or text with a sentence on each line.")
]
Column = Annotated[str | None, _option("Take the text from this column of a table.")]
Lines = Annotated[bool, _option("Read plain lines, even if they look like pairs.", "--lines")]
Seed = Annotated[int, _option("The same seed gives the same choice.")]


def _check_outputs(rows: "Rows", *outputs: Any, also_read: Any = (), to: str | None = None) -> None:
    from dial2msa.corpus.write import output_files

    for output in filter(None, outputs):
        for path in output_files(output, to) if rows.kind == "pairs" else [output]:
            refuse_overwrite(path, [*rows.files, *also_read])


@app.command()
def stats(
    corpus: Source,
    test: Annotated[str | None, _option("Measure this test set's overlap with CORPUS.")] = None,
    top: Annotated[int, _option("How many of the commonest words to show.", min=0)] = 10,
    column: Column = None,
    lines: Lines = False,
    as_json: Json = False,
) -> None:
    """Count sentences and words, and measure how much the two sides share.

    Example: dial2msa corpus stats data/train --test data/dev
    """
    from tabulate import tabulate

    from dial2msa.corpus.rows import read_rows
    from dial2msa.corpus.stats import corpus_stats, stats_table

    held_out = read_rows(test, column, lines, "test") if test else None
    figures = corpus_stats(read_rows(corpus, column, lines), held_out, top)
    if as_json:
        print_json(figures)
        return
    header, rows, notes = stats_table(figures)
    print(
        tabulate(
            rows, header, disable_numparse=True, colalign=["left", *["right"] * (len(header) - 1)]
        )
    )
    print("", *notes, sep="\n")


@app.command("filter")
def filter_corpus(
    corpus: Source,
    output: Output = "-",
    rejects: Annotated[str | None, _option("Write a table of what was removed, and why.")] = None,
    strong: Annotated[
        bool | None, _option("Require a strong dialect word. Default: for posts.")
    ] = None,
    words: Annotated[list[str] | None, _option("A file of strong words to use instead.")] = None,
    dialect: Annotated[str | None, _option("Require this dialect's strong words.")] = None,
    min_chars: Annotated[int | None, _option("Default: 25 for posts.", min=0)] = None,
    max_chars: Annotated[int | None, _option("Default: 90 for posts; 0 is none.", min=0)] = None,
    keep_duplicates: Annotated[bool, _option("Keep repeats.", "--keep-duplicates")] = False,
    sample: Annotated[int | None, _option("Keep a random sample of this size.", min=1)] = None,
    seed: Seed = 0,
    min_confidence: Annotated[float | None, _option("For pairs.", min=0, max=1)] = None,
    max_ratio: Annotated[float | None, _option("Of a pair's lengths. Default: 3.", min=1)] = None,
    untranslated: Annotated[
        bool, _option("Drop pairs whose MSA holds a strong word.", "--drop-untranslated")
    ] = False,
    lm: Annotated[str | None, _option("Drop MSA that this ARPA model finds unnatural.")] = None,
    min_naturalness: Annotated[
        float | None, _option("Least mean log10 probability of a word. Default: -5.", max=0)
    ] = None,
    column: Column = None,
    lines: Lines = False,
    as_json: Json = False,
) -> None:
    """Select dialect posts, or drop poor pairs, and count what each rule removed.

    Example: dial2msa corpus filter posts.txt --dialect egy --sample 6000 -o egy.txt
    """
    from dial2msa.corpus import filter as rules
    from dial2msa.corpus.rows import read_rows
    from dial2msa.corpus.strong import strong_words

    if as_json and "-" in (output, rejects):
        raise InputError("--json takes standard output; name a file with -o")
    if min_naturalness is not None and lm is None:
        raise InputError("--min-naturalness needs --lm, a model from `dial2msa lm train`")
    rows = read_rows(corpus, column, lines)
    _check_outputs(rows, output, rejects, also_read=[*(words or ()), lm])
    is_pair = rows.kind == "pairs"
    shortest, longest = (None, None) if is_pair else rules.POST_CHARACTERS
    naturalness = None
    if lm:
        from dial2msa.lm.naturalness import Naturalness

        naturalness = Naturalness.from_arpa(lm).scores
    needs_strong = (bool(dialect) or not is_pair) if strong is None else strong
    wanted = rules.Criteria(
        strong=strong_words(words or (), dialect and group_of(dialect)) if needs_strong else None,
        min_characters=shortest if min_chars is None else min_chars,
        max_characters=longest if max_chars is None else max_chars,
        keep_duplicates=keep_duplicates,
        sample=sample,
        seed=seed,
        naturalness=naturalness,
        min_naturalness=rules.NATURALNESS if min_naturalness is None else min_naturalness,
        min_confidence=min_confidence,
        max_length_ratio=max_ratio or (rules.LENGTH_RATIO if is_pair else None),
        untranslated=strong_words(words or ()) if untranslated else None,
    )
    counts = rules.filter_to_files(rows, wanted, output, rejects)
    if as_json:
        print_json(counts)
    else:
        _log.info("\n".join(f"{count:>11,}  {reason}" for reason, count in counts.items()))


@app.command()
def clean(
    corpus: Source,
    output: Output = "-",
    reference: Annotated[list[str] | None, _option("Clean MSA text to learn from.")] = None,
    spelling: Annotated[bool, _option("Correct the MSA. Turn this off for dialect text.")] = True,
    spaces: Annotated[bool, _option("Also mend joined and split words.")] = True,
    fold: Annotated[bool, _option("Merge hamza forms, ة and ى, as models do.", "--fold")] = False,
    column: Column = None,
    lines: Lines = False,
) -> None:
    """Remove marks and stretching, and correct hamza, ة, ى and spaces in MSA.

    Example: dial2msa corpus clean pairs.csv --reference wikipedia.txt -o clean.csv
    """
    from dial2msa.corpus.clean import clean_rows, corrector, plain_words
    from dial2msa.corpus.rows import read_rows, write_rows
    from dial2msa.lm.text import read_encoded

    rows = read_rows(corpus, column, lines)
    _check_outputs(rows, output, also_read=reference or ())
    text = read_encoded(reference, plain_words) if reference and spelling else None
    write_rows(output, clean_rows(rows, corrector(text, spaces) if spelling else None, fold))


@app.command()
def convert(
    corpus: Source,
    output: Output = "-",
    to: Annotated[
        str | None,
        _option("csv, tsv, jsonl, xlsx, bars, aligned, padic or madar. Default: by the suffix."),
    ] = None,
    to_buckwalter: Annotated[
        bool | None, _option("Transliterate the texts.", "--to-buckwalter/--from-buckwalter")
    ] = None,
    dialect: Annotated[str | None, _option("The dialect of pairs that name none.")] = None,
    split: Annotated[str | None, _option("Write train, dev and test, such as 80,10,10.")] = None,
    seed: Seed = 0,
    column: Column = None,
    lines: Lines = False,
) -> None:
    """Write a corpus in another layout or script, whole or split by sentence.

    Example: dial2msa corpus convert padic.xml -o padic.tsv --split 80,10,10
    """
    from dial2msa.corpus import convert as converting
    from dial2msa.corpus.rows import read_rows, write_rows

    if split and output == "-":
        raise InputError("--split writes several files; name them with -o, such as -o pairs.tsv")
    rows = converting.labelled(read_rows(corpus, column, lines), dialect and parse_code(dialect))
    rows = converting.transliterated(rows, False) if to_buckwalter is False else rows
    parts = converting.split_parts(rows, split, seed, output) if split else {output: rows}
    _check_outputs(rows, *parts, to=to)
    for path, part in parts.items():
        count = write_rows(path, converting.transliterated(part) if to_buckwalter else part, to)
        if path != "-":
            _log.info("%s: %s rows", path, f"{count:,}")


@app.command()
def enrich(
    vocabulary: Annotated[str, _option("Dialect text, or pairs, whose words the drafts use.")],
    msa: Annotated[str | None, typer.Argument(metavar="[MSA]", help="Text to rewrite.")] = None,
    output: Output = "-",
    dialect: Annotated[str | None, _option("Use only this dialect's pairs.")] = None,
    threshold: Annotated[float, _option("The greatest distance to keep.", min=0)] = 0.03,
    min_count: Annotated[int, _option("Use dialect words seen this often.", min=1)] = 1,
    corrected: Annotated[
        str | None, _option("Instead, report the effort by threshold on these corrected pairs.")
    ] = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Draft dialect sentences from MSA ones, for a speaker to correct.

    Example: dial2msa corpus enrich msa.txt --vocabulary padic.tsv --dialect alg -o drafts.csv
    """
    from dial2msa.corpus import enrich as enriching
    from dial2msa.corpus.rows import read_rows
    from dial2msa.io.plaintext import text_lines
    from dial2msa.io.tables import write_table

    if (msa is None) == (corrected is None):
        raise InputError("give either MSA text to rewrite, or --corrected pairs to report on")
    code = dialect and parse_code(dialect)
    rows = read_rows(vocabulary).of_dialect(code)
    refuse_overwrite(output, [*rows.files, msa])
    words = enriching.dialect_vocabulary(rows.texts(), min_count)
    if corrected is not None:
        if (pairs := read_rows(corrected, split="dev")).kind != "pairs":
            raise InputError("holds no pairs; give the table of drafts, corrected", corrected)
        thresholds = sorted({*enriching.THRESHOLDS, threshold})
        report = enriching.effort_by_threshold(pairs.of_dialect(code).rows, words, thresholds, jobs)
        if as_json:
            print_json([row._asdict() for row in report])
        else:
            print_table(enriching.Effort._fields, report, 3)
    elif msa is not None:
        drafts = enriching.draft_sentences(text_lines(msa), words, threshold, jobs)
        cells = ((text, source, code, round(distance, 5)) for text, source, distance in drafts)
        header = ("dialect", "msa", "variety", "distance")
        write_table(output, header, cells, ".jsonl" if as_json else None)
        _log.info("%s sentences are within %g.", f"{len(drafts):,}", threshold)
