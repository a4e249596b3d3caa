"""The Arabic that Arabizi may stand for: words with their shares in each region."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.letters import character_models
from dial2msa.arabizi.pairs import shipped_pairs
from dial2msa.arabizi.tables import CONVENTIONS, conventions_of, rows_of
from dial2msa.arrays.hashing import hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, offsets_of
from dial2msa.arrays.vocabulary import Vocabulary, from_letters, to_letters
from dial2msa.io.build import DATA
from dial2msa.io.cache import cached_arrays
from dial2msa.io.progress import track
from dial2msa.lm.automaton import Automaton
from dial2msa.text.normalize import fold, plain
from dial2msa.text.varieties import group_of
from dial2msa.text.wordlist import word_list

_WORD = re.compile("[\u0621-\u063a\u0641-\u064a]+")
# How much of a writer's words each source accounts for.
_WRITTEN, _SENTENCES, _LEXICON, _OTHER_REGION = 0.4, 0.4, 0.1, 0.06
_LETTER_ORDER = 5
_COMMON_WORDS = 60_000  # So many of the word list teach what a word looks like.


class Trie(NamedTuple):
    """Node 0 is the root. The children of a node are consecutive, and in order of their letters."""

    letters: np.ndarray  # uint16, of the arc into each node
    children: np.ndarray  # (nodes + 1,) int32, the first child of each
    below: np.ndarray  # float32, log10 of the share of all words that start so
    own: np.ndarray  # float32, log10 of the share of the word that ends here


class ArabicWords(NamedTuple):
    vocabulary: Vocabulary  # normalised
    spelled: Ragged  # the commonest spelling of each
    shares: np.ndarray  # (conventions + 1, words + 1): in each region, and in all. Last is 0.
    is_name: np.ndarray  # (words + 1,)
    trie: Trie
    letters: Automaton  # of words, over the codes of letters


def build_trie(words: Ragged, shares: np.ndarray) -> Trie:
    lengths, nodes = words.lengths(), np.zeros(words.row_count(), np.int64)
    arcs, below, count = [np.zeros(1, np.int64)], [shares.sum(keepdims=True)], 1
    for depth in range(lengths.max()):
        at = np.flatnonzero(lengths > depth)
        keys = nodes[at] << 16 | words.values[words.offsets[at] + depth]
        distinct, numbers = np.unique(keys, return_inverse=True)
        nodes[at], count = count + numbers, count + len(distinct)
        arcs.append(distinct)
        below.append(np.bincount(numbers, shares[at]))
    keys = np.concatenate(arcs)
    children = 1 + offsets_of(np.bincount(keys[1:] >> 16, minlength=count))
    with np.errstate(divide="ignore"):
        scores = np.log10([np.concatenate(below), np.bincount(nodes, shares, count)])
    return Trie(keys.astype(np.uint16), children.astype(np.int32), *scores.astype(np.float32))


def _dialect_cells(folder: str, convention: int) -> Iterator[list[str]]:
    """The words in the first column of a region's files."""
    for path in sorted((DATA / folder).glob("*.tsv")):
        if convention in conventions_of(group_of(path.stem)):
            cells = "\n".join(row[0] for row in rows_of(path.stem, folder))
            yield from map(_WORD.findall, plain(cells).split("\n"))


def _region(convention: int) -> tuple[list[list[str]], list[str]]:
    """Its sentences, and the words of its lexicons."""
    typed = (row for row in rows_of("sentences") if convention in conventions_of(row[2]))
    sentences = [*_dialect_cells("sentences", convention), *(_WORD.findall(r[1]) for r in typed)]
    listed = [word for cell in _dialect_cells("lexicon", convention) for word in cell]
    own = (pair.arabic.split() for pair, its in shipped_pairs() if its == convention)
    return sentences, list(dict.fromkeys([*listed, *(word for words in own for word in words)]))


def _names() -> list[str]:
    rows = (row for name in ("people", "brands") for row in rows_of(name, "names"))
    return [fold(name) for name, _, is_ambiguous in rows if not is_ambiguous]


def build_words() -> ArabicWords:
    written, zipf = word_list()
    regions = list(map(_region, track(CONVENTIONS, "Listing Arabic words")))
    spellings = list(written)
    weights = [np.outer(_WRITTEN * 10.0 ** (zipf - 9), np.ones(len(regions)))]
    for convention, (sentences, listed) in enumerate(regions):
        reach = np.where(np.array(CONVENTIONS) == convention, 1, _OTHER_REGION)
        said = Counter(word for sentence in sentences for word in sentence)
        for counts, share in ((said, _SENTENCES), (Counter(listed), _LEXICON)):
            spellings += counts
            weights.append(np.outer(list(counts.values()), reach * share / counts.total()))
    by_spelling = np.concatenate(weights)
    order = np.argsort(-by_spelling.sum(axis=1), kind="stable")
    spelled = to_letters(spellings).take(order)
    folded = to_letters(fold("\n".join(spellings)).split("\n")).take(order)
    ids, firsts = number_keys(hash_rows(*folded))
    columns = [np.bincount(ids, column, len(firsts) + 1) for column in by_spelling[order].T]
    shares = np.stack([*columns, np.mean(columns, axis=0)]).astype(np.float32)
    vocabulary = Vocabulary.from_words(from_letters(folded.take(firsts)))

    is_name = np.zeros(shares.shape[1], bool)
    is_name[vocabulary.ids(_names())], is_name[-1] = True, False
    common = np.argsort(-shares[-1], kind="stable")[:_COMMON_WORDS]
    return ArabicWords(
        vocabulary,
        spelled.take(firsts),
        shares,
        is_name,
        build_trie(vocabulary.letters, shares[-1, :-1].astype(np.float64)),
        character_models([vocabulary.words(common)], _LETTER_ORDER),
    )


def load_words() -> ArabicWords:
    return cached_arrays("arabizi-words", ArabicWords, build_words)
