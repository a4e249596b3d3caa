"""Putting one MSA word, and its part of speech, in the place of each dialect word.

One for one, so that the tree of the MSA words is also a tree of the dialect ones.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal

from dial2msa.io.files import AnyPath
from dial2msa.lexicon.entries import Entry, is_used_in
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.sources import SHIPPED, load_entries
from dial2msa.lexicon.word_for_word import MAX_COST
from dial2msa.morphology.clitics import spelling_of
from dial2msa.morphology.features import CELLS
from dial2msa.morphology.paradigms import alone
from dial2msa.morphology.reader import Reading
from dial2msa.text.normalize import normalize
from dial2msa.treebank import particles
from dial2msa.treebank.conllu import Tree, written_words
from dial2msa.treebank.particles import Sense

Size = Literal["none", "small", "large"]

_SMALL = {"pron": "PRON", "dem": "PRON", "prep": "ADP", "conj": "SCONJ", "part": "PART"}
_SMALL |= {"pseudoverb": "VERB", "adv": "ADV", "interj": "INTJ"}
_OPEN = {"verb": "VERB", "participle": "VERB", "noun": "NOUN", "adj": "ADJ", "num": "NUM"}
_TAGS = _SMALL | _OPEN
# The parts of speech that an entry may have, for each guess of the analyser.
_NOMINALS = {"noun", "adj", "num", "participle", "phrase", *_SMALL}
_AGREEING = {"VERB": {"verb", "participle", "pseudoverb", "phrase"}, "closed": {"phrase", *_SMALL}}
_AGREEING |= {"NOUN": _NOMINALS, "ADJ": _NOMINALS, "NUM": _NOMINALS, "ADV": _NOMINALS}
_COORDINATORS = ("لكن", "أو", "أم", "بل")
# In an MSA expression these lean on another word, which is the one to stand for it.
_LEANING = ("في", "من", "إلى", "على", "عن", "ب", "ل", "أن", "ما", "لا", "يا", "قد")
_CACHED_WORDS = 1 << 16


def read_entries(paths: Sequence[AnyPath] | None = None) -> list[Entry]:
    """The entries of these lexicons, or with none those of the shipped one."""
    return load_entries(*paths or [SHIPPED])


def _head_word(expression: str) -> str:
    words = expression.split()
    return next((word for word in words if word not in _LEANING), words[-1])


def _is_listed(reading: Reading, token: str) -> bool:
    return token in normalize(reading.form.lemma.dialect).split("/")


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
            if size == "large" or (size == "small" and entry.pos in _SMALL)
        ]
        self.entry_count = len(kept)
        self._lexicon, self._variety, self._knows = Lexicon(kept, lazy=True), variety, knows
        self._senses = lru_cache(_CACHED_WORDS)(self._find_senses)

    def translate(self, tree: Tree, guesses: Sequence[str]) -> Tree:
        """The words with their `msa`, and with a `tag` where the tagger would know no better.

        An enclitic that MSA does not write gets its `relation`. `guesses` is from `guess_tags`.
        """
        translated, remaining = [], iter(guesses)
        for words in written_words(tree):
            tokens = tuple(normalize(word.form) for word in words)
            senses = self._senses(tokens, tuple(islice(remaining, len(words))))
            for word, (msa, tag, relation, _) in zip(words, senses, strict=True):
                translated.append(word._replace(msa=msa, tag=word.tag or tag, relation=relation))
        return [
            new._replace(
                msa="" if normalize(new.msa) == normalize(old.form) else new.msa,
                tag=old.tag or new.tag,
            )
            for old, new in zip(tree, particles.in_context(translated), strict=True)
        ]

    def _find_senses(self, tokens: tuple[str, ...], guesses: tuple[str, ...]) -> list[Sense]:
        """For the tokens of one written word: proclitics, hosts, then enclitics."""
        fronts: list[Sense] = []
        backs: list[Sense] = []
        start, stop = 0, len(tokens)
        while start + 1 < stop and (sense := particles.proclitic(tokens[start])):
            fronts.append(sense)
            start += 1
        # After a bare preposition only a pronoun is left, and no host.
        first = start + (not fronts or fronts[-1].tag != "ADP")
        while stop > first and (sense := particles.enclitic(tokens[stop - 1])):
            backs.insert(0, sense)
            stop -= 1
        hosts = [
            self._host(tokens[at], "".join(tokens[stop:]) if at == stop - 1 else "", guesses[at])
            for at in range(start, stop)
        ]
        if hosts and hosts[-1].takes_subject and backs and backs[0].tag == "PRON":
            backs[0] = backs[0]._replace(relation="nsubj")
        return [*fronts, *hosts, *backs]

    def _readings(self, token: str, ending: str) -> Iterator[Reading]:
        """Of a token with its enclitics, which change its spelling: سيارة is سيارت before ي."""
        for reading in self._lexicon.forms.readings(token + ending, self._variety):
            stop = len(spelling_of(reading.prefix)) + len(reading.form.dialect)
            is_fused = reading.form.lemma.pos in _SMALL  # بدنا is a form of بد.
            if reading.cost() <= MAX_COST and reading.msa() and (stop <= len(token) or is_fused):
                yield reading

    def _host(self, token: str, ending: str, guess: str) -> Sense:
        """A word of the MSA treebank stays itself, unless the lexicon lists it as it stands."""
        if not ending and (pronoun := particles.personal_pronoun(token)):
            return pronoun
        is_known = self._knows(token)
        for reading in self._readings(token, ending):
            agrees = not guess or reading.form.lemma.pos in _AGREEING[guess]
            if agrees and (not is_known or _is_listed(reading, token)):
                return self._sense_of(reading)
        is_trusted = not is_known or (guess == "NOUN" and self._is_common_noun(token))
        return Sense(tag=guess if is_trusted and guess != "closed" else "")

    def _is_common_noun(self, token: str) -> bool:
        """News may have it only in a name, as البيت in البيت الأبيض."""
        listed = self._lexicon.listed("msa", token.removeprefix("ال"), self._variety)
        return {self._lexicon.entries[at].pos for at in listed} == {"noun"}

    def _sense_of(self, reading: Reading) -> Sense:
        cell = reading.form.paradigm.cells.split("\n")[CELLS[reading.prefix.cell]]
        lemma = reading.form.lemma
        msa, pos = _head_word(alone(cell) or lemma.msa), lemma.pos  # ل has no form alone.
        if pos == "part" and self._knows(msa):  # Too mixed a class to give a tag.
            return Sense(msa)
        tag = "CCONJ" if msa in _COORDINATORS and pos == "conj" else _TAGS.get(pos, "")
        return Sense(msa, tag, takes_subject=pos == "pseudoverb")
