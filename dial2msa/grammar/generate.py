"""Writing a word in the form that the rules want."""

from functools import cache, lru_cache, partial
from itertools import pairwise

from dial2msa.arrays.hashing import MISSING
from dial2msa.grammar import tags as t
from dial2msa.grammar.inflection import Form
from dial2msa.grammar.lemmas import names_in, table
from dial2msa.grammar.lexicon import PROCLITIC_LETTERS, msa_lexicon
from dial2msa.text.normalize import fold

_REMEMBERED = 1 << 16
_ARTICLE = "ال"


@lru_cache(_REMEMBERED)
def _paradigm(lemma: int) -> list[Form]:
    lexicon = msa_lexicon()
    texts = lexicon.paradigms.row(lemma).tobytes().decode("utf-16-le").split(" ")
    return list(zip(texts, lexicon.forms.row(lemma).tolist(), strict=True))


@cache
def _suffixes() -> list[tuple[str, int, str]]:
    rows = table("grammar/suffixes")
    return [(row.text("suffix"), names_in(row, "persons"), row.text("host")) for row in rows]


@cache
def _joined() -> dict[tuple[str, str], str]:
    rows = table("grammar/joined")
    return {(row.text("stem"), row.text("suffix")): row.text("written") for row in rows}


def _with_suffix(stem: str, form: int, kind: int) -> str:
    persons, host = form >> t.SUFFIX_SHIFT, "verb" if form & t.MOOD else "noun"
    suffix = next(text for text, each, of in _suffixes() if each & persons and of in ("", host))
    if suffix == "ي" and kind & t.NOUN:  # It swallows a case vowel, and so fixes a hamza's seat.
        if stem[-2:] in ("اء", "اؤ"):
            stem = stem[:-1] + "ئ"
        elif kind & t.LONG_CASE and form & t.SINGULAR:
            stem = stem.rstrip("واي")
        elif stem[-1] == "ي" or (stem[-1] == "و" and form & t.PLURAL):
            stem = stem[:-1]
    return _joined().get((stem, suffix), stem + suffix)


def _proclitics(form: int) -> str:
    return "".join(letter for bit, letter in PROCLITIC_LETTERS.items() if form & bit)


def _with_proclitics(word: str, form: int) -> str:
    if form & t.LI and word.startswith(_ARTICLE) and form & t.ARTICLE:
        word = word[2:] if word[2:3] == "ل" else word[1:]
    return _proclitics(form) + word


def _without_proclitics(word: str, form: int) -> str:
    word = word[len(_proclitics(form)) :]
    return "ا" + word if form & t.LI and form & t.ARTICLE else word


def spellings(lemma: int, form: int) -> list[str]:
    """Each way of writing a lemma that fits a form, with its clitics; the usual one first."""
    kind = int(msa_lexicon().kinds[lemma])
    agreement = t.NUMBER if kind & t.NOUN else 0 if kind & t.INNA else t.PERSON
    axes = (agreement, t.CASE | t.MOOD, t.STATE)
    one, two, three = (form & axis for axis in axes)
    stems = [
        text
        for text, each in _paradigm(lemma)
        if each & three and (each & two or not two) and (each & one or not one)
    ]
    if form & t.SUFFIX:
        stems = [_with_suffix(stem, form, kind) for stem in stems]
    return [_with_proclitics(_ARTICLE * (form & t.ARTICLE > 0) + stem, form) for stem in stems]


def _likeness(word: str, other: str) -> int:
    return len(set(pairwise(word)) & set(pairwise(other)))


@lru_cache(_REMEMBERED)
def rewrite(word: str, first_lemma: int, first_form: int, lemma: int, form: int) -> str:
    """A word that was read as one lemma and form, as another. It stays if that has no spelling."""
    if lemma == MISSING or (lemma == first_lemma and not form & ~first_form & ~t.PROCLITICS):
        if not (form ^ first_form) & t.PROCLITICS:
            return word
        if lemma == MISSING or not form & t.ARTICLE:
            return _with_proclitics(_without_proclitics(word, first_form), form)
    found = spellings(lemma, form)
    is_same = lemma == first_lemma and (form & first_form & t.NUMBER or not form & t.NUMBER)
    if not found or (is_same and fold(word) in map(fold, found)):
        return word
    # Of several plurals, keep to the one that was there.
    return (
        max(found, key=partial(_likeness, word))
        if form & t.PLURAL and first_form & t.PLURAL
        else found[0]
    )
