"""ROVER: one translation out of several, by a vote in each slot of their word network."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, islice, starmap
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from dial2msa.align.network import NULL, build_table
from dial2msa.align.similarity import new_scratch, spell
from dial2msa.align.tokens import encode_typed
from dial2msa.align.variants import standard_form
from dial2msa.corpus.pairs import Pair
from dial2msa.io.errors import InputError

MAX_TOKENS = 5000  # Aligning takes time and memory by the square of the length.
COUNT_WEIGHT = 0.5
LM_WEIGHT = 0.3
_BATCH_GROUPS = 2000
_REMEMBERED = 1 << 15
_SHARE = attrgetter("share")
_LM_CONTEXT = 5
_LM_SWEEPS = 3

# The log10 probability of a text as typed.
LanguageModel = Callable[[str], float]


class Version(NamedTuple):
    text: str
    confidence: float = 1.0


class Arc(NamedTuple):
    word: str  # In its standard form; "" on a null arc.
    share: float  # Of the slot's votes.


# The arcs of each slot, best first. Of equal ones, that of the most typical version is first.
Network = list[list[Arc]]


def _typical_first(versions: Sequence[Version], words: Sequence[list[int]]) -> list[int]:
    """An order that depends on the versions alone, and so not on how they were listed."""
    distances = [sum(Levenshtein.distance(one, other) for other in words) for one in words]
    ranks = [(far, -v.confidence, v.text) for far, v in zip(distances, versions, strict=True)]
    return sorted(range(len(versions)), key=ranks.__getitem__)


def _arcs(slot: list[int], weights: list[float], tokens: list[str], words: list[int]) -> list[Arc]:
    """`tokens` and `words` end in an entry for NULL."""
    votes: dict[str, float] = {}
    word_of: dict[str, int] = {}
    for token, weight in zip(slot, weights, strict=True):
        form = tokens[token]
        votes[form], word_of[form] = votes.get(form, 0) + weight, words[token]
    if len(votes) == 1:
        return [Arc(form, 1.0)]
    if len(set(word_of.values())) < len(votes):
        spellings: dict[int, dict[str, float]] = {}
        for form, share in votes.items():
            spellings.setdefault(word_of[form], {})[form] = share
        votes = {_standard(*each.items()): sum(each.values()) for each in spellings.values()}
    return sorted(starmap(_arc, votes.items()), key=_SHARE, reverse=True)


@lru_cache(_REMEMBERED)
def _standard(*votes: tuple[str, float]) -> str:
    return standard_form(dict(votes))


@lru_cache(_REMEMBERED)
def _arc(word: str, share: float) -> Arc:
    # Rounding keeps a tie a tie, in whatever order its weights were added.
    return Arc(word, round(share, 9))


def _weights(confidences: list[float], count_weight: float) -> list[float]:
    weights = [count_weight + (1 - count_weight) * confidence for confidence in confidences]
    if math.isnan(total := sum(weights)):
        raise InputError("confidences and weights must be numbers from 0 to 1")
    return [weight / total if total else 1 / len(weights) for weight in weights]


def build_networks(
    groups: Iterable[Sequence[Version]], count_weight: float = COUNT_WEIGHT
) -> Iterator[Network]:
    """A network for each group. A vote is count_weight + (1 - count_weight) * confidence."""
    groups, numbers, scratch = iter(groups), count(1), new_scratch()
    while batch := list(islice(groups, _BATCH_GROUPS)):
        texts = [version.text for group in batch for version in group]
        (values, offsets), keys = encode_typed(texts)
        tokens, words = [*" ".join(texts).split(), ""], [*values.tolist(), NULL]
        spellings = spell(keys)
        all_spans = zip(offsets[:-1].tolist(), offsets[1:].tolist(), strict=True)
        for group, number in zip(batch, numbers, strict=False):
            spans = list(islice(all_spans, len(group)))
            if any(stop - start > MAX_TOKENS for start, stop in spans):
                cause = f"sentence {number:,} has over {MAX_TOKENS:,} words"
                raise InputError(f"{cause}; split it into shorter lines")
            order = _typical_first(group, [words[start:stop] for start, stop in spans])
            ordered = np.array([spans[at] for at in order], np.int64).reshape(-1, 2)
            table = build_table(ordered, values, spellings, scratch)
            weights = _weights([group[at].confidence for at in order], count_weight)
            yield [_arcs(slot, weights, tokens, words) for slot in table.tolist()]


def _join(words: Iterable[str]) -> str:
    return " ".join(filter(None, words))


def _revote(network: Network, words: list[str], model: LanguageModel, weight: float) -> None:
    """Change one slot at a time, while that raises votes and fluency together."""
    # A word is charged only what it costs above the average, or null arcs would always win.
    usual = model(_join(words)) / (sum(map(bool, words)) + 1)
    for _ in range(_LM_SWEEPS):
        before = list(words)
        for at, arcs in enumerate(network):
            if len(arcs) == 1:
                continue
            left = list(islice(filter(None, reversed(words[:at])), _LM_CONTEXT))[::-1]
            right = list(islice(filter(None, words[at + 1 :]), _LM_CONTEXT))
            scores = [
                math.log10(share or 1e-9)
                + weight * (model(_join([*left, word, *right])) - usual * bool(word))
                for word, share in arcs
            ]
            words[at] = arcs[scores.index(max(scores))].word
        if words == before:
            return


def vote(network: Network, model: LanguageModel | None = None, weight: float = LM_WEIGHT) -> str:
    """The winning words, joined by spaces."""
    words = [arcs[0].word for arcs in network]
    if model:
        _revote(network, words, model, weight)
    return _join(words)


def describe(network: Network) -> str:
    """The network on one line: `a {b:0.67|@:0.33} c`, where @ is the null arc."""
    choices = ("|".join(f"{word or '@'}:{share:.2f}" for word, share in arcs) for arcs in network)
    return " ".join(
        arcs[0].word if len(arcs) == 1 else f"{{{choice}}}"
        for arcs, choice in zip(network, choices, strict=True)
    )


def combine(texts: Iterable[str], model: LanguageModel | None = None) -> str:
    """The consensus of several translations of one sentence."""
    return vote(next(build_networks([list(map(Version, texts))])), model)


def group_rows(pairs: Iterable[Pair]) -> dict[tuple[str, str | None], list[Version]]:
    """The translations of each source and dialect, in order of first appearance."""
    groups: dict[tuple[str, str | None], list[Version]] = {}
    for source, target, dialect, confidence in pairs:
        if source.strip() and target.strip():
            key = " ".join(source.split()), dialect
            groups.setdefault(key, []).append(Version(target, confidence))
    return groups


def best_confidence(versions: Iterable[Version]) -> float:
    return max(version.confidence for version in versions)


def consensus(pairs: Iterable[Pair], model: LanguageModel | None = None) -> list[Pair]:
    """One pair for each source, with the consensus of its rows and their highest confidence."""
    groups = group_rows(pairs)
    networks = build_networks(versions for versions in groups.values() if len(versions) > 1)
    return [
        Pair(
            source,
            vote(next(networks), model) if len(versions) > 1 else versions[0].text,
            dialect,
            best_confidence(versions),
        )
        for (source, dialect), versions in groups.items()
    ]
