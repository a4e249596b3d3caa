"""Driving a Moses that was built elsewhere: its usual training recipe, and moses2 at speed.

Tuning decodes with moses2 too, as the faster of Moses's two decoders.
"""

import gzip
import os
import re
import shutil
from dataclasses import dataclass
from heapq import nlargest
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from timing import Command, Cost, in_turn, measure

from dial2msa.io.files import read_lines, read_text, write_text

TUNED = "tuning/moses.ini"
_PROGRAMS = "moses2 CreateProbingPT build_binary symal extract score consolidate"
_MORE_PROGRAMS = "lexical-reordering-score extractor mert kbmira pro evaluator"
_KEPT_TARGETS = 100  # As in Moses's binarize4moses2.perl.


class Search(NamedTuple):
    stack: int
    table_limit: int


@dataclass
class Moses:
    root: Path  # holds bin and scripts
    giza: Path  # holds GIZA++, mkcls and snt2cooc.out
    lmplz: Path
    folder: Path  # where all is written

    def missing(self) -> list[Path]:
        own = (self.root / "bin" / name for name in f"{_PROGRAMS} {_MORE_PROGRAMS}".split())
        aligners = (self.giza / name for name in ("GIZA++", "mkcls", "snt2cooc.out"))
        return [path for path in (*own, *aligners, self.lmplz) if not os.access(path, os.X_OK)]

    def _script(self, name: str, *arguments: object) -> Command:
        return ["perl", self.root / "scripts" / name, *arguments]

    def tokenize(self, name: str) -> None:
        """Writes tok.NAME."""
        command = self._script("tokenizer/tokenizer.perl", "-l", "ar", "-q")
        measure(command, self.folder, name, f"tok.{name}")

    def train(self, cores: int, rounds: int) -> dict[str, Cost]:
        """From train.da, train.msa, dev.da and dev.msa to TUNED. Tokenising is not timed."""
        for old in ("moses", "tuning", "probing"):  # Moses would reuse what it finds there.
            shutil.rmtree(self.folder / old, ignore_errors=True)
        for name in ("train.da", "train.msa", "dev.da", "dev.msa"):
            self.tokenize(name)
        clean = self._script("training/clean-corpus-n.perl", "tok.train", "da", "msa", "clean")
        measure([*clean, 1, 100], self.folder)
        model = self._script(
            "training/train-model.perl",
            *("-root-dir", self.folder / "moses", "-corpus", self.folder / "clean"),
            *("-f", "da", "-e", "msa", "-external-bin-dir", self.giza),
            *("-alignment", "grow-diag-final-and", "-max-phrase-length", 7),
            *("-reordering", "msd-bidirectional-fe", "-lm", f"0:3:{self.folder}/lm.binary:8"),
            *("-parallel", "-cores", cores),
        )
        arpa = ["-o", 3, "-S", "1G", "-T", "./", "--discount_fallback", "--text", "tok.train.msa"]
        tune = self._script(
            "training/mert-moses.pl",
            *(self.folder / "tok.dev.da", self.folder / "tok.dev.msa", self.root / "bin/moses2"),
            *(self.folder / "moses/model/moses.ini", "--working-dir", self.folder / "tuning"),
            *("--mertdir", self.root / "bin", "--batch-mira", "--return-best-dev"),
            *("--maximum-iterations", rounds, f"--decoder-flags=-threads {cores} -v 0"),
        )
        stages = {
            "language model": [
                [self.lmplz, *arpa, "--arpa", "lm.arpa"],
                [self.root / "bin/build_binary", "lm.arpa", "lm.binary"],
            ],
            "alignment": [[*model, "-last-step", 3]],
            "phrases": [[*model, "-first-step", 4]],
            "tuning": [tune],
        }
        env = {"USER": os.environ.get("USER") or "user"}  # GIZA++ crashes without one.
        return {
            name: in_turn(measure(step, self.folder, cores=cores, env=env) for step in steps)
            for name, steps in stages.items()
        }

    def binarize(self) -> None:
        """Keep each source's likeliest targets, in the table that moses2 reads fastest."""
        if (self.folder / "probing").exists():
            return
        rows = (row.split(" ||| ") for row in read_lines(self._table()))
        with gzip.open(self.folder / "pruned.gz", "wt", 1, "utf-8") as file:
            for _, group in groupby(rows, lambda row: row[0]):
                best = nlargest(_KEPT_TARGETS, group, lambda row: float(row[2].split()[2]))
                file.writelines(" ||| ".join(row) + "\n" for row in best)
        create = [self.root / "bin/CreateProbingPT", "--num-scores", 4, "--log-prob"]
        measure([*create, "--input-pt", "pruned.gz", "--output-dir", "probing"], self.folder)

    def _table(self) -> Path:
        return self.folder / "moses/model/phrase-table.gz"

    def as_tuned(self, threads: int) -> Command:
        """The tuned model with reordering. Cube pruning scores as the default search, sooner."""
        search = ["-search-algorithm", 1, "-cube-pruning-pop-limit", 400]
        return [self.root / "bin/moses2", "-f", TUNED, *search, "-threads", threads, "-v", 0]

    def fast(self, search: Search, threads: int) -> Command:
        """moses2 with binary tables, the tuned weights, and no reordering."""
        table = f"path=probing table-limit={search.table_limit} input-factor=0 output-factor=0"
        text = re.sub(
            r"(?m)^(LexicalReordering|Distortion).*\n", "", read_text(self.folder / TUNED)
        )
        text = re.sub(
            r"(?m)^PhraseDictionary.*",
            f"ProbingPT name=TranslationModel0 num-features=4 {table}",
            text,
        )
        name = f"limit-{search.table_limit}.ini"
        with write_text(self.folder / name) as file:
            file.write(text)
        settings = ["-distortion-limit", 0, "-stack", search.stack, "-threads", threads]
        return [self.root / "bin/moses2", "-f", name, *settings]
