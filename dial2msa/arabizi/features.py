"""What speaks for a spelling: the letter models, and how usual a word it is."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.letters import USER, VIEWS, LetterModels, View, seen_as
from dial2msa.arabizi.stems import stem_shares
from dial2msa.arabizi.vocabulary import ArabicWords
from dial2msa.arabizi.walk import Paths, walk
from dial2msa.arrays.hashing import MISSING, combine, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, owners_of
from dial2msa.arrays.ranking import among
from dial2msa.arrays.vocabulary import Vocabulary, change_each, to_letters
from dial2msa.lm.automaton import score_sentences
from dial2msa.text.letters import ALIF
from dial2msa.text.normalize import fold

AL = "ال"
_LONG_VOWELS, _EMPHATIC, _OPEN_ENDS = (to_letters([x]).values for x in ("اوي", "صضطظقح", "اهي"))
_RARE, _RAREST = 1e-7, 1e-9
# The shares of words that are in no list, that follow a model's source text, and that have ال.
_UNLISTED, _IN_MODEL, _WITH_ARTICLE = 0.05, 0.2, 0.15
_LEAST_TOKENS = 100_000  # A shorter text counts for less.

# For normalised words: their shares of a model's source text, and how well morphology reads them.
Evidence = Callable[[Ragged], tuple[np.ndarray, np.ndarray]]


class Sources(NamedTuple):
    letters: list[LetterModels]  # the package's, and any of the user
    words: ArabicWords
    evidence: Evidence


Features = dict[str, np.ndarray]  # Probabilities are log10. The table `weights` tells what each is.
# Near P(Latin | Arabic) P(Arabic), by which words and languages compare.
LIKELIHOOD = {"joint": 1, "marginal": -0.6, "prior": 0.8, "readable": 0.5}


class Measured(NamedTuple):
    """The spellings of some Latin words."""

    arabic: Ragged
    paths: Paths  # the best one to each
    features: Features


def no_evidence(words: Ragged) -> tuple[np.ndarray, np.ndarray]:
    return np.zeros(words.row_count()), np.zeros(words.row_count())


def with_words(evidence: Evidence, texts: Sequence[str]) -> Evidence:
    """The words of a user's pairs count as source text too."""
    if not (counts := Counter(fold(" ".join(texts)).split())):
        return evidence
    vocabulary = Vocabulary.from_words(list(counts))
    shares = np.array([*counts.values(), 0]) / (counts.total() + _LEAST_TOKENS)

    def both(words: Ragged) -> tuple[np.ndarray, np.ndarray]:
        in_model, readable = evidence(words)
        return in_model + shares[vocabulary.find(words)], readable

    return both


def weigh(features: Features, weights: Mapping[str, float]) -> np.ndarray:
    return np.sum([weight * features[name] for name, weight in weights.items()], axis=0)


def _count(words: Ragged, is_counted: np.ndarray) -> np.ndarray:
    return np.bincount(words.owners()[is_counted], minlength=words.row_count())


def _with_articles(arabic: Ragged, has_article: np.ndarray) -> Ragged:
    rows = np.stack([np.where(has_article, 0, MISSING), 1 + np.arange(len(has_article))], axis=1)
    parts = Ragged.concatenate([to_letters([AL]), arabic]).take(rows.ravel())
    return Ragged(parts.values, parts.offsets[::2].copy())


def _of_words(sources: Sources, model: int, phrases: Ragged) -> Features:
    known, words = sources.words, change_each(lambda text: text.replace(" ", "\n"), phrases)
    by_region = known.shares[:, known.vocabulary.find(words)]
    listed, shapes = by_region[model], 10 ** score_sentences(known.letters, 0, words)
    in_model, readable = sources.evidence(words)
    stems = stem_shares(known.vocabulary, known.shares[model], words)
    by_word = {
        "prior": np.log10(listed + _IN_MODEL * in_model + _UNLISTED * shapes),
        "stem": np.log10(listed + stems + _RAREST),
        "in_model": np.log10(1 + in_model / _RARE / 10),
        "regional": np.log10((listed + _RARE) / (by_region.min(axis=0) + _RARE)),
        "readable": readable - 1,
        "unread": readable == 0,
    }
    spaces = _count(phrases, phrases.values == ord(" "))
    owners = np.repeat(np.arange(len(spaces)), spaces + 1)
    found = {name: np.bincount(owners, each, len(spaces)) for name, each in by_word.items()}
    return found | {"spaces": spaces, "readable": found["readable"] + 1}


def _of_paths(letters: LetterModels, model: int, paths: Paths) -> Features:
    def score(at: int, view: View) -> np.ndarray:
        seen = seen_as(letters.symbols[at], view, paths.graphones)
        return score_sentences(letters.views, model * len(VIEWS) + at, seen)

    scores = {name: score(at, view) for at, (name, view) in enumerate(VIEWS.items())}
    return {
        "joint": paths.scores,
        "marginal": scores["arabic"],
        "channel": scores["each_graphone"] - scores["each_arabic"],
        "pattern": scores["pattern"] - scores["each_pattern"],
        "affixed": scores["affixed"],
    }


def _of_letters(words: Ragged) -> Features:
    codes, lasts, is_inner = words.values, words.offsets[1:] - 1, np.ones(len(words.values), bool)
    is_inner[words.offsets[:-1]] = is_inner[lasts] = False
    return {
        "letters": words.lengths(),
        "long_vowels": _count(words, is_inner & among(codes, _LONG_VOWELS)),
        "alifs": _count(words, is_inner & (codes == ord(ALIF))),
        "emphatic": _count(words, among(codes, _EMPHATIC)),
        "open_end": among(codes[lasts], _OPEN_ENDS),
    }


def measure(sources: Sources, model: int, keys: Ragged, has_article: np.ndarray) -> Measured:
    letters, own = sources.letters[model // USER], model % USER
    paths = walk(letters, own, sources.words.trie, keys)
    pieces, owners = letters.graphones.arabic.take(paths.graphones.values), owners_of(paths.offsets)
    written = Ragged(pieces.values, pieces.offsets[paths.graphones.offsets])
    firsts = number_keys(combine(owners, hash_rows(*written)))[1]
    offsets = np.searchsorted(firsts, paths.offsets)
    paths = Paths(paths.graphones.take(firsts), paths.scores[firsts], offsets)
    bare, is_definite = written.take(firsts), has_article[owners[firsts]]
    arabic = _with_articles(bare, is_definite)
    features = _of_paths(letters, own, paths) | _of_words(sources, model, arabic)
    features["prior"] -= np.log10(_WITH_ARTICLE) * is_definite
    return Measured(arabic, paths, features | _of_letters(bare))
