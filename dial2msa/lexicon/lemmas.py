"""The lemma, part of speech and gloss of a sense that was found in a corpus."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from dial2msa.lexicon.change import TRANSLATION, kind_of_change, skeleton
from dial2msa.lexicon.entries import Entry, key_of
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.msa_tags import MsaTags, Tag
from dial2msa.morphology.features import group_bits
from dial2msa.morphology.lemmas import VERBAL_POS
from dial2msa.text.normalize import plain

_ARTICLE = "ال"
_PASSIVE_STEM = re.compile("^.{0,3}[ايتن][تن]...")  # Else the ت of تكتب is its person.


class _Analysis(NamedTuple):
    cited: Entry  # Of the shipped lexicon.
    msa: str  # Of the whole word, in standard spelling.
    gloss: str
    groups: int


@lru_cache(1 << 16)
def _first(citation: str) -> str:
    """شاف of شاف/يشوف. The words after a verb belong to both of its tenses."""
    first, _, second = plain(citation).partition("/")
    return (
        first
        if " " in first or not second.startswith("ي")
        else " ".join([first, *second.split()[1:]])
    )


def _family(pos: str) -> str:
    return "verb" if pos in VERBAL_POS else "noun" if pos == "adj" else pos


def _is_passive(cited: Entry) -> bool:
    """As اتكتب is, whose MSA is spelled like the active verb."""
    dialect, msa = (key_of(_first(side)) for side in cited[:2])
    return cited.pos == "verb" and skeleton(dialect) in (skeleton(x + msa) for x in "تن")


@cache
def _shipped() -> tuple[Lexicon, dict[tuple[str, str], Counter[str]]]:
    """The shipped lexicon, and the glosses that it gives each MSA lemma."""
    lexicon, glosses = Lexicon.load(lazy=True), dict[tuple[str, str], Counter[str]]()
    for entry, rank in zip(lexicon.entries, lexicon.ranks, strict=True):
        if entry.gloss and not rank and not _is_passive(entry):
            glosses.setdefault((_first(entry.msa), _family(entry.pos)), Counter())[entry.gloss] += 1
    return lexicon, glosses


class Describer:
    def __init__(self, tags: MsaTags) -> None:
        self._tags, (self._shipped, self._glosses) = tags, _shipped()
        self._known: dict[str, list[_Analysis]] = {}

    def _read(self, key: str) -> Iterator[_Analysis]:
        lexicon = self._shipped
        for reading in lexicon.forms.readings(key):
            cited = lexicon.entries[at := lexicon.forms.positions(reading.form)[0]]
            if _PASSIVE_STEM.search(key) or not _is_passive(cited):
                # A row's gloss is of its first sense.
                other = self._gloss(_first(cited.msa), cited.pos) if lexicon.ranks[at] else ""
                groups = reading.prefix.groups & reading.form.groups & reading.suffix.groups
                yield _Analysis(cited, reading.msa(), other or cited.gloss, groups)

    def _analyses(self, entry: Entry) -> list[_Analysis]:
        """Those of the word's own dialect first."""
        if (key := key_of(entry.dialect)) not in self._known:
            self._known[key] = list(self._read(key))
        own = group_bits(entry.variety)
        return sorted(self._known[key], key=lambda analysis: not analysis.groups & own)

    def _gloss(self, msa_lemma: str, pos: str) -> str:
        glosses = self._glosses.get((msa_lemma, _family(pos)))
        return glosses.most_common(1)[0][0] if glosses else ""

    def describe(self, entry: Entry) -> tuple[Entry, bool]:
        """The entry filled in, and whether the analyser gives this very sense."""
        analyses, tags = self._analyses(entry), self._tags.of_head(entry.msa)
        lemmas, sense = [(tag.lemma, tag.pos() == "verb") for tag in tags], key_of(entry.msa)

        def misfit(analysis: _Analysis) -> tuple[bool, int, bool]:
            """Best gives the sense, and by the lemma that the tagger finds likeliest."""
            lemma = _first(analysis.cited.msa).split()[0], analysis.cited.pos in VERBAL_POS
            rank = lemmas.index(lemma) if lemma in lemmas else len(lemmas)
            return key_of(analysis.msa) != sense, rank, analysis.msa != entry.msa

        best = min(analyses, key=misfit, default=None)
        is_open = bool(tags) and tags[0].is_open()
        if best is None or (misfit(best)[0] and not (is_open and misfit(best)[1] < len(lemmas))):
            return self._by_tags(entry, tags, [each.cited for each in analyses]), False
        # Translators confuse أترك with اترك, and a word list has both.
        same = [each.msa for each in analyses if key_of(each.msa) == sense]
        return entry._replace(
            msa=best.msa if same and entry.msa not in same else entry.msa,
            pos=best.cited.pos,
            gloss=best.gloss,
            lemma=_first(best.cited.dialect),
            msa_lemma=_first(best.cited.msa),
        ), bool(same)

    def _by_tags(self, entry: Entry, tags: Sequence[Tag], cited: Sequence[Entry]) -> Entry:
        dialect, msa = entry[:2]
        if " " in dialect or not tags:
            return entry._replace(pos="phrase" * (" " in dialect), lemma=dialect, msa_lemma=msa)
        has_stem = skeleton(key_of(tags[0].lemma)) in skeleton(key_of(dialect))
        is_shared = tags[0].is_open() and (has_stem or kind_of_change(dialect, msa) != TRANSLATION)
        alike = ((x, tag) for tag in tags for x in cited if _family(x.pos) == _family(tag.pos()))
        known, tag = next(alike, (None, tags[0]))
        lemma = _first(known.dialect) if known else ""
        if known and (not is_shared or skeleton(key_of(lemma)) == skeleton(key_of(tag.lemma))):
            pos = known.pos  # The sense is a synonym of a listed one.
        elif is_shared:
            pos, lemma = tag.pos(), tag.lemma
        elif " " in msa:
            return entry._replace(pos="phrase", lemma=dialect, msa_lemma=msa)
        else:
            is_definite = msa.startswith(_ARTICLE) and not tag.lemma.startswith(_ARTICLE)
            pos, lemma = tag.pos(), dialect.removeprefix(_ARTICLE * is_definite)
        gloss = self._gloss(tag.lemma, tag.pos())
        return entry._replace(pos=pos, gloss=gloss, lemma=lemma, msa_lemma=tag.lemma)


def by_lemma(words: Iterable[Sequence[Entry]]) -> list[Entry]:
    """The commonest lemma first, with its forms together. A word goes by its first sense."""
    groups: dict[tuple[str, str | None], list[Entry]] = {}
    for senses in words:
        groups.setdefault((key_of(senses[0].lemma), senses[0].variety), []).extend(senses)
    ranked = sorted(groups.values(), key=lambda rows: -sum(row.count or 0 for row in rows))
    return [row for rows in ranked for row in rows]
