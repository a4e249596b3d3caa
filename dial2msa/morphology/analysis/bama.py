"""A user's BAMA dictionary as a source of readings, adapted as in Harrat et al."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import partial

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.io.files import AnyPath
from dial2msa.morphology.analysis.bama_files import TABLES, BamaEntry, Piece, read_bama
from dial2msa.morphology.analysis.cuts import STEM_TAGS, TAG_NUMBERS, Affix, Segment
from dial2msa.morphology.analysis.sources import (
    GENDERS,
    NUMBERS,
    ORIGINS,
    Details,
    Source,
    plain_details,
)
from dial2msa.morphology.readings import plain_grammar
from dial2msa.morphology.rows import DATA, Row, read_rows
from dial2msa.morphology.tables import fit_table, number
from dial2msa.text.normalize import normalize

ALGIERS_RULES = DATA / "morphology" / "analysis" / "bama_rules.tsv"

_COST = 1.0
_ACTIONS = ("keep", "delete", "respell", "add")
_RULE_COLUMNS = ("action", "table", "match")
# The first pattern that a BAMA tag starts with gives its tag here. A person prefix has none.
_TAGS = {
    r"IV\d": "",
    "[PIC]VSUFF|.*PRON": "PRON",
    "NSUFF.*INDEF": "CASE",
    "NSUFF": "NSUFF",
    "[PIC]V|VERB": "V",
    "FUT": "FUT_PART",
    "NEG_SUFF": "NEG_PART",
    **{tag: tag for tag in ("CONJ", "PREP", "DET", "ADJ", "ADV", "NUM")},
    "N(?!EG)": "NOUN",
    "": "PART",
}
_FORMS = {"PV": "perfect", "IV": "imperfect", "CV": "command"}
_SUBJECT = re.compile(r"(?:^IV|SUBJ:)([123]?)([MF]?)([SDP])")
_NOMINAL = re.compile(r"NSUFF_()(M|F)[A-Z]+_([SDP])")


def _tag(bama_tag: str) -> str:
    return next(tag for pattern, tag in _TAGS.items() if re.match(pattern, bama_tag))


def _affix(pieces: Sequence[Piece]) -> Affix:
    segments = (Segment(letters, _tag(tag)) for letters, tag in pieces if letters)
    return tuple(segment for segment in segments if segment.tag)


def _matching(entry: BamaEntry, rule: Row) -> list[int]:
    patterns = rule.variants("match")
    tags = enumerate(tag for _, tag in entry.pieces)
    return [at for at, tag in tags if any(fnmatchcase(tag, pattern) for pattern in patterns)]


def _hits(entry: BamaEntry, rules: Sequence[Row], action: str) -> set[int]:
    """The pieces that have such a rule's tag, and its letters if it gives any."""
    return {
        at
        for rule in rules
        if rule.text("action") == action
        for at in _matching(entry, rule)
        if normalize(rule.text("form")) in ("", entry.pieces[at][0])
    }


def _additions(entry: BamaEntry, rule: Row) -> list[BamaEntry]:
    letters, pieces = normalize(rule.text("form")), entry.pieces
    if rule.text("action") == "respell":
        changed = [
            (*pieces[:at], (letters, pieces[at][1]), *pieces[at + 1 :])
            for at in _matching(entry, rule)
        ]
        return [entry._replace(pieces=each) for each in changed]
    at = len(pieces)
    if rule.text("table") == "prefix":  # After a conjunction, and before the person.
        at = sum(tag == "CONJ" for _, tag in pieces)
    added = (*pieces[:at], (letters, rule.text("match")), *pieces[at:])
    return [entry._replace(pieces=added, hosts=rule.text("hosts"))]


def adapt(entries: Sequence[BamaEntry], rules: Sequence[Row]) -> list[BamaEntry]:
    """Delete each affix that holds a deleted piece, then add the dialect's."""
    kept = [each for each in entries if _hits(each, rules, "delete") <= _hits(each, rules, "keep")]
    for rule in rules:
        if rule.text("action") in ("respell", "add"):
            kept += [new for entry in kept for new in _additions(entry, rule)]
    return list(dict.fromkeys(kept))


def _read_rules(path: AnyPath) -> dict[str, list[Row]]:
    rules: dict[str, list[Row]] = {"prefix": [], "suffix": []}
    for row in read_rows(path, _RULE_COLUMNS):
        row.cells.update({name: row.text(name).lower() for name in ("action", "table")})
        row.cells["match"] = row.text("match").upper()
        if row.name("action", _ACTIONS) in ("respell", "add") and not row.text("form"):
            raise row.error("has no form; give the letters of the new affix")
        rules[row.name("table", rules)].append(row)
    return rules


def _fits(pairs: set[tuple[str, ...]], one: tuple, other: tuple) -> bool:
    """Each is a category, and what it asks of the stem's category; a stem's is None."""
    stem, affix = (one, other) if one[1] is None else (other, one)
    is_host = stem[1] is not None or stem[0].startswith(tuple(affix[1].split() or [""]))
    return (one[0], other[0]) in pairs and is_host


class BamaSource(Source):
    def __init__(self, folder: AnyPath, rules: AnyPath = ALGIERS_RULES) -> None:
        (prefixes, self.stems, suffixes), tables = read_bama(folder)
        changes = _read_rules(rules)
        self.prefixes = adapt(prefixes, changes["prefix"])
        self.suffixes = adapt(suffixes, changes["suffix"])
        parts = self.prefixes, self.stems, self.suffixes
        kinds = [
            number((each.category, None if part is self.stems else each.hosts) for each in part)
            for part in parts
        ]
        ab, bc, ac = (
            fit_table(kinds[row][1], kinds[column][1], partial(_fits, pairs))
            for pairs, (row, column) in zip(tables, TABLES.values(), strict=True)
        )
        front, middle, back = (
            ([entry.spelling() for entry in part], numbers)
            for part, (numbers, _) in zip(parts, kinds, strict=True)
        )
        self.grammar = plain_grammar(front, middle, back, (ab, bc, ac))
        self.fronts = [_affix(entry.pieces) for entry in self.prefixes]
        self.backs = [_affix(entry.pieces) for entry in self.suffixes]
        self.stem_ending, self.endings = number(_affix(entry.pieces[1:]) for entry in self.stems)
        tags = (_tag(entry.pieces[0][1]) if entry.pieces else "" for entry in self.stems)
        self.stem_tag = np.array([TAG_NUMBERS[tag if tag in STEM_TAGS else "PART"] for tag in tags])
        self.stem_origin = np.full(len(self.stems), ORIGINS.index("bama"))

    def weigh(self, words: Ragged, rows: np.ndarray) -> np.ndarray:
        return np.full(len(rows), _COST)

    def describe(self, rows: np.ndarray) -> Details:
        return plain_details([self._texts(*row) for row in rows[:, :3].tolist()])

    def _texts(self, prefix: int, stem: int, suffix: int) -> tuple[str, ...]:
        entry = self.stems[stem]
        tags = [tag for _, tag in (*self.prefixes[prefix].pieces, *self.suffixes[suffix].pieces)]
        matches = filter(None, (_SUBJECT.search(tag) or _NOMINAL.match(tag) for tag in tags))
        features = ["", "", ""]
        for match in matches:  # The suffix has the last word: ي is "he" until وا follows.
            features = [new or old for new, old in zip(match.groups(), features, strict=True)]
        person, gender, count = (feature.lower() for feature in features)
        form, lemma = _FORMS.get(entry.category[:2], ""), entry.lemma or entry.vowelled
        gender, count = GENDERS.get(gender, ""), NUMBERS.get(count, "")
        return "bama", lemma, form, person, gender, count, entry.gloss
