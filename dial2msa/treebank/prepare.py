"""Bringing MSA treebanks to one convention, and closer to speech, before a parser learns them."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from dial2msa.text.letters import ALIF, LAM
from dial2msa.text.normalize import normalize
from dial2msa.treebank.conllu import Tree, Word

_RENAMED = {"dobj": "obj", "nsubjpass": "nsubj", "csubjpass": "csubj", "auxpass": "aux"}
_RENAMED |= {"neg": "advmod", "mwe": "fixed", "name": "flat", "foreign": "flat"}
_CLAUSES = ("ccomp", "parataxis", "advcl", "conj", "csubj")
_OPENERS = ("mark", "cc", "punct")
_SHORTEST_CLAUSE, _LONGEST_CLAUSE = 2, 12
_ONE_SPELLING = str.maketrans("٠١٢٣٤٥٦٧٨٩123456789،؛؟!«»", "0" * 19 + ',;..""') | {ord("?"): "."}


def parser_form(form: str) -> str:
    """Normalised, with one digit and one end mark: news has too few questions to learn ؟ from."""
    return "_".join(normalize(form).translate(_ONE_SPELLING).split()) or "_"


def main_relation(word: Word) -> str:
    return word.relation.partition(":")[0]


def _upgrade(tree: Tree, number: int) -> Word:
    """A word of the first version of Universal Dependencies, as the second would have it."""
    word = tree[number - 1]
    tag, head, relation = word.tag, word.head, _RENAMED.get(word.relation, word.relation)
    if tag == "CONJ":
        tag = "SCONJ" if relation == "mark" else "CCONJ"
    if relation == "nmod" and head and tree[head - 1].tag in ("VERB", "ADJ", "ADV"):
        relation = "obl"
    if relation in ("cc", "punct") and head < number:
        sisters = (at for at in range(number, len(tree)) if tree[at].head == head)
        if (at := next(sisters, None)) is not None and tree[at].relation == "conj":
            head = at + 1
    if relation in ("cop", "aux") and tag == "VERB":
        tag = "AUX"
    return word._replace(tag="PROPN" if tag == "X" else tag, head=head, relation=relation)


def is_first_version(trees: list[Tree]) -> bool:
    return any(word.tag == "CONJ" or word.relation == "dobj" for tree in trees for word in tree)


def upgrade(tree: Tree) -> Tree:
    return [_upgrade(tree, number) for number in range(1, len(tree) + 1)]


def restore_articles(tree: Tree, is_word: Callable[[str], bool] | None = None) -> Tree:
    """ل + لبيت as ل + البيت. Without tags to go by, `is_word` tells which words start with ل."""
    words = tree[:1]
    for before, word in pairwise(tree):
        follows_lam = before.is_joined and normalize(before.form) == LAM
        is_nominal = not is_word(word.form) if is_word else word.tag in ("NOUN", "ADJ", "PROPN")
        lost_alif = follows_lam and is_nominal and word.form[0] == LAM
        words.append(word._replace(form=ALIF * lost_alif + word.form))
    return words


def simplify(tree: Tree) -> Tree:
    """With the parser's spelling, and no subtypes of relations."""
    return [
        word._replace(form=parser_form(word.form), relation=main_relation(word))
        for word in restore_articles(tree)
    ]


def _span(children: list[list[int]], top: list[int]) -> list[int]:
    numbers = list(top)
    for number in numbers:
        numbers += children[number]
    return sorted(numbers)


def short_clauses(tree: Tree) -> Iterator[Tree]:
    """The short embedded clauses, as sentences. Speech has far shorter ones than news."""
    children: list[list[int]] = [[] for _ in range(len(tree) + 1)]
    for number, word in enumerate(tree, 1):
        children[word.head].append(number)
    for top, word in enumerate(tree, 1):
        kept = [at for at in children[top] if tree[at - 1].relation not in _OPENERS]
        is_clause = word.tag == "VERB" or any(tree[at - 1].relation == "nsubj" for at in kept)
        if word.relation not in _CLAUSES or not is_clause:
            continue
        numbers = sorted([top, *_span(children, kept)])
        if _SHORTEST_CLAUSE <= len(numbers) <= _LONGEST_CLAUSE:
            new = {old: number for number, old in enumerate(numbers, 1)}
            clause = [tree[at - 1]._replace(head=new.get(tree[at - 1].head, 0)) for at in numbers]
            clause[new[top] - 1] = word._replace(head=0, relation="root")
            yield [*clause, Word(".", "PUNCT", new[top], "punct")]
