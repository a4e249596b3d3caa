"""`dial2msa diacritize`: restoring short vowels and other marks."""

import logging
from typing import Annotated

import typer

from dial2msa.cli.options import (
    Input,
    Jobs,
    Json,
    Output,
    Text,
    input_batches,
    print_json,
    write_batches,
)
from dial2msa.io.errors import InputError
from dial2msa.io.files import refuse_overwrite
from dial2msa.io.plaintext import text_lines

app = typer.Typer(
    no_args_is_help=True,
    help="Add short vowels and other marks to Arabic text.\n\n"
    "Example: dial2msa diacritize train vowelled.txt -o vowels",
)

_MODEL = typer.Option("--model", "-m", help="A folder from `diacritize train`.")


@app.command()
def train(
    texts: Annotated[
        list[str],
        typer.Argument(metavar="TEXT...", help="Vowelled text. The first sets the conventions."),
    ],
    output: Annotated[str, typer.Option("--output", "-o", help="The model folder to write.")],
    jobs: Jobs = None,
) -> None:
    """Train a diacritizer on vowelled MSA or dialect, one sentence a line.

    Example: dial2msa diacritize train vowelled.txt more.txt.xz -o vowels
    """
    from dial2msa.diacritize import train as training
    from dial2msa.diacritize.diacritizer import FORMAT
    from dial2msa.io.storage import check_destination

    check_destination(output, FORMAT)
    model = training.train(texts, jobs)
    model.save(output)
    facts, log = model.description["training"], logging.getLogger(__name__)
    log.info("Wrote %s, from %s words.", output, f"{facts['words']:,}")
    if facts["held_out_lines"]:
        lines = f"{facts['held_out_lines']:,}"
        log.info("DER on the %s lines held out for tuning: %.2f%%.", lines, facts["held_out_der"])
    else:
        log.info("The first text is too short to tune on, so the weights are the defaults.")


@app.command()
def apply(
    model: Annotated[str, _MODEL],
    text: Text = None,
    input_path: Input = None,
    output: Output = "-",
    jobs: Jobs = None,
) -> None:
    """Vowel a text. No letter changes, and typed marks stay.

    Example: dial2msa diacritize apply -m vowels "ذهب الولد إلى المدرسة"
    """
    from dial2msa.diacritize.diacritizer import Diacritizer

    refuse_overwrite(output, [input_path])
    batches = input_batches(text, input_path, pauses=True)
    write_batches(output, Diacritizer.load(model).stream(batches, jobs))


@app.command()
def evaluate(
    reference: Annotated[str, typer.Argument(metavar="REF", help="Vowelled text.")],
    model: Annotated[str | None, _MODEL] = None,
    hypothesis: Annotated[
        str | None, typer.Option(metavar="FILE", help="Score this output instead of a model's.")
    ] = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Strip a text's marks, restore them, and report diacritic and word error rates.

    Example: dial2msa diacritize evaluate held-out.txt -m vowels --json
    """
    from dataclasses import asdict

    from dial2msa.diacritize.diacritizer import Diacritizer
    from dial2msa.diacritize.scores import error_rates, strip_marks

    if (model is None) == (hypothesis is None):
        raise InputError("give either -m MODEL or --hypothesis FILE")
    references = list(text_lines(reference))
    if model is None:
        lines = list(text_lines(str(hypothesis)))
    else:
        lines = Diacritizer.load(model).apply(map(strip_marks, references), jobs)
    rates = error_rates(lines, references, (hypothesis or "the output", reference))
    if as_json:
        print_json(asdict(rates))
        return
    print(f"DER {rates.der:6.2f}%  ({rates.der_without_endings:.2f}% without case endings)")
    print(f"WER {rates.wer:6.2f}%  ({rates.wer_without_endings:.2f}% without case endings)")
    print(f"Over {rates.letters:,} letters in {rates.words:,} words")
