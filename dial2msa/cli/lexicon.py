"""`dial2msa lexicon`: building, searching, merging and pivoting dialect-MSA dictionaries."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dial2msa.cli.options import Corpora, Jobs, Json, KeepLatin, print_json, print_table
from dial2msa.io.errors import InputError
from dial2msa.io.files import refuse_overwrite, refuse_shared_output
from dial2msa.io.formats import TABLE_SUFFIXES, format_suffix
from dial2msa.io.tables import check_table_format, write_table
from dial2msa.text.varieties import parse_code

if TYPE_CHECKING:
    from dial2msa.corpus.pairs import Corpus
    from dial2msa.lexicon.entries import Entry

app = typer.Typer(
    no_args_is_help=True,
    help="Build, search and export lexicons.\n\nExample: dial2msa lexicon lookup وعربيتك",
)
_log = logging.getLogger(__name__)

Files = list[str] | None
Lexicons = Annotated[
    Files, typer.Option("--lexicon", "-l", help="A lexicon; may repeat. Default: the shipped one.")
]
Export = Annotated[
    str, typer.Option("--output", "-o", help="A table, a .html or .lift file, or - for stdout.")
]
Label = Annotated[str | None, typer.Option(help="The dialect of rows that name none.")]
_CONFLICTS_SHOWN = 10


def _entries(paths: Files) -> list["Entry"]:
    from dial2msa.lexicon.sources import load_entries

    return load_entries(*paths or ())


def _rows(paths: Files, dialect: str | None = None) -> list["Entry"]:
    """With the rejected ones."""
    from dial2msa.lexicon.sources import load_rows

    code = parse_code(dialect) if dialect else None
    entries = (entry for path in paths or () for entry in load_rows(path))
    return [entry._replace(variety=entry.variety or code) for entry in entries]


def _corpora(paths: Files, dialect: str | None = None) -> list["Corpus"]:
    from dial2msa.corpus.check import warn_of_shifted_pairs
    from dial2msa.corpus.read import read_corpus

    code = parse_code(dialect) if dialect else None
    corpora = list(map(read_corpus, paths or ()))
    for corpus in corpora:
        corpus.pairs[:] = [pair._replace(dialect=pair.dialect or code) for pair in corpus.pairs]
        warn_of_shifted_pairs(corpus)
    return corpora


@app.command()
def build(
    paths: Corpora,
    output: Export = "-",
    min_count: Annotated[int, typer.Option(min=1, help="Sentences that must show a sense.")] = 1,
    min_probability: Annotated[
        float, typer.Option(min=0, max=1, help="The least probability of a sense.")
    ] = 0.1,
    max_senses: Annotated[int, typer.Option(min=1, help="The most senses of a word.")] = 5,
    keep_same: Annotated[
        bool, typer.Option("--keep-same", help="Keep words that MSA writes alike.")
    ] = False,
    keep_doubtful: Annotated[
        bool, typer.Option("--keep-doubtful", help="Keep senses on weak evidence, to check them.")
    ] = False,
    method: Annotated[
        Literal["hmm", "ibm1", "ibm2", "smith-waterman"], typer.Option(help="The word aligner.")
    ] = "hmm",
    consensus: Annotated[
        bool, typer.Option("--consensus", help="First vote a sentence's translations into one.")
    ] = False,
    marks: Annotated[
        Files, typer.Option(help="A lexicon whose marked rows to keep, as the output's own are.")
    ] = None,
    dialect: Label = None,
    jobs: Jobs = None,
) -> None:
    """Build a lexicon of words and fixed expressions from parallel sentences.

    Example: dial2msa lexicon build pairs.csv -o lexicon.html --min-count 2
    """
    from dial2msa.lexicon.build import build_lexicon
    from dial2msa.lexicon.entries import by_headword
    from dial2msa.lexicon.export import choose_format, export_lexicon
    from dial2msa.lexicon.files import annotated_rows
    from dial2msa.lexicon.marks import carry_marks
    from dial2msa.lexicon.senses import Thresholds

    earlier = [] if choose_format(output) else annotated_rows(output)
    earlier += _rows(marks, dialect)
    corpora = _corpora(paths, dialect)
    refuse_overwrite(output, (file for corpus in corpora for file in corpus.files))
    thresholds = Thresholds(min_count, min_probability, max_senses, keep_same, keep_doubtful)
    entries = build_lexicon(corpora, thresholds, method, consensus, jobs)
    if not entries:
        raise InputError("no sense passes; add pairs, lower the thresholds or use --keep-doubtful")
    export_lexicon(output, entries := carry_marks(entries, earlier))
    _log.info(f"Wrote {len(entries):,} senses of {len(by_headword(entries)):,} headwords.")


@app.command()
def lookup(
    word: Annotated[str, typer.Argument(help="Dialect or MSA; or English, Arabizi or Buckwalter.")],
    lexicons: Lexicons = None,
    side: Annotated[
        Literal["dialect", "msa"] | None, typer.Option(help="Search this side only.")
    ] = None,
    dialect: Annotated[str | None, typer.Option(help="Show this dialect only.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most senses to show.")] = 20,
    keep_latin: KeepLatin = False,
    json: Json = False,
) -> None:
    """Look a word up in either direction. Exits with 1 if nothing is even near.

    Example: dial2msa lexicon lookup وعربيتك
    """
    from dial2msa.lexicon.lookup import Lexicon
    from dial2msa.lexicon.report import match_table
    from dial2msa.text.latin import latin_lines

    lexicon = Lexicon.load(*lexicons or (), lazy=True)
    look_up = partial(lexicon.lookup, side=side, variety=dialect, limit=limit)
    if keep_latin or not latin_lines([word]):
        matches = look_up(word)
    else:
        from dial2msa.arabizi.lookup import with_arabizi
        from dial2msa.arabizi.reader import ArabiziReader

        matches = with_arabizi(ArabiziReader(), look_up, word, limit)
    if json:
        print_json([match.to_json() for match in matches])
    if not matches:
        raise InputError(f"no entry for {word[:80]!r} or near it; try its stem, or another lexicon")
    if not json:
        print_table(*match_table(matches))


@app.command()
def merge(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="LEXICON...", help="Most trusted first. `shipped` names our own."),
    ],
    output: Export = "-",
    cognates: Annotated[
        Files, typer.Option(help="A related dialect's lexicon, to lend MSA to its cognates.")
    ] = None,
    bridge: Annotated[
        Files, typer.Option(help="A lexicon whose MSA is reached through English glosses.")
    ] = None,
    corpus: Annotated[Files, typer.Option(help="Pairs to induce probabilities from.")] = None,
    conflicts: Annotated[
        str | None, typer.Option(help="Write all conflicts to this table.")
    ] = None,
    dialect: Label = None,
) -> None:
    """Merge lexicons by precedence: given MSA, then cognates, then English glosses.

    Example: dial2msa lexicon merge checked.xlsx maknuune.tsv --bridge shipped -o merged.csv
    """
    from dial2msa.lexicon.export import choose_format, export_lexicon
    from dial2msa.lexicon.files import annotated_rows
    from dial2msa.lexicon.induce import induce_probabilities
    from dial2msa.lexicon.marks import keep_marks
    from dial2msa.lexicon.merge import Conflict, merge_lexicons
    from dial2msa.lexicon.report import merge_summary

    corpora = _corpora(corpus, dialect)
    inputs = [*paths, *(cognates or ()), *(bridge or ()), *(f for c in corpora for f in c.files)]
    for path in (output, conflicts):
        refuse_overwrite(path, inputs)
    refuse_shared_output([output, conflicts])
    check_table_format(conflicts)
    earlier = [] if choose_format(output) else annotated_rows(output)
    lexicons = [_rows([path], dialect) for path in paths]
    merged = merge_lexicons(lexicons, _entries(cognates), _entries(bridge))
    pairs = [pair for each in corpora for pair in each.pairs]
    entries = induce_probabilities(merged.entries, pairs) if pairs else merged.entries
    export_lexicon(output, keep_marks(entries, earlier))
    if conflicts:
        write_table(conflicts, Conflict._fields, merged.conflicts)
    _log.info(
        "%s", merge_summary(merged, sum(map(len, lexicons)), 0 if conflicts else _CONFLICTS_SHOWN)
    )


@app.command()
def export(
    paths: Annotated[list[str], typer.Argument(metavar="LEXICON...", help="Or `shipped`.")],
    output: Annotated[str, typer.Option("--output", "-o", help="A file, or - for stdout.")] = "-",
    format: Annotated[
        Literal["solr", "elasticsearch", "lift", "html"] | None,
        typer.Option(help="Default: by the suffix of the output."),
    ] = None,
    dialect: Annotated[str | None, typer.Option(help="Write this dialect only.")] = None,
    checked: Annotated[bool, typer.Option("--checked", help="Write checked senses only.")] = False,
) -> None:
    """Write lexicons as search synonyms, or as LIFT for a dictionary editor.

    Example: dial2msa lexicon export lexicon.csv --format solr -o synonyms.txt
    """
    from dial2msa.lexicon.entries import CHECKED, is_used_in
    from dial2msa.lexicon.export import export_lexicon

    refuse_overwrite(output, paths)
    if format is None and format_suffix(output) in ("", ".txt", *TABLE_SUFFIXES):
        raise InputError("give --format, or an output named .lift or .html; `merge` writes tables")
    code = parse_code(dialect) if dialect else None
    entries = [entry for entry in _entries(paths) if is_used_in(entry, code)]
    if not (entries := [entry for entry in entries if entry.status == CHECKED or not checked]):
        raise InputError("no sense is left to export; check its status and variety")
    export_lexicon(output, entries, format)


@app.command()
def pivot(
    source: Annotated[str, typer.Option("--from", metavar="CODE", help="The words' dialect.")],
    target: Annotated[str, typer.Option("--to", metavar="CODE", help="The dialect wanted.")],
    word: Annotated[str | None, typer.Argument(help="Default: every word of the dialect.")] = None,
    lexicons: Lexicons = None,
    output: Annotated[
        str, typer.Option("--output", "-o", help="A .tsv, .csv or .jsonl file, or - for stdout.")
    ] = "-",
    json: Json = False,
) -> None:
    """Translate words from one dialect to another through MSA.

    Example: dial2msa lexicon pivot دلوقتي --from egy --to lev
    """
    from dial2msa.lexicon.lookup import Lexicon
    from dial2msa.lexicon.pivot import Equivalent, pivot_lexicon

    refuse_overwrite(output, lexicons or ())
    found = pivot_lexicon(Lexicon.load(*lexicons or (), lazy=True), source, target, word)
    if json and output == "-":
        print_json([each._asdict() for each in found])
    else:
        write_table(output, Equivalent._fields, found)


@app.command()
def patterns(
    paths: Annotated[
        Files, typer.Argument(metavar="[CORPUS]...", help="Default: the shipped sentences.")
    ] = None,
    lexicons: Annotated[
        Files, typer.Option("--lexicon", "-l", help="Take the words of this lexicon.")
    ] = None,
    dialect: Annotated[str | None, typer.Option(help="Show this dialect only.")] = None,
    top: Annotated[int, typer.Option(min=1, help="Rewrites to show for each dialect.")] = 15,
    jobs: Jobs = None,
    json: Json = False,
) -> None:
    """List the commonest letter and affix rewrites of each dialect, with examples.

    Example: dial2msa lexicon patterns pairs.csv --top 10
    """
    from dial2msa.lexicon.entries import is_used_in
    from dial2msa.lexicon.patterns import find_patterns
    from dial2msa.lexicon.report import pattern_table

    code, entries = parse_code(dialect) if dialect else None, _entries(lexicons)
    if paths or not lexicons:
        from dial2msa.lexicon.build import build_lexicon
        from dial2msa.lexicon.senses import Thresholds
        from dial2msa.lexicon.sources import SHIPPED_SENTENCES

        # A rewrite is borne out by other words, so one sighting of a word is enough.
        corpora = _corpora(paths or [str(SHIPPED_SENTENCES)])
        entries += build_lexicon(corpora, Thresholds(keep_doubtful=True), jobs=jobs)
    found = find_patterns((entry for entry in entries if is_used_in(entry, code)), top)
    if json:
        print_json([pattern.to_json() for pattern in found])
    else:
        print_table(*pattern_table(found))
