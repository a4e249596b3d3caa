import json
from collections import Counter

import pytest
from typer.testing import CliRunner

from dial2msa.cli.treebank import app
from dial2msa.io.errors import InputError
from dial2msa.treebank.clean import clean
from dial2msa.treebank.penn import one_line, read_penn

CLAUSE = "(NP (N أنا)) (VP (V رحت))"
WHOLE = f"(S {CLAUSE})"


@pytest.fixture
def cleaned(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "a.tree").write_bytes(text.encode(encoding))
        counts = Counter()
        return list(map(one_line, clean(read_penn(tmp_path / "a.tree"), counts))), counts

    return run


@pytest.mark.parametrize(
    ("extra", "kind"),
    [
        ("(PRN (S (V يعني)))", "prn"),
        ("(INTJ-1 (UH آه))", "intj"),
        ("(EDITED (INTJ (UH آه)) (NP (N أنا)) (DISFL +))", "edited"),
        ("(NP-SBJ-UNF=2 (N ال))", "unf"),
        ("(PP (PREP ل) (NP-UNF (PARTIALWORD أس)))", "unf"),
        ("(ADVP (NP (PRN (N والله))))", "prn"),
    ],
)
def test_a_disfluency_goes_with_what_it_leaves_empty(cleaned, extra, kind):
    trees, counts = cleaned(f"(S {extra} {CLAUSE})")
    assert trees == [WHOLE]
    assert counts == {"trees_read": 1, kind: 1, "trees_kept": 1}


def test_a_phrase_that_still_has_its_object_stays(cleaned):
    trees, _ = cleaned("(PP (P في) (NP-UNF (N ال)) (NP (N البيت)))")
    assert trees == ["(PP (P في) (NP (N البيت)))"]


def test_labels_that_only_look_like_disfluencies_stay(cleaned):
    text = "(S (NP-PRN (PRON أنا)) (UNFOLD (N PRN)) (-NONE- *))"
    assert cleaned(text)[0] == [text]


def test_traces_and_punctuation_are_not_words(cleaned):
    trees, counts = cleaned(
        "(S (-NONE- *) (V رحت) (PUNC .))\n(S (INTJ (UH آه)) (. .))\n(S-UNF (V ب))"
    )
    assert not trees
    assert (counts["one_word"], counts["empty"]) == (1, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
def test_trees_may_share_a_line_or_span_several(cleaned, encoding):
    text = f"# a note\r\n{WHOLE}{WHOLE} {WHOLE}\r\n\r\n(S\r\n{CLAUSE}\r\n)\r\n(TOP {WHOLE} {WHOLE})"
    trees, counts = cleaned(text, encoding)
    assert trees == [WHOLE] * 4 + [f"(TOP {WHOLE})"] * 2
    assert (counts["trees_read"], counts["lines_split"]) == (6, 2)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (WHOLE[:-1], "not closed"),
        (f"{WHOLE[:-1]}\n{WHOLE})", "not closed"),
        ("(S\n (NP (N أنا)\n (V رحت))", "not closed"),
        (WHOLE + ")", "closes nothing"),
        (WHOLE + " كلمة", "outside any tree"),
        ("(S " * 5000 + ")" * 5000, "levels deep"),
    ],
    ids=range(6),
)
def test_a_bad_tree_is_reported_with_its_file_and_line(cleaned, bad, cause):
    with pytest.raises(InputError, match=f"a.tree, line 2: .*{cause}"):
        cleaned(f"{WHOLE}\n{bad}\n{WHOLE}\n")


def test_a_file_without_trees_is_refused(cleaned):
    with pytest.raises(InputError, match="holds no trees"):
        cleaned("# a note\n")


def test_the_command_keeps_trees_and_counts_apart(tmp_path):
    (path := tmp_path / "a.tree").write_text(f"(S (INTJ (UH آه)) {CLAUSE}) (S (N لا))\n", "utf-8")
    run = CliRunner().invoke(app, ["clean", str(path), "--json"])
    assert run.stdout == WHOLE + "\n"
    counts = json.loads(run.stderr)
    assert (counts["intj"], counts["one_word"], counts["prn"]) == (1, 1, 0)
