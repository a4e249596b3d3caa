"""`dial2msa lm`: estimating n-gram language models, and scoring text with them."""

import logging
import re
from typing import Annotated, Literal

import typer

from dial2msa.cli.options import Jobs, Json, print_json
from dial2msa.io.errors import InputError
from dial2msa.io.files import refuse_overwrite
from dial2msa.io.formats import check_format
from dial2msa.io.plaintext import text_lines

app = typer.Typer(
    no_args_is_help=True,
    help="Train n-gram language models, and score text.\n\n"
    "Example: dial2msa lm train msa.txt -o msa.arpa",
)

NoNormalize = Annotated[
    bool,
    typer.Option("--no-normalize", help="Take the tokens between spaces as they are."),
]


def _thresholds(prune: str) -> list[int]:
    counts = prune.replace(",", " ").split()
    if not all(re.fullmatch(r"\d{1,9}", count) for count in counts):
        raise InputError(f"--prune takes a count for each order, as in 0,0,1, not {prune!r}")
    return list(map(int, counts))


@app.command()
def train(
    texts: Annotated[
        list[str], typer.Argument(metavar="TEXT...", help="Files with one sentence a line.")
    ],
    output: Annotated[
        str, typer.Option("--output", "-o", help="The ARPA file; .gz, .bz2 or .xz packs it.")
    ],
    order: Annotated[int, typer.Option(help="The longest n-gram, from 1 to 6.")] = 3,
    smoothing: Annotated[
        Literal["kn", "wb"], typer.Option(help="Modified Kneser-Ney, or Witten-Bell.")
    ] = "kn",
    prune: Annotated[
        str,
        typer.Option(
            metavar="COUNTS",
            help="Drop n-grams seen at most this often: 0,0,1 drops singletons from order 3 up.",
        ),
    ] = "0",
    max_words: Annotated[
        int | None, typer.Option(min=1, help="Count all but this many commonest words as <unk>.")
    ] = None,
    no_normalize: NoNormalize = False,
    jobs: Jobs = None,
) -> None:
    """Estimate a language model, and write it as an ARPA file.

    Example: dial2msa lm train msa.txt.xz -o msa.arpa --order 5 --prune 0,0,1
    """
    from dial2msa.lm.arpa import write_arpa
    from dial2msa.lm.estimate import check_settings, estimate
    from dial2msa.lm.text import read_encoded, read_normalized

    thresholds = _thresholds(prune)
    check_settings(order, smoothing, thresholds)
    refuse_overwrite(output, texts)
    check_format(output, "an ARPA file", [".arpa"])
    text = read_encoded(texts, None, jobs) if no_normalize else read_normalized(texts, jobs)
    if not text.words:
        raise InputError("holds no words; give text with one sentence a line", ", ".join(texts))
    model = estimate(text, order, smoothing, thresholds, jobs, max_words)
    write_arpa(model, output, jobs)
    sizes = (f"{len(ngrams.words):,} {n}-grams" for n, ngrams in enumerate(model.ngrams, 1))
    logging.getLogger(__name__).info("Wrote %s.", ", ".join(sizes))


@app.command()
def score(
    lm: Annotated[str, typer.Argument(metavar="LM", help="An ARPA or KenLM binary file.")],
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help="A file with one sentence a line, or - for stdin.")
    ],
    per_line: Annotated[
        bool,
        typer.Option("--per-line", help="Print each line's log10 probability, tokens and unseen."),
    ] = False,
    no_normalize: NoNormalize = False,
    json: Json = False,
) -> None:
    """Report a text's perplexity and unseen words, through KenLM.

    Example: dial2msa lm score msa.arpa held-out.txt --json
    """
    from dial2msa.lm.scoring import load_kenlm, score_lines, total
    from dial2msa.text.tokenize import normalized_tokens

    if lm == text == "-":
        raise InputError("LM and TEXT cannot both be standard input; give a file for one")
    scores = score_lines(
        load_kenlm(lm), text_lines(text), None if no_normalize else normalized_tokens
    )
    if per_line:
        for line in scores:
            if json:
                print_json(line.figures())
            else:
                print(f"{line.log10_probability:.4f}\t{line.tokens}\t{line.oov}")
        return
    whole = total(scores)
    if not whole.tokens:
        raise InputError("is empty; give text with one sentence a line", text)
    if json:
        print_json(whole.figures())
    else:
        print(f"Perplexity {whole.perplexity:.2f} ({whole.perplexity_without_oov:.2f} without OOV)")
        print(f"Tokens     {whole.tokens:,}, line ends included")
        print(f"OOV        {whole.oov:,} ({whole.oov / whole.tokens:.2%})")
