from pathlib import Path

import conllu
import pytest

from dial2msa.io.errors import InputError
from dial2msa.treebank.conllu import Word, format_tree, read_trees
from dial2msa.treebank.prepare import short_clauses, simplify, upgrade

DATA = Path(__file__).parent / "data"


def row(number, tag="NOUN", head=0, relation="root"):
    return f"{number}\tبيت\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"


def test_reading_and_writing_agree_with_the_conllu_package():
    path = DATA / "levantine.conllu"
    trees = list(read_trees(path))
    ours = [[(w.form, w.tag, w.head, w.relation, w.is_joined) for w in tree] for tree in trees]
    for text in (path.read_text("utf-8"), "".join(format_tree(tree, 1) for tree in trees)):
        assert ours == [
            [(t["form"], t["upos"], t["head"], t["deprel"], bool(t["misc"])) for t in sentence]
            for sentence in conllu.parse(text)
        ]


def test_a_range_joins_its_words(tmp_path):
    text = "1-2\tبيتي" + "\t_" * 8 + "\n" + row(1) + row(2, "PRON", 1, "nmod")
    (tmp_path / "a").write_text(text, "utf-8")
    assert [word.is_joined for word in next(read_trees(tmp_path / "a"))] == [True, False]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (row(2, "NN", 1), "unknown category 'NN'"),
        (row(2, head=7), "past the last word"),
        (row(2, head=2), "cycle"),
        (row(2, head="_"), "no head"),
        (row(1), "expected word 2"),
        (row(2).replace("\t", " "), "1 columns"),
    ],
    ids=range(6),
)
def test_a_bad_row_is_reported_with_its_file_and_line(tmp_path, second, cause):
    (tmp_path / "a.conllu").write_text(row(1) + second, "utf-8")
    with pytest.raises(InputError, match=f"a.conllu, line 2: .*{cause}"):
        list(read_trees(tmp_path / "a.conllu"))


def test_the_first_version_of_the_guidelines_is_upgraded():
    old = [("VERB", 0, "root"), ("NOUN", 1, "dobj"), ("CONJ", 2, "cc"), ("X", 2, "conj")]
    new = [("VERB", 0, "root"), ("NOUN", 1, "obj"), ("CCONJ", 4, "cc"), ("PROPN", 2, "conj")]
    tree = upgrade([Word("س", *word) for word in [*old, ("NOUN", 1, "nmod")]])
    assert [word[1:4] for word in tree] == [*new, ("NOUN", 1, "obl")]


def test_training_words_lose_their_marks_and_regain_the_article():
    tree = [Word("لِ", "ADP", 2, "case", True), Word("لْمَدْرَسَةِ", "NOUN", 0, "root:x")]
    assert [(w.form, w.relation) for w in simplify(tree)] == [("ل", "case"), ("المدرسه", "root")]


def test_an_embedded_clause_becomes_a_sentence():
    clauses = [clause for tree in read_trees(DATA / "msa.conllu") for clause in short_clauses(tree)]
    assert [[(w.form, w.head, w.relation) for w in clause] for clause in clauses] == [
        [("البيت", 2, "nsubj"), ("جميل", 0, "root"), (".", 2, "punct")]
    ]
