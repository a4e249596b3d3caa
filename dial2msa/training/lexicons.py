"""Lexicons as the decoder takes them: words, morphology, and a table of fixed expressions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import read_source
from dial2msa.decode.tables import COLUMNS, FIRST_GROUP, MAX_SOURCE_WORDS
from dial2msa.decode.words import Words, build_words
from dial2msa.io.cache import cached_arrays
from dial2msa.io.progress import busy
from dial2msa.io.storage import freeze
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.forms import entry_lemma
from dial2msa.morphology.derive import derive
from dial2msa.morphology.endings import endings
from dial2msa.morphology.inflect import Form, grammar_forms, inflect, is_free, msa_words
from dial2msa.morphology.lemmas import Lemma, shipped_lemmas
from dial2msa.morphology.tables import Morphology, compile_morphology
from dial2msa.phrases.extract import Phrases
from dial2msa.phrases.table import TOTAL, PhraseTable, collect_pairs, count_phrases
from dial2msa.text.varieties import GROUPS


class Lexicons(NamedTuple):
    words: Words
    morphology: Morphology
    expressions: PhraseTable
    msa: Ragged  # the letters of its words, in standard spelling


def _expression_table(forms: Sequence[Form], words: Words, reverse: bool) -> PhraseTable:
    """Each form is a sentence that is its own only phrase."""
    texts = [[form.dialect for form in forms], [form.msa for form in forms]]
    sides = [read_source(text, words) for text in (texts[::-1] if reverse else texts)]
    source, target = (Ragged(side.ids[side.lines.values], side.lines.offsets) for side in sides)
    is_kept = source.lengths() <= MAX_SOURCE_WORDS
    for side in (source, target):
        is_kept &= reduce_rows(np.minimum, side._replace(values=side.values != words.unknown()))
    at = np.flatnonzero(is_kept)
    spans = (column[at] for side in (source, target) for column in (side.offsets, side.lengths()))
    weights = np.zeros((len(forms), COLUMNS), np.float32)
    weights[:, TOTAL] = [1 / (1 + form.rank + form.slot.cost + form.usage.cost) for form in forms]
    bits = np.array([form.groups for form in forms], np.int64)
    weights[:, FIRST_GROUP:] = weights[:, [TOTAL]] * (bits[:, None] >> np.arange(len(GROUPS)) & 1)
    phrases = Phrases(at, *spans, *np.zeros((2, len(at)), np.int32))
    return count_phrases(collect_pairs(source, target, phrases), weights)


@busy("Compiling the lexicon")
def _compile(lemmas: Sequence[Lemma], reverse: bool) -> Lexicons:
    """Morphology reads dialect only, so in `reverse` every form is listed as an expression."""
    forms = inflect(lemmas)
    free = list(filter(is_free, forms))
    particles = (form for form in grammar_forms() if form.usage.from_lexicon)
    forms = forms if reverse else forms + inflect(derive(lemmas))
    msa = list(msa_words(forms))
    words = build_words({form.dialect: 0 for form in (*free, *particles)}, [*msa, *endings()])
    listed = free if reverse else [form for form in free if " " in form.dialect]
    morphology = compile_morphology([] if reverse else forms)
    return Lexicons(words, morphology, _expression_table(listed, words, reverse), to_letters(msa))


def compile_lexicons(entries: Sequence[Entry], settings: Settings) -> Lexicons:
    """A user's own lemmas with the package's. Those alone are compiled only once."""
    own = [lemma for each in entries if not settings.reverse and (lemma := entry_lemma(each, 0))]
    if settings.shipped_lexicon and not own and not settings.reverse:
        lexicons = cached_arrays("lexicon", Lexicons, lambda: _compile(shipped_lemmas(), False))
    else:
        shipped = shipped_lemmas() if settings.shipped_lexicon else []
        lexicons = _compile([*own, *shipped], settings.reverse)
    if settings.rewrites:
        return lexicons
    senses = lexicons.morphology.senses
    listed = senses._replace(cost=freeze(np.where(senses.from_lexicon, senses.cost, np.inf)))
    return lexicons._replace(morphology=lexicons.morphology._replace(senses=listed))
