"""`translate` and `identify`. Only the tests of pipes, signals and exits start a process."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dial2msa import InputError, Translator
from dial2msa.cli.main import app

COMMAND = [sys.executable, "-m", "dial2msa", "translate"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.fixture
def run(starter, tmp_path, monkeypatch):
    """The output of a command, run in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, command="translate", stdin=b""):
        arguments = [command, "-m", str(starter), *arguments]
        done = CliRunner().invoke(app, arguments, stdin, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout_bytes.decode()

    return invoke


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
def test_a_file_gives_one_line_for_each_line(run, encoding):
    Path("in.txt").write_bytes("فين المدرسة؟\r\n\r\n  \nhi\x0c:)\nوين\rوين".encode(encoding))
    assert run("-i", "in.txt", "-o", "out.txt") == ""
    assert Path("out.txt").read_bytes().decode() == "أين المدرسة؟\n\n  \nhi\x0c:)\nأين\rأين\n"


@pytest.mark.parametrize("options", [[], ["--format", "jsonl"], ["--nbest", "2"]])
def test_empty_input_gives_empty_output(run, options):
    assert run(*options) == ""
    assert run(*options, stdin=b"\n\n").count("\n") == run(*options, "\n").count("\n") == 2


def test_jsonl_holds_each_line_with_its_offsets(run):
    lines = ["😀 وفين الكتاب ده؟", "", "فين\u2028فين\x85"]
    output = run("--format", "JSONL", "--nbest", "2", stdin="\n".join(lines).encode())
    records = list(map(json.loads, output.splitlines()))
    assert [record["text"] for record in records] == lines
    assert [record["msa"] for record in records] == run("\n".join(lines)).split("\n")[:-1]
    assert records[0]["dialect"] == "egy" and len(records[0]["nbest"]) == 2
    for span in records[0]["spans"]:
        assert lines[0][span["start"] : span["end"]] == span["source"]
        assert records[0]["msa"][span["msa_start"] : span["msa_end"]] == span["msa"]


def test_a_list_gives_the_line_number_and_score_of_each_version(run):
    rows = [line.split("\t") for line in run("--nbest", "2", "عايزين\n\nعايزين").splitlines()]
    assert [row[0] for row in rows] == ["1", "1", "2", "3", "3"]
    assert float(rows[1][1]) < float(rows[0][1]) == 0 and rows[0][2] + "\n" == run("عايزين")


def test_an_explanation_follows_the_translation(run):
    msa, dialect, known, unknown, end = run("--explain", "دلوقتي ققغغظ").splitlines()
    assert (msa, dialect.strip(), end) == ("الآن ققغغظ", "dialect: egy", "")
    assert all(part in known for part in ("دلوقتي", "الآن", "lexicon")) and "copied" in unknown


def test_to_goes_on_into_another_dialect(run):
    assert run("--to", "EGY", "\nوين؟ @a") == "\nفين؟ @a\n"
    assert run("--to", "msa", "وين؟") == "أين؟\n"


@pytest.mark.parametrize("options", [[], ["--lookup-only"]])
def test_a_lexicon_wins(run, options):
    Path("terms.csv").write_text("dialect,msa\nدلوقتي,حالا", encoding="utf-8")
    assert run(*options, "\nدلوقتي، #دلوقتي") == "\nالآن، #دلوقتي\n"
    assert run(*options, "-l", "terms.csv", "دلوقتي، #دلوقتي") == "حالا، #دلوقتي\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-i none.txt", "none.txt.*cannot be read"),
        ("-i .", "cannot be read"),
        ("-i out.txt", "out.txt.*also an input"),
        ("-i late.txt", "late.txt.*not valid"),
        ("-i long.txt", "long.txt.*2.*longer than 2,000,000"),
        ("فين -i out.txt.gz", "not both"),
        ("فين -m none", "none.*no such folder"),
        ("فين -m .", "no manifest.json"),
        ("فين -l none.csv", "none.csv"),
        ("فين --dialect klingon", "klingon.*egy"),
        ("فين --to klingon", "klingon.*egy"),
        ("فين --format xml", "text or jsonl"),
        ("فين --nbest 101", "1 to 100"),
        ("فين --explain --lookup-only", "leave out"),
    ],
    ids=ascii,
)
def test_bad_input_is_named_and_the_old_output_stays(run, arguments, message):
    Path("out.txt").write_text("mine")
    Path("late.txt").write_bytes("فين\n".encode() * 3 + b"\xff")
    Path("long.txt").write_bytes(b"a\n" + b"a" * 2_000_001)
    with pytest.raises(InputError, match=message):
        run(*arguments.split(), "-o", "out.txt")
    assert Path("out.txt").read_text() == "mine" and len(list(Path().iterdir())) == 3


def test_identify_gives_one_answer_for_each_line(run):
    text = "شو بدك هلق\n\nواش نتا مزيان"
    assert run(text, command="identify") == "lev\nother\nmgr\n"
    assert run(text, "--probability", command="identify").split("\n")[1] == "other\t1.000"
    found = json.loads(run(text, "--json", command="identify").split("\n")[0])
    assert found["probabilities"]["lev"] == found["probability"] > 0.5
    assert run(command="identify") == ""


def test_an_error_is_one_line_and_a_failing_exit(cli, tmp_path):
    done = cli("translate", "-m", tmp_path, "فين")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.startswith(f"dial2msa: {tmp_path}")


def test_a_pipe_is_answered_line_by_line_until_its_reader_leaves(starter):
    with subprocess.Popen(COMMAND, bufsize=0, **PIPES) as process:
        for line, msa in (("فين\n", "أين\n"), ("\n", "\n"), ("دلوقتي\r\n", "الآن\n")):
            process.stdin.write(line.encode())
            assert process.stdout.readline().decode() == msa
        process.stdout.close()
        process.stdin.write("فين\n".encode())
        process.stdin.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 1


def test_a_large_file_gives_the_same_lines_in_any_number_of_processes(starter, tmp_path):
    lines = [f"{number} فين الكتاب ده" + " " * 1000 for number in range(400)]
    (path := tmp_path / "in.txt").write_text("\n".join(lines), "utf-8")
    done = subprocess.run([*COMMAND, "-i", path, "--jobs", "3"], capture_output=True, check=True)
    expected = Translator.load().translate(lines, jobs=1)
    assert done.stdout.decode().splitlines() == expected != lines


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_is_quiet_and_leaves_the_old_output(starter, tmp_path):
    (output := tmp_path / "out.txt").write_text("mine")

    def hear_ctrl_c():  # A shell starts its background jobs deaf to it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*COMMAND, "-o", output], preexec_fn=hear_ctrl_c, **PIPES) as process:
        # More than a pipe holds, so the write returns only once the command is reading.
        process.stdin.write(("فين" + " " * 1000 + "\n").encode() * 300)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130 and b"Traceback" not in process.stderr.read()
    assert output.read_text() == "mine" and list(tmp_path.iterdir()) == [output]
