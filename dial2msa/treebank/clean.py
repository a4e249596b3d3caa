"""Removing the effects of speech from trees, as Maamouri et al. (2006) did."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from nltk import Tree

from dial2msa.treebank.penn import Placed, is_leaf

# What `clean` counts, in the order of a report.
COUNTS = {
    "trees_read": "Trees read",
    "lines_split": "Lines with several trees",
    "prn": "Parentheticals (PRN)",
    "intj": "Interjections (INTJ)",
    "unf": "Unfinished constituents (-UNF)",
    "edited": "Repairs (EDITED)",
    "empty": "Empty trees",
    "one_word": "One-word trees",
    "trees_kept": "Trees kept",
}
_NEED_COMPLEMENTS = ("PP", "SBAR")
_NOT_WORDS = re.compile(r"-NONE-|-[LR][RSC]B-|DISFL|-DFL-|PUNCT?|\W+")


def _parts(node: Tree) -> list[str]:
    """NP-SBJ-UNF=2 is NP, SBJ, UNF and 2."""
    return re.split("[-=]", node.label())


def _disfluency(node: Tree) -> str:
    category, *dashtags = _parts(node)
    if category in ("PRN", "INTJ", "EDITED"):
        return category.lower()
    return "unf" if "UNF" in dashtags else ""


def _is_phrase(node: Tree | str) -> bool:
    return not is_leaf(node) and not all(map(is_leaf, node))


def _prune(node: Tree, counts: Counter[str]) -> Tree | None:
    if kind := _disfluency(node):
        counts[kind] += 1
        return None
    kept, lost_complement = [], False
    for child in node:
        unfinished = counts["unf"]
        if is_leaf(child):
            kept.append(child)
        elif (pruned := _prune(child, counts)) is not None:
            kept.append(pruned)
        else:
            lost_complement |= counts["unf"] > unfinished
    # A preposition whose object broke off is no phrase, and goes with it.
    is_stranded = lost_complement and _parts(node)[0] in _NEED_COMPLEMENTS
    if not kept or (is_stranded and not any(map(_is_phrase, kept))):
        return None
    return Tree(node.label(), kept)


def _count_words(tree: Tree) -> int:
    return sum(not _NOT_WORDS.fullmatch(tag) for _, tag in tree.pos())


def clean(trees: Iterable[Placed], counts: Counter[str]) -> Iterator[Tree]:
    """The trees that keep two words or more. A disfluency inside another is not counted."""
    last_line = last_split = 0
    for tree, line in trees:
        counts["trees_read"] += 1
        if line == last_line != last_split:
            counts["lines_split"] += 1
            last_split = line
        last_line = line
        pruned = _prune(tree, counts)
        words = 0 if pruned is None else _count_words(pruned)
        counts[("empty", "one_word", "trees_kept")[min(words, 2)]] += 1
        if words > 1:
            yield pruned
