import json
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from dial2msa import InputError, evaluate
from dial2msa.experiments.benchmark import benchmark
from dial2msa.experiments.benchmark_report import benchmark_page
from dial2msa.io.names import distinct_names

SCRIPT = "<script>alert(1)</script>"
SETS = {
    "egy": [
        ("مش عارف اعمل ايه دلوقتي", "لا أعرف ماذا أفعل الآن", "لست أدري ما أفعل الآن"),
        (f"انا عايز اروح البيت {SCRIPT}", f"أريد أن أذهب إلى البيت {SCRIPT}", "أريد الذهاب"),
        ("", "", ""),
        ("الجو حلو النهارده في قرنفشيخ .", "الجو جميل اليوم في قرنفشيخ .", "الطقس جميل اليوم"),
    ],
    "lev": [("شو بدك تعمل هلق", "ماذا تريد أن تفعل الآن", "ما الذي تريد فعله")],
}


def column(dialect, at):
    return [row[at] for row in SETS[dialect]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("benchmark")
    files = {"test/{}.src": 0, "test/{}.ref1": 1, "test/{}.ref2": 2, "perfect/{}.txt": 1}
    for dialect in SETS:
        for name, at in files.items():
            path = root / name.format(dialect)
            path.parent.mkdir(exist_ok=True)
            path.write_text("\n".join([*column(dialect, at), ""]), "utf-8")
    return root


@pytest.fixture(scope="module")
def result(folder, starter):
    return benchmark([folder / "test"], [starter], [folder / "perfect"])


def test_scores_are_those_of_evaluate(result, translator):
    copy, model, perfect = result.to_json()["systems"].values()
    for dialect in SETS:
        sources, references = column(dialect, 0), [column(dialect, 1), column(dialect, 2)]
        for system, lines in ((copy, sources), (model, translator.translate(sources, dialect))):
            expected = evaluate(lines, references, ter=False)
            assert system[dialect]["bleu"] == pytest.approx(expected.bleu)
            assert system[dialect]["chrf"] == pytest.approx(expected.chrf)
        assert result.to_json()["tests"][dialect]["signature"] == expected.signature
    assert model["mean"]["chrf"] == pytest.approx((model["egy"]["chrf"] + model["lev"]["chrf"]) / 2)
    assert perfect["mean"]["bleu"] == pytest.approx(100)


def test_faults_and_unseen_words(result):
    copy, model, perfect = result.to_json()["systems"].values()
    assert (copy["egy"]["leftover"], perfect["egy"]["leftover"]) == (75, 0)
    assert (copy["egy"]["negation_lost"], copy["lev"]["negation_lost"]) == (100, None)
    assert 7 < model["egy"]["unseen"] < 25  # One of its 14 words is made up.
    assert (copy["mean"]["unseen"], copy["mean"]["words_per_second"]) == (None, None)


def test_each_comparison_is_the_system_less_its_rival(result):
    summary = result.to_json()
    assert len(summary["comparisons"]) == 3 * 3
    for pair in summary["comparisons"]:
        one, other = (summary["systems"][pair[key]][pair["test"]] for key in ("system", "against"))
        assert pair["chrf"]["value"] == pytest.approx(one["chrf"] - other["chrf"])


def test_the_page_shows_sentences_as_text(folder):
    page = BeautifulSoup(
        benchmark_page(benchmark([folder / "test"], [], [folder / "perfect"])), "html.parser"
    )
    assert page.script is None
    assert SETS["egy"][1][0] in page.get_text()
    assert "دلوقتي" in [mark.string for mark in page("mark")]
    assert [each.string for each in page("summary")] == [
        f"Where perfect {what}, in {test}"
        for test in ("egy", "lev")
        for what in ("gains most over copy", "scores lowest")
    ]


def test_saved_outputs_score_the_same_as_files(result, folder, starter, tmp_path):
    result.save_outputs(tmp_path)
    again = benchmark([folder / "test"], [], [tmp_path / starter.name]).to_json()["systems"]
    first = result.to_json()["systems"][starter.name]["mean"]
    assert again[starter.name]["mean"] == first | {"unseen": None, "words_per_second": None}


def test_saving_never_replaces_a_system_that_was_read(result, folder):
    with pytest.raises(InputError, match="is also an input"):
        result.save_outputs(folder)


def test_files_that_do_not_fit_are_refused(folder, tmp_path):
    (tmp_path / "egy.txt").write_text("one\n")
    with pytest.raises(InputError, match=r"egy\.txt: has 1 lines, but test set egy has 4"):
        benchmark([folder / "test"], [], [tmp_path])
    with pytest.raises(InputError, match=r"give a folder of egy\.txt, lev\.txt"):
        benchmark([folder / "test"], [], [tmp_path / "egy.txt"])


def test_names_never_collide():
    assert distinct_names(["a", "a-2", "a", "b", "a"]) == ["a", "a-2", "a-3", "b", "a-4"]


def test_the_command(cli, folder, tmp_path):
    report = tmp_path / "report.html"
    done = cli("benchmark", folder / "test", "-s", folder / "perfect", "--report", report)
    rows = [line.split()[:3] for line in done.stdout.splitlines()]
    assert ["mean", "perfect", "100.00"] in rows
    score, gain = (
        line for line in done.stdout.splitlines() if line.split()[:2] == ["mean", "perfect"]
    )
    assert "[100.0, 100.0]" in score
    assert ("copy" in gain, "[+" in gain, gain.endswith("p=0.001 *")) == (True, True, True)
    assert "Paired differences" in report.read_text("utf-8")


def test_the_report_never_replaces_a_file_of_a_test_folder(cli, folder):
    reference = folder / "test/egy.ref1"
    before = reference.read_bytes()
    done = cli("benchmark", folder / "test", "-s", folder / "perfect", "--report", reference)
    assert "is also an input" in done.stderr
    assert reference.read_bytes() == before


def test_agreement_with_the_independent_scorer(shared_data, tmp_path):
    tests = tmp_path / "test"
    tests.mkdir()
    for path in (shared_data / "dial2msa/test").iterdir():
        (tests / path.name).write_bytes(b"\n".join(path.read_bytes().split(b"\n")[:40]) + b"\n")
    result = benchmark([tests], [])
    result.save_outputs(tmp_path)
    command = [sys.executable, shared_data.parent / "score.py", tmp_path / "copy", tests, "--json"]
    for name, scores in json.loads(subprocess.check_output(command)).items():
        ours = result.to_json()["systems"]["copy"][name]
        assert (ours["bleu"], ours["chrf"]) == pytest.approx((scores["bleu"], scores["chrf"]))
