"""Translating Arabizi: its spellings compete in the search, and spans are led back to the line."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import log, prod

import numpy as np

from dial2msa.arabizi.pairs import Pair
from dial2msa.arabizi.reader import ArabiziReader, Transliteration
from dial2msa.arrays.memo import Memo
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.decoding import Decoding
from dial2msa.decode.rivals import Rival, RivalDecoding
from dial2msa.decode.tables import Tables
from dial2msa.decode.vetting import read_vetted
from dial2msa.decode.words import TAGGED
from dial2msa.translate.confidence import Alternative
from dial2msa.translate.explain import Span, Translation

_LOOK_BACK = 12  # Spans. No word moves farther from the rest of its Latin word.
_MSA_READING = 0.5  # What a form of MSA counts for, where a sure reading as dialect counts 1.
_MEMO_MEGABYTES = 4
_LEAST_TOKENS = 100_000  # A model with less source text counts for less.


def _readable(tables: Tables, words: Ragged) -> np.ndarray:
    """With no repairs, which would make a wrong spelling pass for a word."""
    proposals = read_vetted(tables.morphology, tables.words, words).proposals
    return reduce_rows(np.maximum, proposals._replace(values=np.exp(-proposals.values.cost)))


def _evidence(tables: Tables, memo: Memo, tokens: float, words: Ragged) -> tuple[np.ndarray, ...]:
    ids, readable = tables.words.ids(words), memo.of_words(words, partial(_readable, tables))
    is_known = ids != tables.words.unknown()
    shares = tables.links.source_counts[ids] * is_known / tokens
    return shares, np.maximum(readable, _MSA_READING * (tables.words.flags[ids] & TAGGED > 0))


def make_reader(
    tables: Tables, spellings: Sequence[Sequence[str]], kept: Sequence[str]
) -> ArabiziReader:
    """A reader that knows a model's source text and morphology, and its pairs of spellings."""
    tokens = max(float(tables.links.source_counts.sum()), _LEAST_TOKENS)
    pairs = list(map(Pair._make, spellings))
    evidence = partial(_evidence, tables, Memo(_MEMO_MEGABYTES), tokens)
    return ArabiziReader(evidence, pairs, kept)  # type: ignore[arg-type]


def rivals_of(read: dict[int, Transliteration]) -> list[Rival]:
    """The other spellings, with their places in the Arabic script."""
    return [
        Rival(row, start, start + len(choice.arabic), arabic, log(10) * odds)
        for row, each in read.items()
        for choice, start in zip(each.choices, each.starts(), strict=True)
        for arabic, odds in choice.others
    ]


def as_chosen(read: dict[int, Transliteration], decoding: Decoding) -> dict[int, Transliteration]:
    found = {row: each._replace(taken={}) for row, each in read.items()}
    for rival in decoding.taken() if isinstance(decoding, RivalDecoding) else ():
        found[rival.row].taken[rival.start] = rival.text
    return found


class _Places:
    """Leads positions in the Arabic script back to the line as it was typed."""

    def __init__(self, read: Transliteration) -> None:
        self.choices, self.starts = read.choices, read.starts()
        self.stops = [x + len(c.arabic) for x, c in zip(self.starts, self.choices, strict=True)]

    def touched(self, start: int, stop: int) -> range:
        return range(bisect_right(self.stops, start), bisect_left(self.starts, stop))

    def typed(self, span: Span) -> tuple[int, int]:
        """Whole Latin words, even for a part of one's Arabic."""
        touched, bounds = self.touched(span.start, span.end), []
        for place, before in ((span.start, touched.start), (span.end, touched.stop)):
            shift = self.choices[before - 1].stop - self.stops[before - 1] if before else 0
            bounds.append(place + shift)
        if touched and self.starts[touched[0]] <= span.start:
            bounds[0] = self.choices[touched[0]].start
        if touched and span.end <= self.stops[touched[-1]]:
            bounds[1] = self.choices[touched[-1]].stop
        return bounds[0], bounds[1]


def _joined(spans: list[Span], msa: str) -> Span:
    """Spans that share a Latin word are one, such as the و and the verb of wkan."""
    if len(spans) == 1:
        return spans[0]
    start, stop = spans[0].msa_start, spans[-1].msa_end
    main = max(spans, key=lambda span: (span.origin != "copied", span.end - span.start))
    before, after = msa[start : main.msa_start], msa[main.msa_end : stop]
    return replace(
        main,
        start=min(span.start for span in spans),
        end=max(span.end for span in spans),
        msa_start=start,
        msa_end=stop,
        msa=msa[start:stop],
        confidence=prod(span.confidence for span in spans),
        alternatives=[x._replace(msa=(before + x.msa + after).strip()) for x in main.alternatives],
    )


def _regrouped(translation: Translation, places: _Places) -> list[Span]:
    groups: list[list[Span]] = []
    bounds: list[tuple[int, int]] = []
    for span in translation.spans:
        group, (start, stop) = [span], places.typed(span)
        while any(start < high and low < stop for low, high in bounds[-_LOOK_BACK:]):
            low, high = bounds.pop()
            group, start, stop = groups.pop() + group, min(start, low), max(stop, high)
        groups.append(group)
        bounds.append((start, stop))
    return [_joined(group, translation.msa) for group in groups]


def _alternatives(span: Span) -> list[Alternative]:
    """Several spellings may have one translation."""
    chances: dict[str, float] = {}
    for msa, chance in span.alternatives:
        chances[msa] = round(min(chances.get(msa, 0) + chance, 1), 3)
    found = (Alternative(*each) for each in chances.items() if each[0] != span.msa)
    return sorted(found, key=lambda each: -each.probability)


def as_typed(read: Transliteration, translation: Translation) -> Translation:
    """The translation of `read.text`, as one of `read.line`."""
    line, places, spellings, spans = read.line, _Places(read), read.spellings(), []
    for span in _regrouped(translation, places):
        (start, stop), touched = places.typed(span), places.touched(span.start, span.end)
        if arabic := " ".join(spellings[touched.start : touched.stop]):
            reason = f"Arabizi for {arabic}; {span.reason}"
            # The search weighs a spelling's odds several times over, and so is too sure of it.
            chance = prod(read.choices[at].chance(spellings[at]) for at in touched)
            confidence, others = min(span.confidence, round(chance, 3)), _alternatives(span)
            span = replace(span, reason=reason, confidence=confidence, alternatives=others)
        spans.append(replace(span, start=start, end=stop, source=line[start:stop]))
    return replace(translation, text=line, spans=spans)
