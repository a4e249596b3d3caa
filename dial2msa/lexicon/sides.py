"""One side of a corpus, with a hash for each span that could be a headword or a sense."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine, hash_rows
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText, encode, hash_words
from dial2msa.text.frequency import zipf
from dial2msa.text.letters import STANDARD_LETTERS, WAW
from dial2msa.text.normalize import fold, plain
from dial2msa.text.regional import plain_regional, regional_letters
from dial2msa.text.tokenize import is_word, tokenize

MAX_WORDS = 3
NO_SPAN = 0


class Side(NamedTuple):
    """Tokens are counted through the whole corpus."""

    typed: EncodedText  # Plain letters, with hamza, ة, ى and the likes of ڤ as typed.
    keys: EncodedText  # Normalised.
    heads: np.ndarray  # (tokens,) each token's key as the first word of an entry, without و

    def texts(self, starts: np.ndarray, lengths: np.ndarray) -> list[str]:
        words, tokens = self.keys.words, self.keys.sentences.values.tolist()
        spans = zip(self.heads[starts].tolist(), starts.tolist(), lengths.tolist(), strict=True)
        return [
            " ".join([words[each] for each in (head, *tokens[start + 1 : start + length])])
            for head, start, length in spans
        ]

    def span_hashes(self) -> np.ndarray:
        """(MAX_WORDS, tokens) by length and start; NO_SPAN unless Arabic words of a sentence."""
        words, tokens, owners = self.keys.words, self.keys.sentences.values, self.owners()
        is_arabic = np.array([not w.strip(STANDARD_LETTERS) and w != WAW for w in words], bool)
        hashes, rows = hash_words(words), []
        columns, is_span = [hashes[self.heads]], is_arabic[tokens]
        for offset in range(1, MAX_WORDS + 1):
            rows.append(np.where(is_span, combine(*columns), NO_SPAN))
            later = np.minimum(np.arange(len(tokens)) + offset, len(tokens) - 1)
            is_span = is_span & is_arabic[tokens[later]] & (owners[later] == owners)
            is_span[-offset:] = False
            columns.append(hashes[tokens[later]])
        return np.array(rows)

    def owners(self) -> np.ndarray:
        return self.keys.sentences.owners()

    def uses(self) -> dict[str, int]:
        counts = np.bincount(self.heads, minlength=len(self.keys.words))
        return dict(zip(self.keys.words, counts.tolist(), strict=True))


def hash_texts(texts: Sequence[str]) -> np.ndarray:
    """The hashes that `Side.span_hashes` gives these normalised words or expressions."""
    (values, offsets), words = encode(map(str.split, texts))
    return hash_rows(hash_words(words)[values], offsets)


def read_side(texts: Sequence[str]) -> Side:
    raw = encode(map(tokenize, texts))
    letters = plain("\n".join([*raw.words, ""])).split("\n")
    words = [new if is_word(old) else old for old, new in zip(raw.words, letters, strict=False)]
    folded = encode([list(map(fold, words))])
    for at, old in enumerate(raw.words):
        if regional_letters(old) and is_word(old):
            words[at] = plain_regional(old)
    values = folded.sentences.values[raw.sentences.values]
    keys = EncodedText(raw.sentences._replace(values=values), folded.words)
    return Side(raw._replace(words=words), keys, values)


def drop_conjunctions(source: Side, target: Side, links: Ragged) -> tuple[Side, Side]:
    """Count وعايز with عايز, but not وين with ين: the MSA must have و too, on a commoner word."""
    uses, owners = source.uses(), links.owners()
    i, j = (
        side.keys.sentences.offsets[owners] + links.values[:, column]
        for column, side in enumerate((source, target))
    )
    joined = [w[0] == WAW and len(w) > 2 and zipf(w[1:]) > zipf(w) for w in target.keys.words]
    is_joined = np.array(joined, bool)[target.heads[j]]
    joined = [w[0] == WAW and uses.get(w[1:], 0) >= uses[w] for w in source.keys.words]
    is_both = is_joined & np.array(joined, bool)[source.heads[i]]
    return _without_first_letter(source, i[is_both]), _without_first_letter(target, j[is_joined])


def _without_first_letter(side: Side, tokens: np.ndarray) -> Side:
    ids = {word: at for at, word in enumerate(side.keys.words)}
    heads, words = side.heads.copy(), side.keys.words
    heads[tokens] = [ids.setdefault(words[at][1:], len(ids)) for at in heads[tokens].tolist()]
    return Side(side.typed, side.keys._replace(words=list(ids)), heads)
