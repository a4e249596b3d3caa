"""A trained model, in memory and in its folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from dial2msa.decode.dialect import Identifiers
from dial2msa.decode.glossary import StoredGlossary
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.scorer import Scorer
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import Format, load_folder, save_folder
from dial2msa.lm.automaton import Automaton
from dial2msa.lm.ngrams import NgramModel
from dial2msa.text.spelling import Spelling

FORMAT = Format("dial2msa translation model", 1)
LM_FILE = "lm.arpa"


class Model(NamedTuple):
    knowledge: Knowledge
    automaton: Automaton
    scorer: Scorer
    spelling: Spelling
    identifiers: Identifiers
    glossary: StoredGlossary


def save_model(
    folder: AnyPath, model: Model, description: Mapping[str, Any], lm: NgramModel
) -> None:
    from dial2msa.lm.arpa import write_arpa

    def write_lm(path: Path) -> None:
        write_arpa(lm, path)

    save_folder(folder, FORMAT, model, description, {LM_FILE: write_lm})


def load_model(folder: AnyPath) -> tuple[Model, dict[str, Any]]:
    return load_folder(folder, FORMAT, Model)
