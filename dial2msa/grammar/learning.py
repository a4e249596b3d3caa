"""Learning where case endings go, from the package's own MSA with its endings stripped."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.vocabulary import to_letters
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.cases import WEIGHT_COUNT, features, showing_case
from dial2msa.grammar.gaps import split_clauses
from dial2msa.grammar.lexicon import NAME_SLOT
from dial2msa.grammar.parse import draft_of, parse
from dial2msa.grammar.tagger import tag_words
from dial2msa.io.build import DATA
from dial2msa.io.cache import cached_arrays
from dial2msa.io.files import read_lines
from dial2msa.text.normalize import unmarked

_PAUSE = re.compile("[،.؟!]")
_INVERSE_PENALTY, _TOLERANCE = 0.15, 0.1
_DENSE_WEIGHT = 3  # The sentences that were written for their endings count so many times.


class CaseModel(NamedTuple):
    weights: np.ndarray


def shipped_msa() -> list[str]:
    paths = [DATA / "msa/sentences.tsv", *sorted(DATA.glob("sentences/*.tsv"))]
    lines = (line.split("\t")[:2][-1] for path in paths for line in read_lines(path))
    return list(dict.fromkeys(lines))


def _run_on(sentences: list[str]) -> list[str]:
    """Dialect is typed with little punctuation, so some sentences are run together."""
    bare = [_PAUSE.sub("", each) for each in sentences[::2]]
    return list(map(" ".join, zip(bare, reversed(bare[len(bare) // 2 :]), strict=False)))


def _strip(word: str, case: int) -> str:
    if case == t.ACCUSATIVE:
        return word[:-1].replace("يئ", "يء") if word.endswith("يئا") else word[:-1]
    return word[:-2] + "ين" if case == t.NOMINATIVE else word


def stripped(words: Sequence[str]) -> list[str]:
    """Each word without the case ending that no dialect has."""
    readings = tag_words(to_letters(words)).readings
    best = readings[np.arange(len(words)), readings["cost"].argmin(axis=1)]
    is_declined = (best["kind"] & (t.NOUN | t.ADJECTIVE | t.TENS) > 0) & best["is_exact"]
    is_declined &= best["form"] & (t.INDEFINITE | t.ARTICLE) > 0
    is_declined &= ~readings["is_exact"][:, NAME_SLOT]  # روسيا is no accusative.
    return list(map(_strip, words, (best["form"] & t.CASE * is_declined).tolist()))


def examples(sentences: Sequence[str]) -> tuple[w.Words, np.ndarray, np.ndarray]:
    """The stripped text as parsed, the places where case shows, and whether it was written."""
    clauses = split_clauses(unmarked("\n".join(sentences)).split("\n"))
    rights = [word for clause in clauses.words for word in clause]
    types = list(dict.fromkeys(rights))
    bare = dict(zip(types, stripped(types), strict=True))
    drafted = [list(map(bare.__getitem__, clause)) for clause in clauses.words]
    words, _ = parse(draft_of(clauses._replace(words=drafted)))
    at = showing_case(words)
    is_stripped = np.array([word != bare[word] for word in rights])
    return words, at, is_stripped[words["place"][at]]


def learn(sentences: list[str]) -> CaseModel:
    """Logistic regression, on these and on `grammar/case_sentences.tsv`."""
    from scipy.sparse import csr_matrix
    from sklearn.linear_model import LogisticRegression

    dense = list(read_lines(DATA / "grammar/case_sentences.tsv"))
    words, at, is_written = examples(sentences + _run_on(sentences) + dense * _DENSE_WEIGHT)
    slots = features(words, at)
    offsets = np.arange(len(slots) + 1) * slots.shape[1]
    matrix = csr_matrix((np.ones(slots.size), slots.ravel(), offsets), (len(slots), WEIGHT_COUNT))
    options = {"solver": "liblinear", "dual": True, "fit_intercept": False, "random_state": 0}
    model = LogisticRegression(C=_INVERSE_PENALTY, tol=_TOLERANCE, **options)
    return CaseModel(model.fit(matrix, is_written).coef_[0].astype(np.float32))


@cache
def case_weights() -> np.ndarray:
    return cached_arrays("msa-cases", CaseModel, lambda: learn(shipped_msa())).weights
