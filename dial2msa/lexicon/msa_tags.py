"""What the MSA tagger makes of a sense out of context: its lemma, and how it is inflected."""

from collections.abc import Iterable
from typing import NamedTuple

from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.grammar import tags as t
from dial2msa.grammar.lexicon import msa_lexicon
from dial2msa.grammar.tagger import NO_READING, tag_words

_OPEN = t.NOUN | t.ADJECTIVE | t.VERB | t.NAME
_POS = {
    "verb": t.VERB,
    "noun": t.NOUN | t.QUANTIFIER,
    "adj": t.ADJECTIVE,
    "name": t.NAME,
    "dem": t.DEMONSTRATIVE,
    "pron": t.PRONOUN | t.RELATIVE,
    "num": t.NUMERAL,
    "prep": t.PREPOSITION,
    "adv": t.ADVERB | t.INTENSIFIER,
    "conj": t.COORDINATOR | t.CONJUNCTION,
    "interj": t.INTERJECTION,
}
_TENSES = t.PERFECT, t.IMPERFECT, t.COMMAND
_MARGIN = 4.0  # A reading that costs so much more than the best is not taken seriously.


class Tag(NamedTuple):
    lemma: str
    kind: int
    form: int
    is_exact: bool

    def pos(self) -> str:
        return next((name for name, kinds in _POS.items() if self.kind & kinds), "part")

    def is_open(self) -> bool:
        return bool(self.kind & _OPEN)

    def inflects_like(self, other: "Tag") -> bool:
        """Whether one could stand for the other: in clitics, and in person and tense."""
        one, two = self.form, other.form
        if (self.kind ^ other.kind) & t.VERB or (one ^ two) & (t.PROCLITICS | t.SUFFIXED):
            return False
        if one & t.SUFFIXED and not one & two & t.SUFFIX:
            return False
        if self.kind & t.VERB:
            return bool(one & two & t.PERSON) and any(one & x and two & x for x in _TENSES)
        return not (one ^ two) & t.ARTICLE


class MsaTags:
    """The readings of the words of some texts, likeliest first."""

    def __init__(self, texts: Iterable[str]) -> None:
        words = list({word: None for text in texts for word in text.split()})
        lemmas = from_letters(msa_lexicon().words)
        self._tags: dict[str, list[Tag]] = {}
        for word, slots in zip(words, tag_words(to_letters(words)).readings.tolist(), strict=True):
            slots.sort(key=lambda slot: slot[3])
            most = min(slots[0][3] + _MARGIN, NO_READING)
            self._tags[word] = [
                Tag(lemmas[lemma], kind, form, is_exact)
                for kind, form, lemma, cost, is_exact in slots
                if cost < most
            ]

    def of_word(self, word: str) -> list[Tag]:
        return self._tags[word]

    def of_head(self, text: str) -> list[Tag]:
        """Of the first word that is no function word: تسأل in لا تسأل. None if it is unknown."""
        words = list(map(self.of_word, text.split()))
        return next((tags for tags in words if not tags or tags[0].is_open()), words[0])
