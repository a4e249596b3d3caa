"""The MSA and the tags of clitics, and of the particles that only their neighbour explains."""

from functools import cache
from typing import NamedTuple

from dial2msa.lexicon.forms import dialect_affixes
from dial2msa.morphology.rows import grammar_rows
from dial2msa.text.normalize import normalize
from dial2msa.treebank.conllu import Tree, Word


class Sense(NamedTuple):
    """Each part may be empty."""

    msa: str = ""
    tag: str = ""
    relation: str = ""  # Of an enclitic that MSA does not write, to its host.
    takes_subject: bool = False  # As an enclitic, like بد in بدي.


_PROCLITICS = {"و": Sense("", "CCONJ"), "ع": Sense("على", "ADP"), "ه": Sense("هذا", "PRON")}
_PROCLITICS |= dict.fromkeys("بل", Sense("", "ADP"))
_ENCLITICS = {"ش": Sense("", "PART", "advmod"), "ل": Sense("", "ADP")}
_TAG_OF_MARK = {"negation": "PART", "future_particle": "AUX", "progressive": "AUX"}
_DEMONSTRATIVES = frozenset(map(normalize, ("هذا", "هذه", "هؤلاء", "ذلك", "تلك", "أولئك")))


def proclitic(token: str) -> Sense | None:
    return _PROCLITICS.get(token)


def enclitic(token: str) -> Sense | None:
    """A pronoun, the negative ش, or the ل of a dative."""
    suffixes = dialect_affixes()[1].get(token, ())
    pronouns = [suffix for suffix in suffixes if suffix.tags == "PRON" and suffix.attached[0]]
    if token in _ENCLITICS or not pronouns:
        return _ENCLITICS.get(token)
    return Sense(min(pronouns, key=lambda suffix: suffix.cost).attached[0], "PRON")


@cache
def _particles(before_verb: bool) -> dict[str, Sense]:
    """Those that need a verb after them, or else the personal pronouns."""
    senses = {"ه": Sense("سوف", "AUX")} if before_verb else {}
    for row in grammar_rows("particles"):
        for mark in row.text("marks").split():
            tag = _TAG_OF_MARK.get(mark) if before_verb else "PRON" * mark.startswith("pronoun")
            for form in row.variants("form") if tag else ():
                senses.setdefault(normalize(form), Sense(row.text("msa"), tag or ""))
    return senses


def personal_pronoun(token: str) -> Sense | None:
    return _particles(before_verb=False).get(token)


def in_context(words: Tree) -> Tree:
    """ما, رح and عم before a verb are particles, and هذا before an article is a determiner."""
    settled: Tree = []
    for word, after in zip(words, [*words[1:], Word("")], strict=True):
        sense = _particles(before_verb=True).get(normalize(word.form))
        is_enclitic = bool(settled) and settled[-1].is_joined and not word.is_joined
        if sense and after.tag == "VERB" and not is_enclitic:
            word = word._replace(msa=sense.msa, tag=sense.tag)
        elif normalize(word.msa or word.form) in _DEMONSTRATIVES:
            word = word._replace(tag="DET" if after.form.startswith("ال") else "PRON")
        settled.append(word)
    return settled
