"""Finding the user's terms and names in a text, whole and under any clitic."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.decode.constraints.foreign import ForeignTerms
from dial2msa.decode.constraints.spelling import is_another_word
from dial2msa.decode.constraints.termforms import term_forms, write_reading
from dial2msa.decode.constraints.wording import NAME, SPLIT_CLITICS, TERM, Wording
from dial2msa.decode.glossary import NAME_POS, Term
from dial2msa.decode.words import IN_DIALECT, IN_MSA, Words
from dial2msa.lexicon.forms import cuts, dialect_affixes
from dial2msa.morphology import clitics
from dial2msa.morphology.clitics import spelling_of
from dial2msa.morphology.features import MARKS
from dial2msa.morphology.inflect import Form
from dial2msa.morphology.reader import Affixes, Reading, reader_of
from dial2msa.text.normalize import fold, plain

_REMEMBERED = 1 << 16
_MOST_CLITIC_COST, _CONTEXT_BONUS = 2.2, 1.5
# A word this common, and this much commoner than the entry, is not the entry with a clitic.
_COMMON_ZIPF, _ZIPF_GAP, _SHORT_STEM, _SHORT_STEM_ZIPF = 4.0, 0.5, 2, 3.5
_CONTEXT = sum(MARKS[name] for name in ("modal", "negation", "subordinator", "future_particle"))
_MA = ("ما", "م", "وما")
_SPLIT = re.compile(r"(و(?:\+|$))?(ع(?:\+|$))?")


class _Match(NamedTuple):
    kind: int
    msa: str
    clitics: str
    negates: bool  # with ش
    is_negated_future: bool


def _affixes() -> Affixes:
    """Also the prefixes that need a particle before them, but case is left to the grammar."""
    cheap = (prefix for prefix in clitics.prefixes() if prefix.cost <= _MOST_CLITIC_COST)
    return [prefix for prefix in cheap if "other_case" not in prefix.cell], clitics.suffixes()


class Terms:
    """Of terms for the same words, the first that fits the dialect wins."""

    def __init__(self, terms: Sequence[Term], words: Words) -> None:
        self._words, self.foreign = words, ForeignTerms(terms)
        forms = list(term_forms(list(map(self.foreign.as_one_word, terms))))
        self._reader = reader_of(forms, _affixes())
        self._sizes: dict[str, int] = {}  # By first word, the most words of any entry.
        for form in forms:
            first, *rest = form.dialect.split(" ")
            self._sizes[first] = max(self._sizes.get(first, 0), 1 + len(rest))
        self._longest = lru_cache(_REMEMBERED)(self._find_longest)
        self._match = lru_cache(_REMEMBERED)(self._find_match)

    def _find_longest(self, word: str) -> int:
        """The most words of an entry that may start with this one."""
        stems = cuts(fold(self.foreign.key(word)), *dialect_affixes())
        return max((self._sizes.get(stem, 0) for _, stem, _ in stems), default=0)

    def _hides_word(self, key: str, reading: Reading) -> bool:
        """Whether the whole is a word of its own, as لبس is beside the entry بس."""
        prefix, form, suffix = reading
        has_article = spelling_of(prefix).endswith(("ال", "لل"))
        if " " in key or has_article or not (prefix.segments or suffix.segments):
            return False
        if prefix.tags == "CONJ" and not suffix.segments:
            return self._is_commoner(key, form, 0)
        whole = self._words.ids(to_letters([key]))[0]
        is_listed = self._words.flags[whole] & (IN_DIALECT | IN_MSA) > 0
        is_short = len(form.dialect) <= _SHORT_STEM and self._words.zipf[whole] > _SHORT_STEM_ZIPF
        return bool(is_listed or is_short or self._is_commoner(key, form, _ZIPF_GAP))

    def _is_commoner(self, key: str, form: Form, gap: float) -> bool:
        heads = fold(form.lemma.dialect).split("/")
        whole, *own = self._words.zipf[self._words.ids(to_letters([key, form.dialect, *heads]))]
        return bool(whole > max(_COMMON_ZIPF, max(own) + gap))

    def _is_misread(self, typed: str, reading: Reading) -> bool:
        """Whether the spelling shows another word, though it folds to the same letters."""
        prefix, form, suffix = reading
        if suffix.segments:
            return typed.endswith("ة") and not suffix.segments.endswith(("ه", "ا"))
        entry, stem = plain(form.lemma.dialect.split("/")[0]), typed[len(spelling_of(prefix)) :]
        is_name = form.lemma.pos == NAME_POS
        return fold(entry) == fold(stem) and is_another_word(stem, entry, is_name)

    def _find_match(self, typed: str, groups: int, marks_before: int) -> _Match | None:
        def rank(reading: Reading) -> tuple[bool, int, float]:
            prefix, form, suffix = reading
            bonus = _CONTEXT_BONUS * (prefix.wants_before > 0)
            cost = prefix.cost + form.slot.cost + form.usage.cost + suffix.cost - bonus
            return bool(prefix.segments or suffix.segments), form.rank, cost

        key = fold(typed := self.foreign.key(typed))
        for reading in sorted(self._reader.readings(key, groups), key=rank):
            prefix, form, suffix = reading
            if prefix.wants_before & ~marks_before == prefix.wants_before > 0:
                continue
            if suffix.cost > _MOST_CLITIC_COST or self._is_misread(typed, reading):
                continue
            if not self._hides_word(key, reading) and (msa := write_reading(reading)):
                split = _SPLIT.match(prefix.segments)[0].replace("+", "")  # type: ignore[index]
                for letter, written in zip(SPLIT_CLITICS, ("و", "على "), strict=True):
                    msa = msa.removeprefix(written) if letter in split else msa
                kind = NAME if form.lemma.pos == NAME_POS else TERM
                return _Match(
                    kind,
                    msa,
                    split,
                    suffix.has_sh,
                    prefix.tags == "FUT_PART" and prefix.wants_before > 0,
                )
        return None

    def _with_negator(self, before: str, typed: str, match: _Match, groups: int) -> _Match | None:
        """One match for a verb and the negator before it, where MSA writes them together."""
        if match.negates and before in _MA:
            return self._match(before + typed, groups, 0)
        if match.is_negated_future and before:
            return match._replace(msa=f"لن {match.msa}", clitics="و" * before.startswith("و"))
        return None

    def _readable(
        self, wording: Wording, spellings: list[str], groups: int
    ) -> list[tuple[int, int, str]]:
        """The start, stop and text of each run of words that some entry may be."""
        rows, is_joined = wording.rows, wording.is_joined
        longest = np.array(list(map(self._longest, spellings)), int)[rows]
        spans = [
            (start, stop, " ".join(spellings[row] for row in rows[start:stop]))
            for start in np.flatnonzero(longest).tolist()
            for stop in range(min(start + longest[start], len(rows)), start, -1)
            if is_joined[start + 1 : stop].all()
        ]
        texts = list({typed for *_, typed in spans})
        choices = self._reader.choices([fold(self.foreign.key(each)) for each in texts], groups)
        readable = set(compress(texts, choices))
        return [span for span in spans if span[-1] in readable]

    def find(
        self, wording: Wording, marks: np.ndarray, groups: int
    ) -> Iterator[tuple[int, int, int, str, str]]:
        """Rows of `Constraints`, from the left and longest first.

        `marks` are of the distinct words.
        `groups` is a mask of the dialect groups that the text may be in.
        """
        spellings, rows, free = from_letters(wording.spellings()), wording.rows, 0
        spans = self._readable(wording, spellings, groups)
        starts = np.array([start for start, *_ in spans], int)
        contexts = wording.beside(marks[rows] & _CONTEXT, starts, -1)
        for (start, stop, typed), context in zip(spans, contexts.tolist(), strict=True):
            if start < free or not (match := self._match(typed, groups, context)):
                continue
            is_after = start > free and wording.is_joined[start]
            before = spellings[rows[start - 1]] if is_after else ""
            whole = self._with_negator(before, typed, match, groups)
            yield start - bool(whole), stop, *(whole or match)[:3]
            free = stop
