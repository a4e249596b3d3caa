"""A UDPipe tagger and parser for MSA, kept in a model folder."""

import logging
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from dial2msa.arrays.vocabulary import Vocabulary, from_letters
from dial2msa.io.errors import InputError
from dial2msa.io.extras import require
from dial2msa.io.files import AnyPath, write_bytes
from dial2msa.io.storage import Format, check_destination, load_folder, save_folder, stored_files
from dial2msa.treebank import prepare
from dial2msa.treebank.conllu import Tree, Word, read_trees

FORMAT = Format("dial2msa parser", 1)
ITERATIONS = 5
_FILE = "msa.udpipe"
# Lemmas and features are left out: they would be guessed badly for dialect.
_TAGGER = "models=1;guesser_suffix_rules=12;guesser_enrich_dictionary=6;" + ";".join(
    f"{use}_{column}=0" for use in ("use", "provide") for column in ("lemma", "xpostag", "feats")
)
_PARSER = "embedding_feats=0;embedding_form=32;hidden_layer=100;structured_interval=0"


def _udpipe() -> Any:
    return require("ufal.udpipe", "parse")


def _sentence(udpipe: Any, tree: Sequence[Word]) -> Any:
    sentence = udpipe.Sentence()
    for word in tree:
        sentence.addWord(prepare.parser_form(word.form).replace("\0", "_")).upostag = word.tag
    return sentence


def _training_trees(paths: Sequence[AnyPath]) -> list[Tree]:
    trees: list[Tree] = []
    for path in paths:
        read = list(read_trees(path))
        upgraded = map(prepare.upgrade, read) if prepare.is_first_version(read) else read
        trees += map(prepare.simplify, upgraded)
    single = [tree for tree in trees if _has_one_root(tree)]
    if not single:
        cause = "has no tree with exactly one root; give that word head 0 and the relation root"
        raise InputError(cause, ", ".join(map(str, paths)))
    if skipped := len(trees) - len(single):
        logging.getLogger(__name__).warning("Skipped %d trees without exactly one root.", skipped)
    return single


def _has_one_root(tree: Tree) -> bool:
    roots = [word for word in tree if not word.head or word.relation == "root"]
    return len(roots) == 1 and (roots[0].head, roots[0].relation) == (0, "root")


def train_parser(paths: Sequence[AnyPath], folder: AnyPath, iterations: int = ITERATIONS) -> None:
    """Train on CoNLL-U files of MSA, and write the model folder."""
    if iterations < 1:
        raise InputError(f"iterations must be at least 1, not {iterations}")
    udpipe = _udpipe()
    check_destination(folder, FORMAT)
    trees, sentences = _training_trees(paths), udpipe.Sentences()
    for tree in chain(trees, *map(prepare.short_clauses, trees)):
        sentence = _sentence(udpipe, tree)
        for number, word in enumerate(tree, 1):
            sentence.setHead(number, word.head, word.relation)
        sentences.push_back(sentence)
    error = udpipe.ProcessingError()
    options = (f"{options};iterations={iterations}" for options in (_TAGGER, _PARSER))
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), "none", *options, error
    )
    if error.occurred():
        raise InputError(f"UDPipe cannot train on these trees: {error.message}")

    def write(path: Path) -> None:
        with write_bytes(path) as file:
            file.write(model)

    forms = Vocabulary.from_words(sorted({word.form for tree in trees for word in tree}))
    description = {"iterations": iterations, "trees": len(trees), "words": sum(map(len, trees))}
    save_folder(folder, FORMAT, forms, description, {_FILE: write})


class Parser:
    """Tags and parses MSA words."""

    def __init__(self, folder: AnyPath) -> None:
        self._udpipe = _udpipe()
        forms, manifest = load_folder(folder, FORMAT, Vocabulary)
        self._forms = frozenset(from_letters(forms.letters))
        self._model = self._udpipe.Model.load(str(stored_files(folder, manifest)[_FILE]))
        if self._model is None:
            raise InputError("cannot be read by this UDPipe; train the parser again", folder)

    def knows(self, form: str) -> bool:
        return prepare.parser_form(form) in self._forms

    def parse(self, words: Sequence[Word]) -> Tree:
        """Fill in heads, relations and missing tags. A tag that is given stays."""
        if not words:
            return []
        sentence = _sentence(self._udpipe, words)
        self._model.tag(sentence, "")
        nodes = [sentence.words[number] for number in range(1, len(words) + 1)]
        for node, word in zip(nodes, words, strict=True):
            node.upostag = word.tag or node.upostag
        self._model.parse(sentence, "")
        return [
            word._replace(tag=node.upostag, head=node.head, relation=node.deprel)
            for node, word in zip(nodes, words, strict=True)
        ]
