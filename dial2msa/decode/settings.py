"""The settings of training, from code or from a TOML file. They are saved with the model."""

import tomllib
from dataclasses import dataclass, field, fields, replace
from typing import Any

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_text


def _choice(*choices: Any) -> Any:
    return field(default=choices[0], metadata={"choices": choices})


def _between(default: float, low: float, high: float) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class Settings:
    """configs/default.toml explains each."""

    alignment: str = _choice("hmm", "ibm2", "ibm1")
    max_sentence_words: int = _between(100, 1, 200)
    order: int = _between(3, 1, 6)
    smoothing: str = _choice("kn", "wb")
    reverse: bool = _choice(False, True)
    shipped_sentences: bool = _choice(True, False)
    shipped_lexicon: bool = _choice(True, False)
    rewrites: bool = _choice(True, False)
    grammar: bool = _choice(True, False)
    folds: int = _between(5, 2, 20)
    max_tuning_sentences: int = _between(26_000, 10, 1_000_000)
    members: int = _between(2, 1, 16)
    epochs: int = _between(1, 1, 50)
    options: int = _between(6, 1, 50)
    beam: int = _between(4, 1, 100)
    seed: int = _between(0, 0, 2**32)

    def __post_init__(self) -> None:
        for each in fields(self):
            value, limits = getattr(self, each.name), each.metadata
            if "choices" in limits:
                is_allowed = value in limits["choices"]
                allowed = " or ".join(map(str, limits["choices"])).lower()
            else:
                low, high = limits["range"]
                is_allowed = isinstance(value, int) and low <= value <= high
                allowed = f"a whole number from {low} to {high}"
            if not is_allowed or type(value) is not type(each.default):
                raise InputError(f"{each.name} must be {allowed}, not {value!r}")


def read_settings(path: AnyPath) -> Settings:
    try:
        given = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"is not valid TOML: {error}", path) from error
    changes: dict[str, Any] = {
        name.lower(): v.lower() if isinstance(v, str) else v for name, v in given.items()
    }
    known = [each.name for each in fields(Settings)]
    if unknown := [name for name in changes if name not in known]:
        raise InputError(f"unknown setting {unknown[0]!r}; use {', '.join(known)}", path)
    try:
        return replace(Settings(), **changes)
    except InputError as error:
        raise InputError(str(error), path) from error
