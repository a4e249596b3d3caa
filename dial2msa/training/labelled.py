"""Learning identification from lines that have a label and no translation.

Logistic regression over their words corrects the chances that the model gives them. It is drawn
toward correcting nothing, so a few lines change little.
"""

from collections.abc import Sequence

import numpy as np

from dial2msa.arrays.loglinear import softmax
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import change_each
from dial2msa.corpus.labelled import Labelled
from dial2msa.decode.labels import MSA_CLASS, Identifiers, cast_votes, label_lines, type_slots
from dial2msa.decode.source import read_source
from dial2msa.decode.varieties import Adaptation, evidence, word_shares
from dial2msa.decode.vetting import Reader, best_readings
from dial2msa.decode.words import Words
from dial2msa.dialects.identify import CLASSES, SLOTS, Identifier
from dial2msa.io.storage import freeze
from dial2msa.text.normalize import normalize
from dial2msa.text.spelling import Spelling
from dial2msa.text.varieties import MSA, group_of
from dial2msa.training.bitext import Bitext

_WORD_PENALTY, _MIXING_PENALTY, _STEPS = 2.0, 100.0, 50
_REHEARSED_SHARE = 0.5  # Of the mean size of the labelled classes.


def _rehearsed(bitext: Bitext, labels: np.ndarray, reverse: bool) -> list[tuple[str, int]]:
    """Training sentences for the classes that have few lines, or they would be unlearned."""
    sizes, random = np.bincount(labels, minlength=len(CLASSES)), np.random.default_rng(0)
    dialect, msa = (
        side.spelled for side in (bitext.source, bitext.target)[:: -1 if reverse else 1]
    )
    wanted, found = int(np.ceil(_REHEARSED_SHARE * sizes[sizes > 0].mean())), []
    for label, size in enumerate(sizes):
        text = msa if label == MSA_CLASS else dialect
        rows = random.permutation(np.flatnonzero((bitext.groups == label) | (label == MSA_CLASS)))
        lines = text.sentences.take(rows[: max(wanted - size, 0)]).to_rows()
        found += [(" ".join(map(text.words.__getitem__, line)), label) for line in lines]
    return found


def fit_adaptation(
    lines: Ragged, slots: np.ndarray, chances: np.ndarray, labels: np.ndarray
) -> Adaptation:
    """`lines` hold rows of `slots`, and have the `chances` of CLASSES so far."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_array, hstack

    used, columns = np.unique(slots[lines.values], return_inverse=True)
    shares = np.repeat(word_shares(lines)[lines.owners()], slots.shape[1])
    shape, classes = (len(labels), len(used)), len(CLASSES)
    words = csr_array((shares, columns.ravel(), lines.offsets * slots.shape[1]), shape)
    known, golds = evidence(chances), np.eye(classes)[labels]
    # Scaling a feature stands for its penalty, and evens out the steps of the search.
    word_scale, mixing_scale = _WORD_PENALTY**-0.5, _MIXING_PENALTY**-0.5
    dense = np.hstack([known, np.ones((len(labels), 1))])
    features = hstack([words * word_scale, csr_array(dense * mixing_scale)], "csr")

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        found = softmax(known + features @ flat.reshape(-1, classes))
        value = flat @ flat / 2 - np.log(found[golds > 0] + 1e-30).sum()
        return value, flat + (features.T @ (found - golds)).ravel()

    start = np.zeros(features.shape[1] * classes)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    of_words, of_dense = np.split(best.reshape(-1, classes).astype(np.float32), [len(used)])
    weights = np.zeros((SLOTS, classes), np.float32)
    weights[used], of_dense = of_words * word_scale, of_dense * mixing_scale
    mixing = of_dense[:-1] + np.eye(classes, dtype=np.float32)
    return freeze(Adaptation(Identifier(weights, of_dense[-1]), mixing))


def learn_labelled(
    identifiers: Identifiers,
    labelled: Sequence[Labelled],
    bitext: Bitext,
    readers: tuple[Words, Spelling, Reader],
    reverse: bool,
) -> Identifiers:
    if not labelled:
        return identifiers
    words, _, read = readers
    own = [
        (text, MSA_CLASS if code == MSA else CLASSES.index(group_of(code)))
        for text, code in labelled
    ]
    more = _rehearsed(bitext, np.array([label for _, label in own]), reverse)
    texts, labels = zip(*own, *more, strict=True)
    source = read_source(texts, words)
    votes = cast_votes(identifiers, *readers, source.spellings)
    letters = change_each(normalize, source.spellings)
    adaptation = fit_adaptation(
        source.lines._replace(values=source.tokens.spelled),
        type_slots(words, letters, best_readings(words, letters, read(letters).proposals)),
        label_lines(identifiers, source, votes, None)[1],
        np.array(labels),
    )
    return identifiers._replace(adaptation=adaptation)
