import json
from pathlib import Path

import conllu
import pytest
from typer.testing import CliRunner

from dial2msa.cli.treebank import app
from dial2msa.io.errors import InputError
from dial2msa.lexicon.entries import Entry
from dial2msa.morphology.analysis.cuts import Segment
from dial2msa.treebank.conllu import Word, read_trees
from dial2msa.treebank.dialect import DialectParser, Scores, accuracies
from dial2msa.treebank.parser import Parser, train_parser
from dial2msa.treebank.segments import syntactic_words

DATA = Path(__file__).parent / "data"
ENTRIES = [
    Entry("شو", "ماذا", "lev", "pron"),
    Entry("بد", "أراد/يريد", "lev", "pseudoverb"),
    Entry("شاف/يشوف", "رأى/يرى", "lev", "verb"),
    Entry("زلمة", "رجل", "lev", "noun"),
    Entry("ايه", "ماذا", "egy", "pron"),
    Entry("تبع", "ل", "lev", "prep"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parser") / "model"
    train_parser([DATA / "msa.conllu"] * 12, folder, iterations=3)
    return folder


def treebank(*arguments, stdin=""):
    """In this process, so that the analyser is built once."""
    return CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)


def words(text):
    return [Word(form.rstrip("+"), is_joined=form.endswith("+")) for form in text.split()]


def parse(folder, text, size):
    return DialectParser(Parser(folder), ENTRIES, size, "lev").parse([words(text)])[0]


@pytest.mark.parametrize(
    ("size", "msa"),
    [("none", ["", "", ""]), ("small", ["ماذا", "", ""]), ("large", ["ماذا", "رأى", "الرجل"])],
)
def test_each_dictionary_maps_its_share_of_the_words(folder, size, msa):
    tree = parse(folder, "شو شاف الزلمة ايه", size)
    assert [word.msa for word in tree] == [*msa, ""]
    assert [word.form for word in tree] == ["شو", "شاف", "الزلمة", "ايه"]


def test_the_dialect_gets_the_tree_of_its_msa(folder):
    msa = list(read_trees(DATA / "msa.conllu"))[2]
    assert [w[1:4] for w in parse(folder, "شو شاف الزلمة+ ؟", "large")] == [w[1:4] for w in msa]


def test_enclitics_that_msa_lacks_join_their_host(folder):
    tree = parse(folder, "ما بد+ نا+ ش الكتاب", "small")
    assert (tree[0].msa, tree[1].msa) == ("لا", "نريد")
    assert [word[1:4] for word in tree[2:4]] == [("PRON", 2, "nsubj"), ("PART", 2, "advmod")]
    assert tree[4].head == 2


def test_a_preposition_that_msa_writes_only_as_a_clitic_is_mapped(folder):
    assert [word.msa for word in parse(folder, "الكتاب تبع+ ي", "small")] == ["", "ل", ""]


def test_only_clitics_become_words():
    def cut(text, tags):
        return syntactic_words(list(map(Segment, text.split("+"), tags.split("+"))))

    assert cut("و+ب+ال+سيار+ة", "CONJ+PREP+DET+NOUN+NSUFF") == ["و", "ب", "السيارة"]
    assert cut("ب+يشوف+و+نا", "PROG_PART+V+PRON+PRON") == ["بيشوفو", "نا"]


def test_scores_count_tags_heads_and_relations():
    gold = [Word("a", "X", 0, "root"), *[Word("b", "X", 1, "obl:tmod")] * 3]
    tree = [gold[0], Word("b", "X", 1, "obl"), Word("b", "X", 1, "obj"), Word("b", "X", 2, "obl")]
    assert accuracies([tree], [gold]) == (100, 75, 50)
    before, after = (Scores("", 0, 4, upos, 0.0, 0.0, 0.0, 0.0) for upos in (60.0, 70.0))
    assert after.errors_cut(before)["upos"] == 25


def test_parse_writes_valid_trees_over_the_text_as_typed(folder):
    lines = [
        "رحنا للمدرسة، وشفناهم.",
        "",
        "كتـــير حِلو @a https://example.org/?a=1|2 😀",
        "يا " * 250,
    ]
    run = treebank("parse", "-m", folder, "--dialect", "lev", stdin="\n".join(lines))
    trees = conllu.parse(run.stdout)
    assert [tree.metadata["sent_id"] for tree in trees] == ["1-1", "3-1", "4-1", "4-2"]
    assert [tree.metadata["text"] for tree in trees[:2]] == [lines[0], lines[2]]
    assert [word["form"] for word in trees[0]][:3] == ["رحنا", "ل", "لمدرسة"]
    assert all([word["head"] for word in tree].count(0) == 1 for tree in trees)


def test_compare_shows_the_dictionaries_helping(folder):
    gold = DATA / "levantine.conllu"
    run = treebank("compare", gold, "-m", folder, "--dialect", "lev", "--json")
    none, small, large = json.loads(run.stdout)
    assert none["entries"] == 0 < small["entries"] < large["entries"]
    assert none["upos"] < small["upos"] < large["upos"]
    assert large["errors_cut"]["las"] > 10


def test_training_leaves_a_foreign_folder_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not a readable dial2msa parser"):
        train_parser([DATA / "msa.conllu"], tmp_path)
