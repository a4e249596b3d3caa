"""Choosing the standard spelling among the forms in which one word was typed."""

from collections.abc import Mapping

from dial2msa.text.frequency import frequency
from dial2msa.text.letters import HAMZA_ALIFS, TA_MARBUTA
from dial2msa.text.normalize import plain
from dial2msa.text.tokenize import split_words

_PLAUSIBLE = 0.2  # of the best form's votes times frequency
_UNLISTED = 1e-9


def _letters(form: str) -> str:
    return plain("".join(split_words(form)[0]))


def standard_form(votes: Mapping[str, float]) -> str:
    """Writers leave out a hamza or the dots of ة far more often than they add them.

    So the fullest spelling wins, unless the word list finds it unlikely (إستخدام, اللة).
    Attached punctuation and vowel marks then go by the votes.
    """
    if len(votes) == 1:
        return next(iter(votes))
    letters = {form: _letters(form) for form in votes}
    support = dict.fromkeys(letters.values(), 0.0)
    for form, vote in votes.items():
        support[letters[form]] += vote
    if len(support) > 1:
        support = {w: vote * (frequency(w) or _UNLISTED) for w, vote in support.items()}
    least = _PLAUSIBLE * max(support.values())

    def merit(form: str) -> tuple[bool, int, float, float, bool]:
        word = letters[form]
        marks = sum(map(word.count, HAMZA_ALIFS + TA_MARBUTA))
        return support[word] >= least, marks, support[word], votes[form], word in form

    return max(votes, key=merit)
