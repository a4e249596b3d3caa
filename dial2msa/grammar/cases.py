"""Choosing the case endings that are written: the ا of an accusative, and ون or ان.

The rules read short clauses well, and lose their place in long ones. So a linear classifier has the
last word. It sees what the rules made of a word, and the words around it, but no case ending.
"""

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, combine_each
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.lexicon import msa_lexicon

WEIGHT_COUNT = 1 << 18
# The log odds at which an ending is written, and below which the search's own is taken off.
ADDING_ODDS, KEEPING_ODDS = 1.0, -1.0
DOUBT_ODDS, RULED_ODDS = 2.0, 1.5
_OBLIQUE, _SHORT = t.ACCUSATIVE | t.GENITIVE, t.NOMINATIVE | t.GENITIVE
_OPEN = t.NOUN | t.ADJECTIVE | t.VERB | t.NAME | t.UNKNOWN | t.BOUNDARY
_VERB_KINDS = t.TRANSITIVE | t.DITRANSITIVE | t.INTRANSITIVE | t.KANA | t.REPORTS | t.AFFECTS
_NOUN_KINDS = t.NOUN | t.ADJECTIVE | t.HUMAN | t.TIME | t.ELATIVE | t.ORDINAL | t.UNGRADED
_GOVERNORS = t.VERB | t.INNA | t.HAVING | t.EXISTENTIAL | t.BOUNDARY | t.RELATIVE | t.CONJUNCTION
_FARTHEST = 6

# Each feature joins some of the traits that `_traits` gives. "head" is the word itself, unless it
# only shares another's case; "before" and "after" are the head's neighbours.
_FEATURES = """
role; role case; role case expected; case expected class; case state own_state role; doubt case
lemma; lemma case; lemma role; lemma before; lemma after; own_lemma role; own_class role case
before; before class; before after; before before2; before before2 before3; before class after
before_lemma; before_lemma class; before_lemma before2; before2_lemma before
before_agrees before class; after class; after after2; after_lemma; after state case
after_agrees after class; own_after role own_class; opener inner; opener opener2 inner
opener_lemma inner; opener expected case; verb expected; verb_lemma expected; verb_lemma class
verb class expected; verb_lemma case; governor distance; governor before; governor class governed
governor between; governor_lemma governed; governor_lemma before; governor_lemma class
governor_agrees governor class distance; governor case; governor lemma; habit; habit role
habit before own_class; habit case; habit after; habit state role; governor first before class
governor_lemma first; governor between before after
"""
_TEMPLATES = tuple(f"counted {each}" for each in _FEATURES.strip().replace("\n", ";").split(";"))


def showing_case(words: w.Words) -> np.ndarray:
    """The places of the nouns and adjectives that are spelled otherwise in another case."""
    at = np.flatnonzero(words["kind"] & (t.NOUN | t.ADJECTIVE))
    found = words.take(at)
    case, form = found["first_form"] & t.CASE, found["first_form"]
    has_alif = (form & t.INDEFINITE > 0) & ((case == _SHORT) | (case == t.ACCUSATIVE))
    has_nun = (form & (t.INDEFINITE | t.ARTICLE) > 0) & is_counted(found)
    is_whole = (found["kind"] & (t.UNKNOWN | t.LONG_CASE) == 0) & (found["form"] & t.SUFFIXED == 0)
    return at[(has_alif | has_nun) & is_whole & (found["lemma"] == found["first_lemma"])]


def is_counted(words: w.Words) -> np.ndarray:
    """Whether each was a dual or a sound plural, whose nominative is the ending that shows."""
    case = words["first_form"] & t.CASE
    return (case == _OBLIQUE) | (case == t.NOMINATIVE)


def _shapes(words: w.Words) -> np.ndarray:
    """A function word's lemma or another word's class, with its clitics."""
    kinds, forms = words["kind"], words["form"]
    classes = np.where(kinds & _OPEN > 0, kinds & (_OPEN | t.KANA | t.NEGATOR), -words["lemma"] - 2)
    classes = np.where(kinds & t.PREPOSITION > 0, kinds, classes)
    governed = t.BI * (forms & t.GOVERNED > 0) | t.WA * (forms & t.JOINED > 0)
    return combine(
        classes, forms & t.DEFINITE | governed, words["hints"] & (w.OPAQUE | w.MANY | w.PAUSED)
    )


def _verb_shapes(words: w.Words, shapes: np.ndarray) -> np.ndarray:
    persons = words["form"] & (t.P3MS | t.P3FS | t.P1S) * (words["kind"] & t.VERB > 0)
    return combine(shapes, words["kind"] & _VERB_KINDS, persons)


def _classes(words: w.Words) -> np.ndarray:
    forms = words["form"]
    return combine(words["kind"] & _NOUN_KINDS, forms & (t.NUMBER | t.PROCLITICS | t.DEFINITE))


def _traits(words: w.Words, at: np.ndarray) -> dict[str, np.ndarray]:
    kinds, forms, lemmas = words["kind"], words["form"], words["lemma"]
    every, shapes = np.arange(len(words)), _shapes(words)
    where = np.zeros(len(words) + 1, np.int64)  # Of each place in the input; MISSING is NOWHERE.
    where[words["place"]] = every
    where[MISSING] = w.NOWHERE
    head = np.where(words["head"][at] == MISSING, at, where[words["head"][at]])
    start, verb = np.maximum(where[words["start"][head]], 2), where[words["verb"][head]]
    governor = np.maximum.accumulate(np.where(kinds & _GOVERNORS > 0, every, 0))[head]
    is_preposition = (kinds & t.PREPOSITION > 0) | (forms & t.GOVERNED > 0)
    is_definite = (forms & t.DEFINITE > 0) | (kinds & (t.NAME | t.UNKNOWN) > 0)
    sums = (np.cumsum(each) for each in (is_preposition, is_definite, kinds & t.COORDINATOR > 0))
    governed, *between = (each[head - 1] > each[governor] for each in sums)

    def agreement(other: np.ndarray) -> np.ndarray:
        return forms[other] & forms[head] & t.PERSON > 0

    neighbours = {"before": head - 1, "before2": head - 2, "before3": head - 3, "after": head + 1}
    neighbours |= {"after2": head + 2, "own_after": at + 1, "opener": start - 1}
    neighbours |= {"opener2": start - 2, "first": governor + 1}
    traits = {name: shapes[places] for name, places in neighbours.items()}
    neighbours |= {"verb": verb, "governor": governor, "own": at}
    traits |= {f"{name}_lemma": lemmas[places] for name, places in neighbours.items()}
    traits |= {
        f"{name}_agrees": agreement(neighbours[name]) for name in ("before", "after", "governor")
    }
    traits |= {
        name: _verb_shapes(words.take(each), shapes[each])
        for name, each in (("verb", verb), ("governor", governor))
    }
    return traits | {
        "role": head == at,
        "habit": msa_lexicon().habits[lemmas[at]],
        "lemma": lemmas[head],
        "class": _classes(words.take(head)),
        "own_class": _classes(words.take(at)),
        "state": forms[head] & t.STATE,
        "own_state": forms[at] & t.STATE,
        "doubt": words["hints"][at] & (w.UNSURE | w.MAY_BE_NAME | w.MAY_BE_NOUN),
        "case": words["case"][head],
        "expected": words["expected"][head],
        "inner": np.minimum(head - start, 2),
        "distance": np.minimum(head - governor, _FARTHEST),
        "governed": governed,
        "between": combine(governed, *between),
    }


def features(words: w.Words, at: np.ndarray) -> np.ndarray:
    """The (words, features) weights that each of these draws on."""
    traits = _traits(words, at) | {"counted": is_counted(words.take(at))}
    return combine_each(traits, _TEMPLATES) & (WEIGHT_COUNT - 1)


def choose_cases(words: w.Words, weights: np.ndarray) -> None:
    """Put right the forms that the rules left. An ending that the writer typed stays."""
    at = showing_case(words)
    found = words.take(at)
    marks = np.where(is_counted(found), t.NOMINATIVE, t.ACCUSATIVE)
    was_written = found["first_form"] & t.CASE == marks
    is_open = (found["hints"] & (w.FROZEN | w.NAMED) == 0) & (found["reasons"] & w.COUNTING == 0)
    is_open &= (found["form"] & found["first_form"] & t.PERSON > 0) & (
        ~was_written | (found["hints"] & w.CHANGED > 0)
    )
    # With no verb or particle before it in its clause, a word has nothing to be the object of.
    lasts = np.maximum.accumulate(np.where(words["kind"] & _GOVERNORS, np.arange(len(words)), 0))
    is_ungoverned = (words["kind"][lasts[at]] & t.BOUNDARY > 0) & (marks == t.ACCUSATIVE)
    is_open &= ~is_ungoverned | was_written | (found["case"] == marks)
    if not is_open.any():
        return
    at, found, marks, was_written = (x.compress(is_open) for x in (at, found, marks, was_written))
    # The shipped MSA has few loans, unread words and lone words, so it teaches little of them.
    before, after = words["kind"][at - 1], words["kind"][at + 1]
    is_odd = (found["hints"] & (w.UNSURE | w.MAY_BE_NAME) > 0) | (before & t.UNKNOWN > 0)
    is_odd |= (msa_lexicon().habits[found["lemma"]] == 0) & (marks == t.ACCUSATIVE)
    doubts = DOUBT_ODDS * (is_odd | (before & after & t.BOUNDARY > 0))
    odds = weights[features(words, at)].sum(axis=1)
    is_ruled = found["case"] == marks
    is_written = odds > np.where(
        was_written, KEEPING_ODDS, ADDING_ODDS + doubts - RULED_ODDS * is_ruled
    )
    is_written |= is_ruled & (marks == t.NOMINATIVE)  # The rules seldom err on these.
    forms = found["form"] & ~t.CASE | np.where(is_written, marks, t.CASE & ~marks)
    is_alif = is_written & (marks == t.ACCUSATIVE)
    words["form"][at] = np.where(is_alif, forms & ~t.STATE | t.INDEFINITE, forms)
    words["reasons"][at] |= w.CASE * (is_written != was_written)
