"""The spellings of a line's words: in the line's convention, and with the particles typed apart."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log10
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.features import AL
from dial2msa.arabizi.letters import USER
from dial2msa.arabizi.speller import Query, Spellings
from dial2msa.arabizi.tables import ARTICLE, CONVENTIONS, GULF, PREFIX, SUFFIX, particles, rows_of
from dial2msa.arabizi.vocabulary import ArabicWords
from dial2msa.arabizi.words import Word, is_laughter
from dial2msa.text.letters import LAM
from dial2msa.text.normalize import fold

_SPELLINGS, _LEAST_ODDS = 6, 0.02
_MOST_PARTICLES = 3  # before one word
_STRANDED = 0.5  # What is left to a particle with no Arabic word to join.
_USER_ODDS = 3.0  # log10. A user's own pairs are likeliest to fit their text.
_RARE, _USUAL_SUFFIX, _MOST_SUFFIX_ODDS = 1e-6, 2e-4, 10  # The second is of a word's uses.
_LAUGHTER = "هههه"


class Choice(NamedTuple):
    """line[start:stop], which is a word with its particles, is likeliest to be `arabic`."""

    start: int
    stop: int
    arabic: str
    others: tuple[tuple[str, float], ...]  # spellings with log10 of their odds, best first

    def chance(self, spelling: str) -> float:
        odds = {self.arabic: 1.0} | {text: 10**each for text, each in self.others}
        return odds[spelling] / sum(odds.values())


def _touches(words: Sequence[Word], at: int) -> bool:
    return at + 1 < len(words) and words[at + 1].is_joined


def _has_host(words: Sequence[Word], at: int) -> bool:
    return _touches(words, at) and words[at + 1].key not in particles()


def queries_of(words: Sequence[Word]) -> Iterator[Query]:
    """All that `choices_of` needs the spellings of."""
    for at, word in enumerate(words):
        yield Query(word.key)
        if _has_host(words, at) and any(p.joins == ARTICLE for p in particles().get(word.key, ())):
            yield Query(words[at + 1].key, True)


def _attach(prefix: str, word: str) -> str:
    """ل and البيت make للبيت."""
    return prefix + word[prefix.endswith(LAM) and word.startswith(AL) :]


@cache
def _datives() -> list[str]:
    pronouns = (x for row in rows_of("affixes") if row[0] == "pronoun" for x in row[1].split("|"))
    return [each for each in pronouns if each.startswith(LAM)]


def _suffix_odds(arabic: ArabicWords, before: str) -> float:
    """After قال, li is لي and not اللي, since people also write قاللي, قاللك and قاللهم."""
    host = fold(before).rpartition(" ")[2]
    alone, *joined = arabic.shares[-1, arabic.vocabulary.ids([host + x for x in ["", *_datives()]])]
    # The commonest may be another word by chance, as هولي is.
    return min(max(sorted(joined)[-2] / (alone + _RARE) / _USUAL_SUFFIX, 0.5), _MOST_SUFFIX_ODDS)


def _readings(
    words: Sequence[Word],
    spelled: Mapping[Query, Spellings],
    model: int,
    as_suffix: float = 1,
) -> Counter:
    """The chance of each way to write some particles, and any word after them."""
    key, found = words[0].key, Counter[str]()
    if is_laughter(key):
        return Counter([_LAUGHTER])
    if key not in particles():
        return Counter(spelled[Query(key)][model].chances)
    rest = _readings(words[1:], spelled, model) if words[1:] else Counter([""])
    for arabic, joins, apart, shares in particles()[key]:
        share, hosts = shares[GULF if model == USER else model], dict(rest)
        if words[1:] and words[1].is_hyphenated and not joins:
            continue
        if joins == ARTICLE and _has_host(words, 0):
            definite = spelled[Query(words[1].key, True)][model].chances
            written = {arabic + host.removeprefix(AL): each for host, each in definite.items()}
        elif joins == PREFIX and words[1:]:
            written = {_attach(arabic, host): each for host, each in hosts.items()}
        else:
            share *= as_suffix if joins == SUFFIX else _STRANDED if joins else 1
            written = {f"{apart or arabic} {host}".strip(): each for host, each in hosts.items()}
        found.update({text: share * each for text, each in written.items()})
    return found


def _groups(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    first = 0
    for at, word in enumerate(words):
        may_join = any(each.joins in (ARTICLE, PREFIX) for each in particles().get(word.key, ()))
        if not (may_join and _touches(words, at) and at - first < _MOST_PARTICLES):
            yield words[first : at + 1]
            first = at + 1


def model_chances(
    words: Sequence[Word], spelled: Mapping[Query, Spellings], conventions: Sequence[int]
) -> np.ndarray:
    """A writer keeps to one convention throughout a line. A known dialect rules some out."""
    rows = [[each.likelihood for each in spelled[Query(word.key)]] for word in words]
    totals = np.sum(rows, axis=0) + _USER_ODDS * (np.arange(len(rows[0])) == USER)
    totals[[each for each in CONVENTIONS if each not in conventions]] = -np.inf
    return 10 ** (totals - totals.max())


def choices_of(
    arabic: ArabicWords,
    words: Sequence[Word],
    spelled: Mapping[Query, Spellings],
    conventions: Sequence[int],
) -> Iterator[Choice]:
    """For the Arabizi words of a line, each of which must have a spelling."""
    weights = model_chances(words, spelled, conventions)
    models = np.flatnonzero(weights > _LEAST_ODDS).tolist()
    best = ""
    for group in _groups(words):
        as_suffix = 1.0
        if group[0].is_joined and any(x.joins == SUFFIX for x in particles().get(group[0].key, ())):
            as_suffix = _suffix_odds(arabic, best)
        chances = Counter[str]()
        for model in models:
            for text, chance in _readings(group, spelled, model, as_suffix).items():
                chances[text] += weights[model] * chance
        (best, top), *rest = chances.most_common(_SPELLINGS)
        others = tuple((text, log10(x / top)) for text, x in rest if x > _LEAST_ODDS * top)
        yield Choice(group[0].start, group[-1].stop, best, others)
