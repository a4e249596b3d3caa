"""Parsing dialect with a parser that has seen only MSA, and scoring that against gold trees."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import chain, islice
from typing import get_args

from dial2msa.io.errors import InputError
from dial2msa.lexicon.entries import Entry
from dial2msa.text.varieties import parse_code
from dial2msa.treebank.conllu import Tree, Word
from dial2msa.treebank.dictionary import Dictionary, Size
from dial2msa.treebank.parser import Parser
from dial2msa.treebank.prepare import is_first_version, main_relation, restore_articles, upgrade
from dial2msa.treebank.segments import guess_tags, segment_lines


class DialectParser:
    def __init__(
        self,
        parser: Parser,
        entries: Sequence[Entry],
        size: Size = "large",
        dialect: str | None = None,
    ) -> None:
        if size not in get_args(Size):
            raise InputError(f"unknown dictionary {size!r}; use none, small or large")
        self._parser, self._variety = parser, parse_code(dialect) if dialect else None
        self._size = size
        self.dictionary = Dictionary(entries, size, self._variety, parser.knows)

    def parse(self, sentences: Sequence[Tree]) -> list[Tree]:
        """The trees of sentences that are already segmented. A tag that is given stays."""
        sentences = [[word._replace(relation="") for word in words] for words in sentences]
        if self._size == "large":
            guesses = guess_tags(sentences, self._variety)
        else:
            guesses = [[""] * len(words) for words in sentences]
        return list(map(self._parse, sentences, guesses))

    def _parse(self, words: Tree, guesses: list[str]) -> Tree:
        translated = words if self._size == "none" else self.dictionary.translate(words, guesses)
        msa = [w._replace(form=w.msa or w.form) for w in translated if not w.relation]
        return _put_back(translated, self._parser.parse(restore_articles(msa, self._parser.knows)))

    def parse_lines(self, lines: Sequence[str]) -> list[list[Tree]]:
        """The tree of each sentence of each line."""
        segmented = segment_lines(lines, self._variety)
        trees = iter(self.parse(list(chain.from_iterable(segmented))))
        return [list(islice(trees, len(sentences))) for sentences in segmented]


def _put_back(words: Tree, parsed: Tree) -> Tree:
    """The MSA tree on the dialect words. Those with a relation were left out, and join a host."""
    numbers = [0, *(number for number, word in enumerate(words, 1) if not word.relation)]
    tree, nodes, host = [], iter(parsed), 0
    for number, word in enumerate(words, 1):
        if word.relation:
            tree.append(word._replace(head=host))
            continue
        node = next(nodes)
        # News has no interjections, so the parser has no relation for them.
        relation = "discourse" if node.tag == "INTJ" and node.head else node.relation
        tree.append(word._replace(tag=node.tag, head=numbers[node.head], relation=relation))
        is_enclitic = host and words[number - 2].is_joined and tree[host - 1].tag == "VERB"
        host = host if is_enclitic else number
    return tree


@dataclass(frozen=True)
class Scores:
    """Percentages of all words, punctuation included. Subtypes of relations are ignored."""

    dictionary: str
    entries: int
    words: int
    upos: float
    uas: float
    las: float
    uas_gold_tags: float
    las_gold_tags: float

    def errors_cut(self, baseline: "Scores") -> dict[str, float]:
        """For each score, the percentage of the baseline's errors that are gone."""
        return {
            name: 100 * (getattr(self, name) - old) / (100 - old) if old < 100 else 0.0
            for name, old in asdict(baseline).items()
            if isinstance(old, float)
        }


def accuracies(trees: Sequence[Tree], gold: Sequence[Tree]) -> tuple[float, float, float]:
    """Of tags, of heads, and of heads with their relations."""
    tags = heads = labelled = 0
    for tree, gold_tree in zip(trees, gold, strict=True):
        for word, right in zip(tree, gold_tree, strict=True):
            tags += word.tag == right.tag
            heads += word.head == right.head
            labelled += word.head == right.head and main_relation(word) == main_relation(right)
    total = sum(map(len, gold))
    return 100 * tags / total, 100 * heads / total, 100 * labelled / total


def compare(
    parser: Parser, entries: Sequence[Entry], gold: list[Tree], dialect: str | None = None
) -> list[Scores]:
    """Parse the gold trees' words with no dictionary, the small one and the large one."""
    gold = list(map(upgrade, gold)) if is_first_version(gold) else gold
    tagged = [[Word(w.form, w.tag, is_joined=w.is_joined) for w in tree] for tree in gold]
    untagged = [[word._replace(tag="") for word in tree] for tree in tagged]
    scores = []
    for size in get_args(Size):
        own = DialectParser(parser, entries, size, dialect)
        plain, helped = (accuracies(own.parse(trees), gold) for trees in (untagged, tagged))
        sizes = own.dictionary.entry_count, sum(map(len, gold))
        scores.append(Scores(size, *sizes, *plain, *helped[1:]))
    return scores
