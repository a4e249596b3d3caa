"""What speaks for a spelling: the letter models, and how usual a word it is."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from dial2msa.arabizi.letters import USER, LetterModels
from dial2msa.arabizi.tables import CONVENTIONS
from dial2msa.arabizi.vocabulary import ArabicWords
from dial2msa.arabizi.walk import Paths, walk
from dial2msa.arabizi.window import letter_scores
from dial2msa.arrays.hashing import MISSING, combine, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of, row_ranges
from dial2msa.arrays.vocabulary import Vocabulary, change_each, to_letters
from dial2msa.lm.automaton import score_sentences
from dial2msa.text.normalize import fold

AL = "ال"
_LONG_VOWELS = to_letters(["اوي"]).values
# The shares of words that are in no list, that follow a model's source text, and that have ال.
_UNLISTED, _IN_MODEL, _WITH_ARTICLE = 0.05, 0.2, 0.15
_LEAST_TOKENS = 100_000  # A shorter text counts for less.

# For normalised words: their shares of a model's source text, and how well morphology reads them.
Evidence = Callable[[Ragged], tuple[np.ndarray, np.ndarray]]


class Sources(NamedTuple):
    letters: LetterModels
    words: ArabicWords
    evidence: Evidence


class Features(NamedTuple):
    """An array of each, or a weight for each. Probabilities are log10."""

    joint: Any  # P(Latin, Arabic) under the n-gram model
    window: Any  # P(Arabic | Latin) under the network
    marginal: Any  # P(Arabic) among the words that those learned from
    prior: Any  # its share of all words
    shape: Any  # the probability of its letters among all words
    readable: Any  # by morphology, from 0 to 1
    spaces: Any
    letters: Any
    long_vowels: Any


# Fitted for the likelihood of right spellings. A user's pairs make the letter models surer.
WEIGHTS = Features(0.61, 0.35, -0.22, 0.48, -0.08, 0.31, -0.35, -0.13, 0.31)
WEIGHTS_FOR_USER = Features(0.66, 0.27, -0.16, 0.49, -0.19, 0.54, -0.94, 0.08, 0.03)
# Near P(Latin | Arabic) P(Arabic), by which words and languages compare.
LIKELIHOOD = Features(1, 0, -0.6, 0.8, 0, 0.5, 0, 0, 0)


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


def weigh(features: Features, weights: Features) -> np.ndarray:
    return np.sum([weight * column for column, weight in zip(features, weights, strict=True)], 0)


def _window_scores(letters: LetterModels, model: int, keys: Ragged, paths: Paths) -> np.ndarray:
    graphones, (steps, bounds) = letters.graphones, paths.graphones
    by_letter, sizes = letter_scores(letters.network, keys, model), graphones.latin.lengths()[steps]
    labels = np.zeros(sizes.sum(), np.int64)
    labels[offsets_of(sizes)[:-1][sizes > 0]] = graphones.labels[steps][sizes > 0]
    places = row_ranges(keys.offsets, owners_of(paths.offsets))
    return np.bincount(places.owners(), by_letter[places.values, labels], len(bounds) - 1)


def _count(words: Ragged, is_counted: np.ndarray) -> np.ndarray:
    return np.bincount(words.owners()[is_counted], minlength=words.row_count())


def _with_articles(arabic: Ragged, has_article: np.ndarray) -> Ragged:
    rows = np.stack([np.where(has_article, 0, MISSING), 1 + np.arange(len(has_article))], axis=1)
    parts = Ragged.concatenate([to_letters([AL]), arabic]).take(rows.ravel())
    return Ragged(parts.values, parts.offsets[::2].copy())


def _of_words(sources: Sources, model: int, phrases: Ragged) -> tuple[np.ndarray, ...]:
    """The features prior, shape, readable and spaces."""
    known, words = sources.words, change_each(lambda text: text.replace(" ", "\n"), phrases)
    regions = list(CONVENTIONS) if model == USER else [model]
    listed = known.shares[known.vocabulary.find(words)][:, regions].mean(axis=1)
    shapes = np.mean([10 ** score_sentences(known.letters, each, words) for each in regions], 0)
    in_model, readable = sources.evidence(words)
    priors = np.log10(listed + _IN_MODEL * in_model + _UNLISTED * shapes)
    spaces = _count(phrases, phrases.values == ord(" "))
    owners = np.repeat(np.arange(len(spaces)), spaces + 1)
    prior, shape, read = (
        np.bincount(owners, x, len(spaces)) for x in (priors, np.log10(shapes), readable)
    )
    return prior, shape, read - spaces, spaces


def measure(
    sources: Sources, model: int, keys: Ragged, has_article: np.ndarray
) -> tuple[Ragged, Ragged]:
    """The spellings of some Latin words, and for each word the `Features` of its own."""
    letters = sources.letters
    paths = walk(letters, model, sources.words.trie, keys)
    pieces, owners = letters.graphones.arabic.take(paths.graphones.values), owners_of(paths.offsets)
    written = Ragged(pieces.values, pieces.offsets[paths.graphones.offsets])
    numbers, firsts = number_keys(combine(owners, hash_rows(*written)))
    by_path = paths.scores, _window_scores(letters, model, keys, paths)
    joint, window = (np.log10(np.bincount(numbers, 10**each)) for each in by_path)
    bare, is_definite = written.take(firsts), has_article[owners[firsts]]
    arabic = _with_articles(bare, is_definite)
    prior, shape, readable, spaces = _of_words(sources, model, arabic)
    prior = prior - np.log10(_WITH_ARTICLE) * is_definite
    is_inner = np.isin(
        np.arange(len(bare.values)), [bare.offsets[:-1], bare.offsets[1:] - 1], invert=True
    )
    vowels = _count(bare, is_inner & np.isin(bare.values, _LONG_VOWELS))
    marginal = score_sentences(letters.arabic, model, bare)
    features = Features(
        joint, window, marginal, prior, shape, readable, spaces, bare.lengths(), vowels
    )
    return arabic, Ragged(features, np.searchsorted(firsts, paths.offsets))
