"""All the arrays that translation reads."""

from typing import NamedTuple

from dial2msa.decode.glossary import StoredGlossary
from dial2msa.decode.known import KnownReadings
from dial2msa.decode.labels import Identifiers
from dial2msa.decode.tables import Tables
from dial2msa.decode.weights import Weights
from dial2msa.lm.automaton import Automaton
from dial2msa.text.spelling import Spelling


class Model(NamedTuple):
    tables: Tables
    automaton: Automaton  # the language models
    weights: Weights
    spelling: Spelling
    identifiers: Identifiers
    glossary: StoredGlossary
    known: KnownReadings
