"""Replacing the words of lines, longest expression first, and keeping all else as typed."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from dial2msa.arrays.hashing import combine
from dial2msa.arrays.vocabulary import from_letters, hash_words
from dial2msa.lexicon.form_index import FormIndex
from dial2msa.morphology.reader import Choice
from dial2msa.text.normalize import fold, normalize, plain
from dial2msa.text.passage import Passage, find_words, slices

_REMEMBERED_TEXTS = 1 << 18


def _changed(change: Callable[[str], str], texts: Iterable[str]) -> list[str]:
    return change("\n".join([*texts, ""])).split("\n")[:-1]


class Substitution:
    """`choose` gives a word or expression its new text, or "", from its readings in `forms`.

    It is given plain letters, with hamza, ة and ى as typed.
    """

    def __init__(
        self,
        forms: FormIndex,
        groups: int,
        limit: float,
        choose: Callable[[str, list[Choice]], str],
    ) -> None:
        self._read = lambda keys: forms.choices(keys, groups, limit)
        self._choose, self._known = choose, dict[str, str]()
        self._expressions = {front + key for key in forms.expressions() for front in ("", "و")}
        split = [key.split(" ") for key in self._expressions]
        self._starts = combine(*(hash_words([words[at] for words in split]) for at in (0, 1)))
        self._longest = max(map(len, split), default=0)

    def _replace(self, texts: Sequence[str]) -> list[str]:
        known = self._known = self._known if len(self._known) < _REMEMBERED_TEXTS else {}
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for text, choices in zip(new, self._read(_changed(normalize, new)), strict=True):
            known[text] = self._choose(text, choices) if choices else ""
        return list(map(known.__getitem__, texts))

    def _listed(self, passage: Passage, words: list[str], rows: np.ndarray) -> dict[range, str]:
        """The runs of words that are expressions: from the left, and longest first."""
        keys, found = hash_words(_changed(fold, words))[rows], {}
        for at in np.flatnonzero(np.isin(combine(keys[:-1], keys[1:]), self._starts)).tolist():
            for stop in range(min(at + self._longest, len(rows)), at + 1, -1):
                text = " ".join([words[row] for row in rows[at:stop].tolist()])
                if fold(text) in self._expressions:
                    gaps = passage.stops[at : stop - 1], passage.starts[at + 1 : stop]
                    if not "".join(slices(passage.text, *gaps)).strip(" "):
                        found[range(at, stop)] = text
        return found

    def lines(self, lines: Sequence[str]) -> list[str]:
        passage = find_words(lines)
        (rows, _), letters = passage.words()
        words = _changed(plain, from_letters(letters))
        texts, stops = np.array(self._replace(words), object)[rows], passage.stops.copy()
        runs, free = self._listed(passage, words, rows), 0
        for run, text in zip(runs, self._replace(list(runs.values())), strict=True):
            if text and run.start >= free:
                texts[run.start : run.stop], free = "", run.stop
                texts[run.start], stops[run.start] = text, stops[run[-1]]
        is_new = texts.astype(bool)
        return passage._replace(stops=stops).without(~is_new).rewritten(texts[is_new])

    def __call__(self, line: str) -> str:
        return self.lines([line])[0]
