"""Putting one MSA word, and its part of speech, in the place of each dialect word.

One for one, so that the tree of the MSA words is also a tree of the dialect ones.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal

from dial2msa.core.files import AnyPath
from dial2msa.lexicon.entries import Entry, is_used_in
from dial2msa.lexicon.forms import Reading, spelling_of
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.sources import SHIPPED, load_entries
from dial2msa.lexicon.word_for_word import MAX_COST
from dial2msa.morphology.clitics import Suffix
from dial2msa.morphology.features import CELLS
from dial2msa.morphology.paradigms import alone
from dial2msa.text.normalize import normalize
from dial2msa.treebank.conllu import Tree, Word

Size = Literal["none", "small", "large"]

_CLOSED = {"pron": "PRON", "dem": "PRON", "prep": "ADP", "conj": "SCONJ", "part": "PART"}
_SMALL = {"pseudoverb": "VERB", "adv": "ADV", "interj": "INTJ"}
_OPEN = {"verb": "VERB", "participle": "VERB", "noun": "NOUN", "adj": "ADJ", "num": "NUM"}
_TAGS = _CLOSED | _SMALL | _OPEN
# A clitic's MSA, where the tables have none for it alone, and its tag, where that is certain.
_CLITICS = {"FUT_PART": ("سوف", ""), "NEG_PART": ("لا", "PART"), "PREP": ("", "ADP")}
_CLITICS |= {"PRON": ("هذا", "")}
# In an MSA expression these lean on another word, which is the one to stand for it.
_LEANING = frozenset(["في", "من", "إلى", "على", "عن", "ب", "ل", "أن", "ما", "لا", "يا", "قد"])
_CACHED_WORDS = 1 << 16


def read_entries(paths: Sequence[AnyPath] | None = None) -> list[Entry]:
    """The entries of these lexicons, or with none those of the shipped one."""
    return [entry for path in paths or [SHIPPED] for entry in load_entries(path)]


def _head_word(expression: str) -> str:
    words = expression.split()
    return next((word for word in words if word not in _LEANING), words[-1])


def _written_words(tree: Tree) -> Iterator[list[Word]]:
    start = 0
    for stop, word in enumerate(tree, 1):
        is_last = stop == len(tree) or not (word.form[0] + tree[stop].form[0]).isalpha()
        if is_last or not word.is_joined:
            yield tree[start:stop]
            start = stop


class Dictionary:
    """`small` has the function words, as in Maamouri et al. (2006), and `large` every entry."""

    def __init__(
        self,
        entries: Sequence[Entry],
        size: Size,
        variety: str | None,
        knows: Callable[[str], bool],
    ) -> None:
        """`knows` tells whether the parser met a word in training."""
        kept = [
            entry
            for entry in entries
            if entry.msa and is_used_in(entry, variety)
            if size == "large" or (size == "small" and entry.pos in _CLOSED | _SMALL)
        ]
        self.entry_count = len(kept)
        self._lexicon, self._variety, self._knows = Lexicon(kept, lazy=True), variety, knows
        self._translate = lru_cache(_CACHED_WORDS)(self._translate_written)

    def translate(self, tree: Tree) -> Tree:
        """The words with their `msa`, and with a `tag` where the tagger would know no better."""
        translated = []
        for words in _written_words(tree):
            found = self._translate(tuple(normalize(word.form) for word in words))
            for word, (msa, tag) in zip(words, found, strict=True):
                is_new = normalize(msa) != normalize(word.form)
                translated.append(word._replace(msa=msa if is_new else "", tag=word.tag or tag))
        return translated

    def _readings(self, key: str) -> list[Reading]:
        readings = self._lexicon.forms.readings(key, self._variety)
        return [reading for reading in readings if reading.cost() <= MAX_COST and reading.msa()]

    def _translate_written(self, tokens: tuple[str, ...]) -> list[tuple[str, str]]:
        """For the tokens of one written word, by its best reading whose stem is inside one."""
        edges = [0, *accumulate(map(len, tokens))]
        for reading in self._readings("".join(tokens)):
            start = len(spelling_of(reading.prefix))
            at = sum(edge <= start for edge in edges) - 1
            if start + len(reading.form.dialect) <= edges[at + 1] and self._wins(
                reading, tokens[at]
            ):
                return [
                    *(
                        self._clitic(token, reading.prefix.segments, reading.prefix.tags)
                        for token in tokens[:at]
                    ),
                    self._stem(reading),
                    *(_enclitic(token, reading.suffix) for token in tokens[at + 1 :]),
                ]
        if len(tokens) == 1:
            return [("", "")]
        return [self._translate((token,))[0] for token in tokens]

    def _wins(self, reading: Reading, token: str) -> bool:
        """A word of the MSA treebank stays itself, unless the lexicon lists it as it stands."""
        listed = normalize(reading.form.lemma.dialect).split("/")
        return not self._knows(token) or (token == reading.form.dialect and token in listed)

    def _stem(self, reading: Reading) -> tuple[str, str]:
        cell = reading.form.paradigm.cells.split("\n")[CELLS[reading.prefix.cell]]
        msa, pos = _head_word(alone(cell)), reading.form.lemma.pos
        is_left_to_tagger = pos in _CLOSED and self._knows(msa)
        return msa, "" if is_left_to_tagger else _TAGS.get(pos, "")

    def _clitic(self, token: str, segments: str, tags: str) -> tuple[str, str]:
        kind = _kind_of(token, segments, tags)
        msa, tag = _CLITICS.get(kind, ("", ""))
        return msa or (self._translate((token,))[0][0] if kind == "PREP" else ""), tag


def _kind_of(token: str, segments: str, tags: str) -> str:
    return dict(zip(normalize(segments).split("+"), tags.split("+"), strict=False)).get(token, "")


def _enclitic(token: str, suffix: Suffix) -> tuple[str, str]:
    kind = _kind_of(token, suffix.segments, suffix.tags)
    if kind == "PRON":
        return suffix.attached[0] or suffix.detached.strip()[1:], "PRON"
    return _CLITICS.get(kind, ("", ""))
