"""Building the default model from public corpora, and all else that a first run would wait for."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dial2msa.corpus.catalogue import Dataset, find_dataset
from dial2msa.io.errors import InputError
from dial2msa.model.starter import STARTER, default_folder

_SAMPLE = ["مش عارف اعمل ايه", "شو بدك تعمل بكرا؟ 3 ايام", "el modarres shara7"]
_log = logging.getLogger(__name__)


class Ingredient(NamedTuple):
    """The argument of `train` that a file or folder of a fetched corpus is."""

    argument: str
    corpus: str
    path: str


OPEN = (Ingredient("mono", "wikipedia", "wikipedia.txt"),)
# For research only, or with no licence stated.
RESEARCH = (
    Ingredient("corpora", "dial2msa", "train"),
    Ingredient("dev", "dial2msa", "dev"),
    Ingredient("corpora", "emirati", ""),
    Ingredient("mono", "msa", "conversational.txt"),
)


def _recipe(research: bool) -> tuple[Ingredient, ...]:
    return RESEARCH * research + OPEN


def needed_corpora(research: bool) -> list[Dataset]:
    """With only the files that training reads."""

    def needed(name: str) -> Dataset:
        paths = tuple(each.path for each in _recipe(research) if each.corpus == name)
        dataset = find_dataset(name)
        return dataset._replace(
            downloads=[x for x in dataset.downloads if x.name.startswith(paths)]
        )

    return list(map(needed, dict.fromkeys(each.corpus for each in _recipe(research))))


def _is_built(corpora: list[Dataset]) -> bool:
    """The build is a digest of the package, and so of the catalogue's checksums too."""
    from dial2msa.io.build import build_id
    from dial2msa.io.storage import verify_folder
    from dial2msa.model.folder import FORMAT

    with suppress(InputError):
        manifest = verify_folder(default_folder(), FORMAT)[1]
        wanted = [Path(each.name).name for corpus in corpora for each in corpus.downloads]
        used = [Path(name).name for name in manifest["data"]]
        return manifest.get("build") == build_id() and sorted(used) == sorted(wanted)
    return False


def _train(research: bool, corpora: list[Dataset], mirror: str | None, jobs: int | None) -> None:
    from dial2msa.corpus.fetch import fetch
    from dial2msa.translate.train import train

    _log.info("1/3 Fetching %s.", ", ".join(corpus.name for corpus in corpora))
    folders = {corpus.name: fetch(corpus, mirror=mirror) for corpus in corpora}
    paths: dict[str, list[Path]] = {"corpora": [], "dev": [], "mono": []}
    for each in _recipe(research):
        paths[each.argument].append(folders[each.corpus] / each.path)
    _log.info("2/3 Training.")
    train(paths["corpora"], default_folder(), dev=paths["dev"], mono=paths["mono"], jobs=jobs)


def _compile(jobs: int | None) -> None:
    """Run what a read-only cache must hold."""
    from dial2msa.translate.pipeline import Pipeline

    for model in (None, STARTER):
        translator = Pipeline(model).translator
        translator.translate(_SAMPLE, jobs=jobs)
        translator.explain(_SAMPLE, nbest=2, jobs=jobs)
    list(Pipeline(to="egy", lookup_only=True).stream([_SAMPLE]))


def set_up(research: bool = False, mirror: str | None = None, jobs: int | None = None) -> Path:
    """The default model's folder. What an earlier run finished is not done again."""
    if _is_built(corpora := needed_corpora(research)):
        _log.info("The default model is up to date.")
    else:
        _train(research, corpora, mirror, jobs)
    _log.info("3/3 Compiling.")
    _compile(jobs)
    return default_folder()
