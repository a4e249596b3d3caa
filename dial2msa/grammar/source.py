"""What the rules need to know of a source word: whether it is a particle, and how it ends."""

from functools import cache

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import Vocabulary
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.lemmas import names_in, table
from dial2msa.morphology.rows import grammar_rows

_HINTS = {"possessive": w.POSSESSIVE, "homograph": w.HOMOGRAPH, "intensifying": w.INTENSIFYING}
_HINTS |= {"negating": w.NEGATING, "purpose": w.PURPOSE, "still": w.STILL}
_HINTS |= {"plenty": w.PLENTY, "thus": w.THUS}
_HA, _YA, _NUN, _WAW, _ALIF = map(ord, "هينوا")


def _owner_suffixes() -> dict[str, int]:
    """Less the costly ones, which are rare, and would make particles of other words."""
    return {"": 0} | {
        form: t.PERSONS[row.text("person")]
        for row in reversed(list(grammar_rows("pronouns")))
        if "possessive" in row.text("roles") and row.cost() <= 0.5 and row.text("after") != "vowel"
        for form in row.variants("form")
    }


@cache
def _listed() -> tuple[Vocabulary, np.ndarray]:
    """The words, and the hints and persons of each, with a last row for all other words."""
    found, owners = {}, _owner_suffixes()
    for row in table("grammar/dialect_words"):
        hints = sum(_HINTS[name] for name in row.names("hints", _HINTS))
        for suffix, owner in owners.items() if hints & w.POSSESSIVE else [("", 0)]:
            found[row.text("word") + suffix] = hints, owner | names_in(row, "person")
    return Vocabulary.from_words(list(found)), np.array([*found.values(), (0, 0)])


def read_source_words(letters: Ragged) -> tuple[np.ndarray, np.ndarray]:
    """The hints of each normalised word, and the person that it shows."""
    vocabulary, rows = _listed()
    hints, persons = rows.take(vocabulary.find(letters), axis=0).T
    last, before = (letters.values.take(letters.offsets[1:] - back, mode="clip") for back in (1, 2))
    endings = w.ENDS_FEMININE * (last == _HA) | w.ENDS_PLURAL * ((last == _NUN) & (before == _YA))
    endings |= w.ENDS_WAW * ((last == _WAW) | (before == _WAW) & ((last == _ALIF) | (last == _NUN)))
    is_nun = letters.values.take(letters.offsets[:-1], mode="clip") == _NUN
    return hints | endings | w.STARTS_WITH_NUN * is_nun, persons
