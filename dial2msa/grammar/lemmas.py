"""The shipped tables of MSA words, read into lemmas with their forms."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dial2msa.grammar import tags as t
from dial2msa.grammar.inflection import DIPTOTE, Form, decline, dual, is_foreign, plural, verb_forms
from dial2msa.io.build import DATA
from dial2msa.morphology.rows import Row, read_rows

_TAKES = {"bi": t.BI, "li": t.LI, "ka": t.KA, "article": t.ARTICLE, "suffix": t.SUFFIXED}
_GOVERNS = {"obj": t.TRANSITIVE, "obj2": t.TRANSITIVE | t.DITRANSITIVE}
_GOVERNS |= {"begin": t.BEGINS, "أنّ": t.REPORTS}
_GOVERNS_CHIEFLY = {"kana": t.KANA, "أن": t.MODAL}
_ADJECTIVE_KINDS = {"elative": t.ELATIVE, "ordinal": t.ORDINAL, "nisba": t.NISBA}
_NAME_PERSONS = {"m": t.P3MS, "f": t.P3FS}
# A cost is a negative log of frequency, on the scale that `_rank_cost` sets.
_RARE_FUNCTION_COST, _ADJECTIVE_COST, _VERB_COST = 1.5, 1.0, 1.4
_NAME_COST, _AMBIGUOUS_NAME_COST, _FEMININE_COST = 7.5, 10.0, 2.0


class Lemma(NamedTuple):
    word: str
    kind: int
    cost: float
    forms: list[Form]


def table(name: str) -> Iterator[Row]:
    return read_rows(DATA / f"{name}.tsv")


def names_in(row: Row, column: str) -> int:
    return t.bits_of(row.names(column, t.NAMES))


def _rank_cost(rank: int) -> float:
    """The tables are in order of frequency, which falls as Zipf's law says."""
    return math.log(rank + 20)


def _marked(forms: Iterable[Form], bits: int) -> list[Form]:
    return [(text, form | bits | t.GOVERNED) for text, form in forms]


def _function_words() -> Iterator[Lemma]:
    lemmas: dict[str, Lemma] = {}
    for row in table("grammar/function_words"):
        word, form = row.text("lemma") or row.text("word"), names_in(row, "form")
        takes = row.names("takes", [*_TAKES, "only_suffix"])
        form |= (
            t.SUFFIXED if "only_suffix" in takes else t.BARE | sum(map(_TAKES.__getitem__, takes))
        )
        form |= 0 if form & (t.CASE | t.MOOD) else t.CASE
        cost = _RARE_FUNCTION_COST * (len(word) > 2 and word not in t.NAMED_LEMMAS)
        lemma = lemmas.setdefault(word, Lemma(word, names_in(row, "kind"), cost, []))
        lemma.forms.append((row.text("word"), form))
    return iter(lemmas.values())


def _is_defective(word: str, plurals: list[str]) -> bool:
    """قاضي and محامي lose their ي, where the doubled one of كرسي and مصري stays."""
    if not word.endswith("ي") or len(word) < 4:
        return False
    is_simple = len(word) == 4 and word[1] == "ا"
    return is_simple or (word[0] == "م" and word[-3] == "ا" and len(word) == 5 and "ون" in plurals)


def _noun(word: str, gender: str, plurals: list[str], kind: int, cost: float) -> Lemma:
    is_m, is_f = "m" in gender, "f" in gender
    one, two = t.P3MS * is_m | t.P3FS * is_f, t.P3MD * is_m | t.P3FD * is_f
    many = t.P3MP * is_m | t.P3FP * is_f if kind & t.HUMAN else t.P3FS
    if kind & t.COLLECTIVE:
        one, many = one | t.P3MP, many | t.P3FS | t.P3MP
    is_defective, has_long_case = _is_defective(word, plurals), bool(kind & t.LONG_CASE)
    kind |= t.FOREIGN * is_foreign(word.rstrip(DIPTOTE))
    kind |= t.COLLECTIVE * (word in plurals)
    forms = []
    if word not in plurals:
        forms += _marked(decline(word, is_defective, has_long_case), one | t.SINGULAR)
    for listed in plurals:
        forms += _marked(plural(word, listed, is_defective), many | t.PLURAL)
    if plurals and word not in plurals:
        forms += _marked(dual(word, has_long_case), two | t.DUAL)
    return Lemma(word.rstrip(DIPTOTE), kind | t.NOUN | t.FEMININE * (not is_m), cost, forms)


def _nouns(classes: dict[tuple[str, str], int]) -> Iterator[Lemma]:
    for rank, row in enumerate(table("msa/nouns")):
        word, human, cost = row.text("lemma"), row.text("human"), _rank_cost(rank)
        kind = classes.get((word.rstrip(DIPTOTE), "noun"), 0) | t.HUMAN * bool(human)
        plurals = list(filter(None, row.variants("plural")))
        yield _noun(word, row.name("gender", ("m", "f", "mf")), plurals, kind, cost)
        if human == "h+":
            yield _noun(word.rstrip(DIPTOTE) + "ة", "f", ["ات"], kind, cost + _FEMININE_COST)


def _adjectives(classes: dict[tuple[str, str], int]) -> Iterator[Lemma]:
    for rank, row in enumerate(table("msa/adjectives")):
        word, is_defective = row.text("lemma"), row.text("kind") == "defective"
        bare, kind = word.rstrip(DIPTOTE), _ADJECTIVE_KINDS.get(row.text("kind"), 0)
        regular = bare[:-1] + {"ى": "ا", "ء": "ئ" if bare[-2] == "ي" else "ء"}.get(
            bare[-1], bare[-1]
        )
        feminines = [each or regular + "ة" for each in row.variants("feminine")]
        # An elative may stay as it is, whatever it describes.
        forms = _marked(decline(word, is_defective), t.THIRD if kind == t.ELATIVE else t.P3MS)
        for feminine in feminines:
            forms += _marked(decline(feminine), t.P3FS)
        for listed in filter(None, row.variants("plural")):
            forms += _marked(plural(word, listed, is_defective), t.P3MP)
        if is_defective:  # Dialects say غاليين, which is right in no case.
            forms += _marked(
                ((bare + end, t.INDEFINITE | t.ARTICLE) for end in ("ين", "ون")), t.P3MP
            )
        forms += _marked(plural(feminines[-1], "ات"), t.P3FP)
        forms += _marked(dual(word), t.P3MD) + _marked(dual(feminines[-1]), t.P3FD)
        kind |= classes.get((bare, "adjective"), 0)
        yield Lemma(bare, kind | t.ADJECTIVE, _rank_cost(rank) + _ADJECTIVE_COST, forms)


def _verbs(classes: dict[tuple[str, str], int]) -> Iterator[Lemma]:
    for rank, row in enumerate(table("msa/verbs")):
        stems = [row.text(name) for name in ("perfect", "imperfect", "perfect_short", "command")]
        kind = t.VERB | classes.get((stems[0], "verb"), 0)
        governs = row.text("governs").split()  # The commonest use comes first.
        for name in governs:
            kind |= _GOVERNS.get(name, 0)
        kind |= _GOVERNS_CHIEFLY.get(governs[0], 0)
        kind |= t.INTRANSITIVE * (governs[0] not in ("obj", "obj2"))
        kept = ~t.SUFFIXED if kind & t.KANA else -1
        forms = [(text, form & kept) for text, form in verb_forms(*stems) if form & kept & t.STATE]
        if "passive" in governs:  # Listed where its letters differ from the active's.
            forms = [each for each in forms if each[1] & t.THIRD and each[1] & t.INDEFINITE]
        if len(stems[3]) == 1:  # Nobody writes ش or ع, and with clitics they fit any short word.
            forms = [each for each in forms if not each[1] & t.COMMAND]
        yield Lemma(stems[0], kind, _rank_cost(rank) + _VERB_COST, forms)


def _names() -> Iterator[Lemma]:
    for path in sorted((DATA / "names").glob("*.tsv")):
        for row in read_rows(path):
            person, name = _NAME_PERSONS.get(row.text("kind"), 0), row.text("name")
            kind = t.NAME | (t.HUMAN if person else t.PLACE * (path.stem == "places"))
            cost = _AMBIGUOUS_NAME_COST if row.text("ambiguous") else _NAME_COST
            if name and " " not in name:
                stem = name.removeprefix("ال") or name
                form = (person or t.P3MS | t.P3FS) | (t.INDEFINITE if stem == name else t.ARTICLE)
                yield Lemma(name, kind, cost, _marked([(stem, form)], t.CASE))


def read_lemmas() -> list[Lemma]:
    """Those that rules name come first."""
    classes: dict[tuple[str, str], int] = defaultdict(int)
    for row in table("grammar/classes"):
        classes[row.text("lemma"), row.text("pos")] |= names_in(row, "kind")
    lemmas = [
        *_function_words(),
        *_adjectives(classes),
        *_nouns(classes),
        *_verbs(classes),
        *_names(),
    ]
    firsts = {lemma.word: lemma for lemma in reversed(lemmas)}
    named = [firsts[word] for word in t.NAMED_LEMMAS]
    taken = set(map(id, named))
    return named + [lemma for lemma in lemmas if id(lemma) not in taken]
