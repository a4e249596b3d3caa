"""Restoring the letters that `fold` merges: hamza on alif, ى and ة.

A word's variants compete by naive Bayes: how common each is, the words around it, and how
likely a writer is to have typed it as it stands.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING, build_index, combine, find_all, hash_rows, number_keys
from dial2msa.core.ragged import Ragged, gather
from dial2msa.core.ranking import group_by, ranges, reduce_rows, top_in_rows
from dial2msa.core.storage import freeze
from dial2msa.core.vocabulary import EncodedText, encode, from_letters, to_letters
from dial2msa.text.letters import ALIF, ALIF_MAQSURA, HA, HAMZA_ALIFS, TA_MARBUTA, YA
from dial2msa.text.normalize import fold, plain
from dial2msa.text.tokenize import split_words
from dial2msa.text.wordlist import word_list

_LOW_BYTE = 0xFF  # It tells the standard letters apart.
_FOLDED = np.arange(1 << 16, dtype=np.uint16)
_FOLDED[0x0600:0x0700] = to_letters([fold("".join(map(chr, range(0x0600, 0x0700))))]).values

# The web drops these marks so often that a marked variant counts for more than its frequency.
_BOOSTS = np.zeros(_LOW_BYTE + 1, np.float32)
_BOOSTS[[ord(letter) & _LOW_BYTE for letter in HAMZA_ALIFS + TA_MARBUTA]] = np.log([3, 3, 3, 1.3])

# log P(typed letter | standard letter), by their low bytes.
_SLIPS = np.where(np.eye(_LOW_BYTE + 1), 0, np.log(0.03)).astype(np.float32)
for _typed, _standards, _chance in (
    (ALIF, HAMZA_ALIFS, 0.5),
    (HA, TA_MARBUTA, 0.4),
    (ALIF_MAQSURA, YA, 0.15),
):
    _SLIPS[ord(_typed) & _LOW_BYTE, [ord(s) & _LOW_BYTE for s in _standards]] = np.log(_chance)

_UNLISTED_ZIPF = 1.0
_MISSPELLED_SHARE = 0.05
_RIVAL_SHARE = 0.003
_PRIOR_COUNT = 2.0
_CONTEXT_WEIGHT = 0.6
# What it takes to overrule a writer whose text is otherwise left alone.
_BENEFIT_OF_DOUBT = 2.0


class Spelling(NamedTuple):
    lookup: np.ndarray  # index from the hash of a folded word to its row
    offsets: np.ndarray  # (rows + 1,) each row's variants
    variants: Ragged  # uint16 letters
    priors: np.ndarray  # (variants,) float32, log share of the row
    context_lookup: np.ndarray  # index from the hash of a variant and a context
    context_scores: np.ndarray  # float32; the last is 0, for MISSING


def _folded_keys(letters: Ragged) -> np.ndarray:
    return hash_rows(_FOLDED[letters.values], letters.offsets)


def _contexts(sentences: Ragged, letters: Ragged, at: np.ndarray, cues: np.ndarray) -> np.ndarray:
    """For some tokens: the word before, the word after, its first letters, and the cue."""
    words, tokens = np.append(_folded_keys(letters), 0), np.append(sentences.values, MISSING)
    heads = gather(letters.values, letters.offsets[:-1], np.minimum(letters.lengths(), 2))
    is_first = np.zeros(len(tokens), bool)
    is_first[sentences.offsets] = True
    before = np.where(is_first[at], MISSING, tokens[at - 1])
    after = np.where(is_first[at + 1], MISSING, tokens[at + 1])
    columns = words[before], words[after], np.append(_folded_keys(heads), 0)[after], cues[at]
    return combine(np.stack(columns, axis=1), np.arange(len(columns)))


def _shares(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return weights / np.bincount(rows, weights)[rows]


def learn_from_tokens(text: EncodedText, cues: np.ndarray | None = None) -> Spelling:
    """Learn from the word list and from those sentences of plain words that are well spelled.

    A cue is any number that `spell_tokens` will be given too, such as the word translated; or 0.
    """
    listed, zipf = word_list()
    letters = to_letters(text.words)
    spelled = Ragged.concatenate([to_letters(listed), letters])
    variant_ids, firsts = number_keys(hash_rows(*spelled))
    variants, tokens = spelled.take(firsts), variant_ids[len(listed) :][text.sentences.values]
    keys = _folded_keys(variants)
    rows, row_firsts = number_keys(keys)
    boosts = reduce_rows(np.add, Ragged(_BOOSTS[variants.values & _LOW_BYTE], variants.offsets))
    zipf = np.append(zipf, np.full(len(firsts) - len(listed), _UNLISTED_ZIPF))
    priors = _shares((10**zipf * np.exp(boosts)) ** 2, rows)  # Squaring starves the misspellings.

    owners = text.sentences.owners()
    is_rare = priors[tokens] < _MISSPELLED_SHARE
    is_slip = is_rare & ~_is_trusted(tokens, is_rare, owners, rows)[tokens]
    clean = np.flatnonzero(np.bincount(owners, is_slip)[owners] == 0)
    priors = _shares(np.bincount(tokens[clean], minlength=len(rows)) + _PRIOR_COUNT * priors, rows)

    is_contested = np.bincount(rows, priors > _RIVAL_SHARE)[rows] > 1
    at = clean[is_contested[tokens[clean]]]
    cues = np.zeros(len(tokens), np.int64) if cues is None else cues
    is_needed = np.bincount(rows, keys != hash_rows(*variants)) > 0
    needed = group_by(rows, len(is_needed)).take(np.flatnonzero(is_needed))
    new_ids = np.zeros(len(rows), np.int64)
    new_ids[needed.values] = np.arange(len(needed.values))
    seen = combine(new_ids[tokens[at], None], _contexts(text.sentences, letters, at, cues))
    is_given = np.ones(seen.shape, bool)
    is_given[:, -1] = cues[at] != 0
    seen, seen_variants = seen[is_given], np.repeat(tokens[at], is_given.sum(axis=1))
    numbers, firsts = number_keys(seen)
    lifts = np.log1p(np.bincount(numbers) / (_PRIOR_COUNT * priors[seen_variants[firsts]]))
    return freeze(
        Spelling(
            build_index(keys[row_firsts[is_needed]]),
            needed.offsets,
            variants.take(needed.values),
            np.log(priors[needed.values]).astype(np.float32),
            build_index(seen[firsts]),
            np.append(_CONTEXT_WEIGHT * lifts, 0).astype(np.float32),
        )
    )


def _is_trusted(
    tokens: np.ndarray, is_rare: np.ndarray, owners: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """Rare variants that are words of their own: careful writers use them as much as careless."""
    others = np.bincount(owners, is_rare)[owners] - is_rare
    uses = np.bincount(tokens, minlength=len(rows))
    careless_uses = np.bincount(tokens, others > 0, len(rows))
    usual = np.bincount(rows[tokens], (others > 0) & ~is_rare, len(rows))[rows]
    usual = usual / np.maximum(np.bincount(rows[tokens], ~is_rare, len(rows))[rows], 1)
    return careless_uses <= uses * (usual + 0.15)


def spell_tokens(
    spelling: Spelling, text: EncodedText, trust: np.ndarray, cues: np.ndarray | None = None
) -> list[str]:
    """Each token in standard spelling.

    `trust` has a number for each of `text.words`: NaN if nobody typed it, else a bonus for
    leaving it as typed.
    """
    letters, tokens = to_letters(text.words), text.sentences.values
    rows = find_all(spelling.lookup, _folded_keys(letters))
    choices = ranges(spelling.offsets[rows], spelling.offsets[np.where(rows < 0, rows, rows + 1)])
    words, variants = choices.owners(), spelling.variants.take(choices.values)
    slips = _SLIPS[letters.take(words).values & _LOW_BYTE, variants.values & _LOW_BYTE]
    slips = reduce_rows(np.add, Ragged(slips, variants.offsets))
    scores = spelling.priors[choices.values] + np.nan_to_num(slips + trust[words] * (slips == 0))

    chosen = np.where(rows < 0, len(words) + np.arange(len(rows)), choices.offsets[:-1])[tokens]
    at = np.flatnonzero(choices.lengths()[tokens] > 1)
    rivals = ranges(choices.offsets[tokens[at]], choices.offsets[tokens[at] + 1])
    cues = np.zeros(len(tokens), np.int64) if cues is None else cues
    contexts = _contexts(text.sentences, letters, at, cues)[rivals.owners()]
    keys = combine(choices.values[rivals.values, None], contexts)
    lifts = spelling.context_scores[find_all(spelling.context_lookup, keys.ravel())]
    totals = scores[rivals.values] + lifts.reshape(keys.shape).sum(axis=1)
    chosen[at] = rivals.values[top_in_rows(Ragged(totals, rivals.offsets), 1).values]
    return list(map([*from_letters(variants), *text.words].__getitem__, chosen.tolist()))


def learn_spelling(lines: Iterable[str] = ()) -> Spelling:
    """Learn from the word list and any MSA lines. Misspelled lines are passed over."""
    text = encode(split_words(line)[0] for line in lines)
    return learn_from_tokens(
        text._replace(words=plain("\n".join([*text.words, ""])).split("\n")[:-1])
    )


def restore(
    spelling: Spelling, lines: Iterable[str], trust: float = _BENEFIT_OF_DOUBT
) -> list[str]:
    """Mend hamza, ة and ى in MSA lines. All else, and any word with marks, stays as typed."""
    splits = list(map(split_words, lines))
    text = encode(words for words, _ in splits)
    spelled = iter(spell_tokens(spelling, text, np.full(len(text.words), trust)))
    return ["".join([gap + next(spelled) for gap in gaps[:-1]]) + gaps[-1] for _, gaps in splits]
