"""Reading and writing Penn-style bracketed trees."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from nltk import Tree

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines

MAX_DEPTH = 200  # NLTK walks trees by recursion.
_WRAPPERS = ("", "TOP", "ROOT")
_BRACKET = re.compile(r"[()]")
_FIRST_LABEL = re.compile(r"\(\s*([^\s()]*)")
_COMMENTS = ("#", ";", "*x*")
_LITERAL = "mend the brackets; write one that is a word as -LRB- or -RRB-"


class Placed(NamedTuple):
    tree: Tree
    line: int  # Where it starts.


def _opens_another(line: str, pieces: list[str]) -> bool:
    """Whether a whole tree follows a line that lacked only its end. A later ) would hide that."""
    labels = [found and found[1] for found in map(_FIRST_LABEL.match, (pieces[0], line))]
    is_whole = line.count("(") <= line.count(")")
    return len(pieces) == 1 and ")" in pieces[0] and labels[0] == labels[1] and is_whole


def _bracketed(path: AnyPath) -> Iterator[tuple[str, int]]:
    """The text and first line of each outermost pair of brackets."""
    pieces: list[str] = []
    depth = first_line = 0
    for number, line in enumerate(read_lines(path), 1):
        if not depth and line.lstrip().startswith(_COMMENTS):
            continue
        if depth and _opens_another(line, pieces):
            break
        start, outside = 0, ""
        for bracket in _BRACKET.finditer(line):
            if not depth:
                outside += line[start : bracket.start()]
                start, first_line = bracket.start(), number
            depth += 1 if bracket[0] == "(" else -1
            if depth < 0:
                raise InputError(f"unbalanced tree: a ) closes nothing; {_LITERAL}", path, number)
            if depth > MAX_DEPTH:
                cause = f"unbalanced tree, or one over {MAX_DEPTH} levels deep; {_LITERAL}"
                raise InputError(cause, path, first_line)
            if not depth:
                yield " ".join([*pieces, line[start : bracket.end()]]), first_line
                pieces, start = [], bracket.end()
        if depth:
            pieces.append(line[start:])
        if stray := (outside if depth else outside + line[start:]).strip():
            cause = f"{stray[:30]!r} is outside any tree; mend the brackets, or remove it"
            raise InputError(cause, path, number)
    if not first_line:
        raise InputError("holds no trees; give bracketed trees such as (S (NP ...) ...)", path)
    if depth:
        cause = f"unbalanced tree: {depth} ( not closed; {_LITERAL}"
        raise InputError(cause, path, first_line)


def read_penn(path: AnyPath) -> Iterator[Placed]:
    """Trees may span lines or share one. Those under one nameless root or TOP come apart."""
    for text, line in _bracketed(path):
        tree = Tree.fromstring(text)
        if tree.label() in _WRAPPERS and len(tree) > 1 and not any(map(is_leaf, tree)):
            yield from (Placed(Tree(tree.label(), [child]), line) for child in tree)
        else:
            yield Placed(tree, line)


def is_leaf(node: Tree | str) -> bool:
    return isinstance(node, str)


def one_line(tree: Tree) -> str:
    return tree.pformat(margin=sys.maxsize)
