"""Converting a model of format 1, which kept no corpus and so cannot be trained anew.

Its phrases, lexicon, language models and weights carry over. Only what it lacked is learned, from
the package's sentences: the words of each group, and code-switching, with its own word counts.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import get_type_hints

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.analyses import word_reader
from dial2msa.decode.features.changes import prior_weights
from dial2msa.decode.features.dense import FEATURES
from dial2msa.decode.features.sparse import SLOT_BITS, TEMPLATES, seeds_of
from dial2msa.decode.glossary import INFLECTED_POS, StoredGlossary
from dial2msa.decode.known import read_known
from dial2msa.decode.labels import Identifiers
from dial2msa.decode.model import Model
from dial2msa.decode.settings import Settings
from dial2msa.decode.switching import levels_of
from dial2msa.decode.tables import Tables
from dial2msa.decode.weights import Weights
from dial2msa.decode.words import tag_from
from dial2msa.dialects.identify import Identifier
from dial2msa.io.storage import assemble
from dial2msa.training.bitext import encode_pairs
from dial2msa.training.identifiers import train_line_models
from dial2msa.training.inputs import assign_roles, read_inputs, shipped_monolingual
from dial2msa.training.language_models import normalize_text
from dial2msa.training.switching import train_switching

# Format 1 knew its features by position. A dash is one of the learned rewrites, which are gone.
_FEATURES = """
    is_copy is_phrase log_direct_probability log_inverse_probability log_phrase_count
    unlinked_source_words unlinked_target_words log_pair_count share log_main_count main_share
    log_shipped_count shipped_share log_group_count group_share
    is_expression expression_weight expression_in_group
    is_reading reading_chance reading_behind_best reading_in_group reading_chance_in_group
    reading_from_lexicon reading_without_clitics reading_needs_context reading_joins_ma - -
    direct_lexical_weight least_explained_target_word inverse_lexical_weight
    least_explained_source_word lost_negation added_negation leftover_dialect dropped_word
    source_words source_is_one_word source_least_zipf source_least_count source_dialect_share
    source_best_reading source_in_lexicon is_other_domain is_egy is_glf is_irq is_lev is_mgr
    target_words target_is_empty target_rarity target_least_zipf target_least_count
    target_listed_as_dialect target_listed_as_msa
    source_letters_kept target_letters_copied source_letters letters_added copy_despite_reading
"""
# It hashed sparse features by these names, in which `register` and `pair` are now renamed.
_TEMPLATES = """
    target:target target:group pair:pair pair:group head:head start:group tail:tail tail:group
    start:tail rule:rule rule:group classes:classes first_class:last_class meaning:meaning
    meaning:group target:register=target:domain pair:register=pair:domain
    target:word_before target:word_after target:class_before target:class_after
    pair:class_before pair:class_after pair:marks_before pair:marks_after pair:place
    pair:classes_before pair:classes_after
    start:word_before start:marks_before start:marks_after tail:word_before tail:class_after
    rule:marks_before rule:marks_after rule:class_before meaning:class_after
    first_class:class_before first_class:word_before last_class:class_after last_class:class_before
    before:earlier before:after
    distance:distance distance:habit distance:pair=distance:moved distance:place distance:marks
    distance:landing pair:passed=moved:passed pair:place=moved:place pair:landing=moved:landing
"""


def _tables(files: Mapping[str, Path]) -> Tables:
    """The words gain what the MSA tagger says of them."""
    flags = files["knowledge.words.flags.npy"]
    files = {**files, **{f"knowledge.words.{x}.npy": flags for x in ("markers", "pos", "listed")}}
    tables = assemble(Tables, "knowledge.", files)
    nothing = np.zeros_like(tables.words.flags)
    return tables._replace(words=tag_from(tables.words._replace(markers=nothing, pos=nothing), 0))


def _weights(files: Mapping[str, Path]) -> Weights:
    """A feature that is new since format 1 weighs nothing."""
    parts = "hidden", "biases", "output", "cues", "lm_weights"
    old, biases, output, sparse, lm = (assemble(np.ndarray, f"scorer.{x}.", files) for x in parts)
    hidden = np.zeros((len(FEATURES), old.shape[1]), np.float32)
    for name, row in zip(_FEATURES.split(), old, strict=True):
        if name != "-":
            hidden[FEATURES.index(name)] = row
    idle_slot = np.abs(sparse).argmin()
    seeds = np.tile(np.array([0, 0, idle_slot << (32 - SLOT_BITS)], np.uint32), (len(TEMPLATES), 1))
    for names in (each.split("=") for each in _TEMPLATES.split()):
        seeds[TEMPLATES.index(names[-1])] = seeds_of([names[0]])
    return Weights(hidden, biases, output, sparse, seeds, lm, prior_weights())


def _identifiers(tables: Tables) -> Identifiers:
    settings = Settings()
    bitext, words = encode_pairs(assign_roles(read_inputs(), settings), tables.words, settings)
    texts = [normalize_text(text, words) for text in shipped_monolingual(settings)]
    read = word_reader(tables.morphology, words)
    given = bitext, texts, words, read, settings
    found = train_line_models(*given).identifiers(train_switching(*given)[-1])
    in_source, in_target = tables.links.source_counts, tables.links.target_counts
    kept = np.minimum(in_source, in_target)
    counts = np.stack([in_source - kept, kept, in_target], axis=1)
    levels = np.maximum(levels_of(counts), found.switching.word_levels[: len(counts)])
    levels[tables.words.unknown()] = 0
    return found._replace(switching=found.switching._replace(word_levels=levels))


def _glossary(files: Mapping[str, Path]) -> StoredGlossary:
    dialect, msa = (assemble(Ragged, f"glossary.{x}.", files) for x in ("dialect", "msa"))
    groups = assemble(np.ndarray, "glossary.groups.", files)
    return StoredGlossary(dialect, msa, groups, to_letters([INFLECTED_POS] * len(groups)))


def migrate_format_1(files: Mapping[str, Path]) -> Model:
    tables, shapes = _tables(files), get_type_hints(Model)
    dialect, domain = (
        assemble(Identifier, f"identifiers.{x}.", files) for x in ("dialect", "register")
    )
    same = {x: assemble(shapes[x], f"{x}.", files) for x in ("automaton", "spelling")}
    same["glossary"] = _glossary(files)
    same["known"] = read_known(tables, word_reader(tables.morphology, tables.words))
    identifiers = _identifiers(tables)._replace(dialect=dialect, domain=domain)
    return Model(tables=tables, weights=_weights(files), identifiers=identifiers, **same)
