"""The `dial2msa` command: its subcommands, and how errors reach the user."""

import gc
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from dial2msa.arrays.forking import allow_forking
from dial2msa.cli import (
    align,
    analyze,
    benchmark,
    combine,
    compare,
    corpus,
    data,
    diacritize,
    distance,
    evaluate,
    identify,
    lexicon,
    lm,
    model,
    serve,
    setup,
    train,
    translate,
    transliterate,
    treebank,
)
from dial2msa.cli.reading import add_reading_options
from dial2msa.io.errors import InputError
from dial2msa.io.files import cache_folder
from dial2msa.io.progress import show_progress
from dial2msa.io.version import __version__

# Tables hold many objects and no cycles. At the default of 700, Python keeps searching them.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(translate.translate)
app.command()(setup.setup)
app.command()(transliterate.transliterate)
app.command()(train.train)
app.command()(identify.identify)
app.command()(evaluate.evaluate)
app.command()(benchmark.benchmark)
app.command()(serve.serve)
app.command()(distance.distance)
app.command()(align.align)
app.command()(analyze.analyze)
app.command()(combine.combine)
app.add_typer(corpus.app, name="corpus")
app.add_typer(data.app, name="data")
app.add_typer(diacritize.app, name="diacritize")
app.add_typer(lexicon.app, name="lexicon")
app.add_typer(lm.app, name="lm")
lm.app.command()(compare.compare)
app.add_typer(model.app, name="model")
app.add_typer(treebank.app, name="treebank")
add_reading_options(app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"dial2msa {__version__}")
        raise typer.Exit


@app.callback()
def dial2msa(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Translate dialectal Arabic to Modern Standard Arabic.

    Example: dial2msa translate "مش عارف اعمل ايه"
    """


def _restart_in_utf8() -> None:
    """In an ASCII locale, Python can read neither Arabic arguments nor Arabic file names."""
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _unwind_on_signals() -> None:
    """By default these end Python at once, which would leave unfinished outputs behind."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup's choice stays.
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def main() -> None:
    _restart_in_utf8()
    _unwind_on_signals()
    if os.environ.get("DIAL2MSA_CACHE"):  # It holds all, Matplotlib's list of fonts too.
        os.environ.setdefault("MPLCONFIGDIR", str(cache_folder() / "matplotlib"))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("dial2msa").setLevel(logging.INFO)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        with show_progress(), allow_forking():
            try:
                app(prog_name="dial2msa")
            finally:
                sys.stdout.flush()
    except InputError as error:
        sys.exit(f"dial2msa: {error}")
    except MemoryError:
        sys.exit("dial2msa: out of memory; free some, or use less input or fewer --jobs")
    except OSError as error:
        # Python flushes standard output once more at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = f"{error.filename}: " if error.filename else ""
        is_reader_gone = isinstance(error, BrokenPipeError)
        sys.exit(1 if is_reader_gone else f"dial2msa: {place}{error.strerror or error}")
    finally:
        gc.freeze()  # Spares a last search at exit.
