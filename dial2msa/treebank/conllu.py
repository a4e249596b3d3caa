"""Dependency trees, and the CoNLL-U files that hold them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines

# The universal tags, and CONJ, which the first version of the guidelines had for CCONJ.
TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X", "CONJ"),
)
_COLUMNS = 10
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_EMPTY_NODE = re.compile(r"\d+\.\d+")


class Word(NamedTuple):
    """A syntactic word: a clitic counts as one."""

    form: str
    tag: str = ""
    head: int = 0  # Counted from 1; the root has 0.
    relation: str = ""
    is_joined: bool = False  # No space follows it.
    msa: str = ""  # What the parser read in its place.


Tree = list[Word]


def written_words(tree: Tree) -> list[Tree]:
    """Each word together with its clitics."""
    groups: list[Tree] = []
    for before, word in pairwise([Word(" "), *tree]):
        if before.is_joined and (before.form[0] + word.form[0]).isalpha():
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def _word(cells: list[str], number: int, is_in_range: bool) -> Word:
    if cells[0] != str(number):
        raise InputError(f"expected word {number}, not {cells[0]!r}; end a tree with a blank line")
    if not cells[1]:
        raise InputError("the word is empty; fill the second column")
    if cells[3] not in TAGS:
        raise InputError(f"unknown category {cells[3]!r}; use one of {', '.join(TAGS[:-1])}")
    if not re.fullmatch(r"\d{1,9}", cells[6]) or cells[7] in ("", "_"):
        raise InputError("the word has no head or relation; fill columns 7 and 8")
    is_joined = is_in_range or "SpaceAfter=No" in cells[9].split("|")
    return Word(cells[1], cells[3], int(cells[6]), cells[7], is_joined)


def _check_heads(tree: Tree, lines: list[int], path: AnyPath) -> None:
    rooted = {0}
    for start in range(1, len(tree) + 1):
        trail, at = set(), start
        while at not in rooted:
            head = tree[at - 1].head
            trail.add(at)
            if head > len(tree) or head in trail:
                cause = "is past the last word" if head > len(tree) else "makes a cycle"
                raise InputError(f"head {head} {cause}; mend column 7", path, lines[at - 1])
            at = head
        rooted |= trail


def read_trees(path: AnyPath) -> Iterator[Tree]:
    tree: Tree = []
    lines: list[int] = []
    range_end, is_empty = 0, True
    for number, line in enumerate(chain(read_lines(path), [""]), 1):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if cells == [""] and tree:
            _check_heads(tree, lines, path)
            yield tree
            tree, lines, range_end, is_empty = [], [], 0, False
        elif cells == [""] or cells[0].startswith("#") or _EMPTY_NODE.fullmatch(cells[0]):
            continue
        elif len(cells) != _COLUMNS:
            cause = f"has {len(cells)} columns; CoNLL-U needs {_COLUMNS}, parted by tabs"
            raise InputError(cause, path, number)
        elif span := _RANGE.fullmatch(cells[0]):
            range_end = int(span[2])
        else:
            try:
                tree.append(_word(cells, len(tree) + 1, len(tree) + 1 < range_end))
            except InputError as error:
                raise InputError(str(error), path, number) from None
            lines.append(number)
    if is_empty:
        raise InputError("holds no trees; give a CoNLL-U file", path)


def format_tree(tree: Sequence[Word], name: int | str) -> str:
    text = "".join(word.form + " " * (not word.is_joined) for word in tree).strip()
    lines = [f"# sent_id = {name}", f"# text = {text}"]
    for number, word in enumerate(tree, 1):
        notes = [f"MSA={word.msa}"] * bool(word.msa) + ["SpaceAfter=No"] * word.is_joined
        cells = number, word.form, "_", word.tag, "_", "_", word.head, word.relation, "_"
        lines.append("\t".join([*map(str, cells), "|".join(notes) or "_"]))
    return "\n".join([*lines, "", ""])
