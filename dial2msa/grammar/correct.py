"""The grammar pass by itself: for trying a rule, or measuring it, without a model."""

from collections.abc import Sequence

from dial2msa.grammar.gaps import Clauses
from dial2msa.grammar.parse import draft_of
from dial2msa.grammar.revise import revise


def correct_clauses(clauses: Clauses, sources: Sequence[str] | None = None) -> list[list[str]]:
    """What each word becomes, in the new order. `sources` are the words that they translate."""
    draft = draft_of(clauses, sources)
    revision = revise(draft)
    texts = dict(enumerate(word for clause in clauses.words for word in clause))
    texts.update(zip(revision.changed.tolist(), revision.texts, strict=True))
    corrected: list[list[str]] = [[] for _ in clauses.words]
    for place in revision.order.tolist():
        corrected[draft.clauses[place]].append(texts[place])
    return corrected


def correct(
    words: Sequence[str], sources: Sequence[str] | None = None, closing: int = 0, opening: int = 0
) -> list[str]:
    """One clause. The last two are the hints of its boundaries, such as `words.ASKED`."""
    return correct_clauses(Clauses([list(words)], [opening], [closing]), sources)[0]
