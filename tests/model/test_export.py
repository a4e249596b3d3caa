import json
import shutil
import subprocess
from collections import Counter

import pytest

from dial2msa import InputError
from dial2msa.io.files import read_lines
from dial2msa.lm.scoring import load_kenlm
from dial2msa.model.export import export_model, moses_tokens
from dial2msa.model.summary import summarize


@pytest.fixture(scope="module")
def exported(translator, tmp_path_factory):
    export_model(translator, folder := tmp_path_factory.mktemp("export"))
    return folder


@pytest.fixture(scope="module")
def rows(exported):
    fields = (line.split(" ||| ") for line in read_lines(exported / "phrase-table.gz"))
    return [(row[0], row[1], list(map(float, row[2].split()))) for row in fields]


def test_the_table_holds_two_distributions(rows):
    given_source, given_target = Counter(), Counter()
    for source, target, scores in rows:
        assert len(scores) == 4 and all(0 < score <= 1 for score in scores)
        given_target[target] += scores[0]
        given_source[source] += scores[2]
    assert all(abs(sum - 1) < 1e-4 for sum in (*given_source.values(), *given_target.values()))


def test_targets_are_spelled_as_the_language_model_spells_them(exported, rows):
    lm = load_kenlm(exported / "lm.arpa")
    assert all(word in lm for _, target, _ in rows for word in target.split())
    assert (
        max((scores[2], target) for source, target, scores in rows if source == "فين")[1] == "أين"
    )


def test_tokens_are_normalised_split_and_escaped(translator):
    lines = ["والمدرسة فين؟ ||| [X] <s> &", "", "@user 😀"]
    assert moses_tokens(translator.model, lines) == [
        "و المدرسه فين ؟ &#124; &#124; &#124; &#91; X &#93; &lt; s &gt; &amp;",
        "",
        "@user 😀",
    ]


def test_only_an_earlier_export_is_replaced(translator, exported, tmp_path):
    export_model(translator, exported)
    (tmp_path / "moses.ini").write_text("tuned")
    for place in (tmp_path, tmp_path / "moses.ini", translator.folder):
        with pytest.raises(InputError, match="not an earlier export"):
            export_model(translator, place)
    assert (tmp_path / "moses.ini").read_text() == "tuned"


@pytest.mark.parametrize("decoder", ["moses", "moses2"])
def test_moses_translates_with_it(translator, exported, decoder):
    if not shutil.which(decoder):
        pytest.skip(f"{decoder} is not on the PATH")
    lines = moses_tokens(translator.model, ["فين المدرسة؟", "||| [X] <s>"])
    command = [decoder, "-f", exported / "moses.ini"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8")
    assert [line.strip() for line in done.stdout.splitlines()] == ["أين المدرسة ؟", lines[1]]


def test_info_counts_what_is_there(cli, starter, translator, rows):
    shown = json.loads(cli("model", "info", starter, "--json").stdout)
    assert shown == summarize(translator)
    assert shown["phrase_pairs"] == len(rows)
    assert shown["source_phrases"] == len({source for source, *_ in rows})
    files = (path for path in starter.iterdir() if path.name != "manifest.json")
    assert shown["bytes"] == sum(path.stat().st_size for path in files)
