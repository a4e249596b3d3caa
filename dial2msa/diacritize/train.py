"""Training a diacritizer from vowelled text."""

import logging
from collections.abc import Sequence

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.diacritize.candidates import FEATURES, count_vowellings, find_candidates
from dial2msa.diacritize.classifier import Learner
from dial2msa.diacritize.diacritizer import Arrays, Diacritizer, likeliest
from dial2msa.diacritize.models import estimate_keyed
from dial2msa.diacritize.text import Text, are_words, distinct_words, join, labels_of, read
from dial2msa.diacritize.views import VIEWS, view_keys
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.plaintext import text_lines

_EPOCHS, _MOST_EPOCHS = 2, 8
_LEAST_LETTERS_SEEN = 2_000_000  # A small text gets more epochs.
_LEAST_MARKED_SHARE = 0.25  # Of a line's letters. Full vowelling marks about four in five.
_HELD_OUT_TOKENS, _FEWEST_PARTS = 40_000, 4
_FEWEST_TUNING_TOKENS = 500
# For a word's probability with no history, then in context; each by all the text and the first.
_MODEL_WEIGHTS = (-0.3, 0.0, 0.5, 0.1)
_EARLIER_PASS_WEIGHT = 0.6

_log = logging.getLogger(__name__)


def read_vowelled(path: AnyPath) -> Text:
    """The lines that are vowelled. Bare ones would teach the model to leave words bare."""
    text = read(text_lines(path))
    letters = text.tokens.offsets[text.lines]
    is_letter = np.repeat(are_words(text.tokens), text.tokens.lengths())
    sizes, marked = (
        reduce_rows(np.add, Ragged(flags.astype(np.int32), letters))
        for flags in (is_letter, labels_of(text.tokens) > 0)
    )
    kept = np.flatnonzero((sizes > 0) & (marked >= _LEAST_MARKED_SHARE * sizes))
    if not len(kept):
        raise InputError("has no vowelled Arabic line; give text with its diacritics", path)
    if skipped := np.count_nonzero(sizes) - len(kept):
        _log.info("%s: skipped %s lines with few or no marks.", path, f"{skipped:,}")
    return text.take(kept)


def _hold_out(text: Text) -> tuple[Text, Text]:
    """The lines to train on and those to tune on, which are none if the text is tiny."""
    tokens = text.tokens.row_count()
    parts = max(_FEWEST_PARTS, tokens // _HELD_OUT_TOKENS)
    count = text.line_count() // parts if tokens >= parts * _FEWEST_TUNING_TOKENS else 0
    # At random: in a word list, every fourth line may be the same tense.
    lines = np.random.default_rng(0).permutation(text.line_count())
    return text.take(np.sort(lines[count:])), text.take(np.sort(lines[:count]))


def _count(texts: Sequence[Text], learner: Learner, jobs: int | None) -> Arrays:
    whole, first = join(texts), texts[0]
    words = distinct_words(whole.tokens)
    keys = view_keys(words.units, np.arange(len(words.samples)), words.affixes)
    models = {
        name: estimate_keyed(own[words.rows], whole.lines, first.line_count(), order, jobs)
        for own, (name, order) in zip(keys, VIEWS.items(), strict=True)
    }
    vowellings = count_vowellings(whole.tokens, first.tokens.row_count(), jobs)
    return Arrays(learner.weights(), vowellings, **models)


def _starting_weights() -> dict[str, list[float]]:
    return {
        view: [*[0.0] * (len(FEATURES) + earlier - 1), _EARLIER_PASS_WEIGHT, *_MODEL_WEIGHTS]
        if earlier
        else [*FEATURES.values(), *_MODEL_WEIGHTS]
        for earlier, view in enumerate(VIEWS)
    }


def _tune(arrays: Arrays, held: Text) -> tuple[dict[str, list[float]], float]:
    """The weights of each pass, and the percentage of letters that they leave wrong."""
    found = find_candidates(arrays.vowellings, arrays.classifier, held.without_marks())
    forms = found.forms.take(found.rows.values)
    is_wrong = held.tokens.take(found.rows.owners()).values != forms.values
    errors = reduce_rows(np.add, Ragged(is_wrong.astype(np.int32), forms.offsets))
    weights = {}
    for view, start in _starting_weights().items():
        search = arrays.prepare(view, found, held.lines)
        tuned = search.tune(np.array(start), errors)
        weights[view], found = tuned.tolist(), found.with_feature(search.log_shares(tuned))
    letters = held.tokens.lengths()[are_words(held.tokens)].sum()
    return weights, float(100 * errors[likeliest(found)].sum() / letters)


def train(paths: Sequence[AnyPath], jobs: int | None = None) -> Diacritizer:
    """Where texts differ in their conventions, the model follows the first, and is tuned on it."""
    if not paths:
        raise InputError("a diacritizer needs at least one file of vowelled text")
    first, *others = map(read_vowelled, paths)
    kept, held = _hold_out(first)
    whole = join([kept, *others])
    learner = Learner(len(whole.tokens.values))
    epochs = min(max(_LEAST_LETTERS_SEEN // len(whole.tokens.values), _EPOCHS), _MOST_EPOCHS)
    for text in [whole] * epochs + [kept] * bool(others):
        learner.learn(text)
    weights, error_rate = _starting_weights(), None
    if held.line_count():
        weights, error_rate = _tune(_count([kept, *others], learner, jobs), held)
        for text in [held] * (epochs - 1) + [first]:
            learner.learn(text)
    words = sum(int(are_words(text.tokens).sum()) for text in (first, *others))
    training = {"words": words, "held_out_lines": held.line_count(), "held_out_der": error_rate}
    arrays = _count([first, *others], learner, jobs)
    return Diacritizer(arrays, {"weights": weights, "training": training})
