"""A step that passed other types than real work does would compile a kernel that nobody uses."""

import sys

import pytest
from numba import typeof

from dial2msa import Translator
from dial2msa.align import links
from dial2msa.grammar.rules import apply
from dial2msa.model import warmup
from dial2msa.model.warmup import STEPS
from dial2msa.morphology import propose


@pytest.fixture
def signatures(monkeypatch):
    seen = set()
    for module, name in ((propose, "_propose"), (links, "_fill_marks"), (apply, "_apply")):

        def record(*arguments, name=name, kernel=getattr(module, name)):  # noqa: B008
            seen.add((name, typeof(arguments)))
            return kernel(*arguments)

        monkeypatch.setattr(module, name, record)
    return seen


def test_the_steps_compile_what_a_first_run_calls(starter, train_bare, tmp_path, signatures):
    train_bare(tmp_path)
    Translator.load(starter).translate("مش عارف اعمل ايه")
    needed = set(signatures)
    signatures.clear()
    for step in STEPS:
        step()
    assert signatures == needed and len(needed) == len(STEPS)


@pytest.fixture
def spare_cores(monkeypatch, tmp_path):
    monkeypatch.setattr(warmup, "count_jobs", lambda _: 4)
    monkeypatch.setenv("DIAL2MSA_CACHE", str(tmp_path))


def test_no_worker_starts_if_the_cache_cannot_take_its_kernels(spare_cores, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DIAL2MSA_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(warmup.subprocess, "Popen", lambda *_, **__: pytest.fail("started"))
    with warmup.compiling_ahead():
        pass


def test_the_first_run_goes_on_if_no_worker_can_start(spare_cores, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    with warmup.compiling_ahead():
        (tmp_path / "trained").touch()
    assert (tmp_path / "trained").exists()
