"""`--encoding`, `--columns` and `--column`, given to every command that reads such files."""

import inspect
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Annotated, Any

import typer
from typer.models import CommandInfo

from dial2msa.io.reading import reading

_OPTIONS = {
    "encoding": ("NAME", "Of the files that are not UTF-8, such as iso-8859-6 or cp720."),
    "columns": (
        "DIALECT,MSA",
        "The two texts of pairs, by name or position; a third is the label.",
    ),
    "column": ("NAME", "Take the text from this column of a table."),
}
# Commands by their first word, or by both.
_READS_NOTHING = {"data", "setup", "model info", "model export"}
_READS_PAIRS = {
    "train",
    "translate",
    "benchmark",
    "align",
    "combine",
    "corpus",
    "distance",
    "lexicon",
    "lm compare",
}
_READS_SENTENCES = {
    *("identify", "evaluate", "analyze", "transliterate", "diacritize", "lm train", "lm score"),
    *("model tokenize", "treebank parse"),
}


def _commands(app: typer.Typer, group: str = "") -> Iterator[tuple[set[str], CommandInfo]]:
    for command in app.registered_commands:
        name = command.name or getattr(command.callback, "__name__", "")
        yield {group, f"{group} {name}".strip()}, command
    for inner in app.registered_groups:
        if inner.typer_instance:
            yield from _commands(inner.typer_instance, str(inner.name))


def _with_options(command: Callable[..., Any], wanted: list[str]) -> Callable[..., Any]:
    signature = inspect.signature(command, eval_str=True)
    names = [name for name in wanted if name not in signature.parameters]

    @wraps(command)
    def run(**arguments: Any) -> Any:
        with reading(**{name: arguments.pop(name) for name in names}):
            return command(**arguments)

    parameters = list(signature.parameters.values())
    for name in names:
        metavar, purpose = _OPTIONS[name]
        option = Annotated[str | None, typer.Option(f"--{name}", metavar=metavar, help=purpose)]
        kind = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(name, kind, default=None, annotation=option))
    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def add_reading_options(app: typer.Typer) -> None:
    for names, command in _commands(app):
        if command.callback and not names & _READS_NOTHING:
            wanted = ["encoding"]
            wanted += ["columns"] * bool(names & _READS_PAIRS)
            wanted += ["column"] * bool(names & _READS_SENTENCES)
            command.callback = _with_options(command.callback, wanted)
