"""A tag is two sets of bits: the `kind` of a lemma, and the `form` that a word of it is in.

A form has several axes. Several bits on one axis mean "any of these": تكتب is P2MS | P3FS.
The tables name a bit by its constant, in lower case.
"""

from collections.abc import Iterable

from dial2msa.morphology.paradigms import MSA_PERSONS


def bits(first: int, count: int) -> list[int]:
    return [1 << place for place in range(first, first + count)]


# A noun's person is what it asks of the words that agree with it, so that of كتب is P3FS.
P1S, P1P, P2MS, P2FS, P2P, P3MS, P3FS, P3MP, P3FP, P3MD, P3FD = bits(0, 11)
SINGULAR, DUAL, PLURAL = bits(11, 3)
NOMINATIVE, ACCUSATIVE, GENITIVE = bits(14, 3)
PERFECT, INDICATIVE, SUBJUNCTIVE, JUSSIVE, COMMAND = bits(17, 5)
INDEFINITE, CONSTRUCT, ARTICLE, SUFFIXED = bits(22, 4)
WA, FA, BI, LI, KA, SA = bits(26, 6)
SUFFIX_SHIFT = 32  # The person of a pronoun suffix lies this much higher.

PERSON = sum(bits(0, 11))
THIRD = P3MS | P3FS | P3MP | P3FP | P3MD | P3FD
FIRST, SECOND = P1S | P1P, P2MS | P2FS | P2P
NUMBER = SINGULAR | DUAL | PLURAL
CASE = NOMINATIVE | ACCUSATIVE | GENITIVE
IMPERFECT = INDICATIVE | SUBJUNCTIVE | JUSSIVE
MOOD = PERFECT | IMPERFECT | COMMAND
BARE, DEFINITE = INDEFINITE | CONSTRUCT, ARTICLE | SUFFIXED
STATE = BARE | DEFINITE
JOINED, GOVERNED = WA | FA, BI | LI | KA
PROCLITICS = JOINED | GOVERNED | SA
SUFFIX = PERSON << SUFFIX_SHIFT

# Open classes, and what the lexicon says of them.
NOUN, ADJECTIVE, VERB, NAME = bits(0, 4)
HUMAN, FEMININE, COLLECTIVE, TIME, PLACE, LONG_CASE, ELATIVE, ORDINAL = bits(4, 8)
TRANSITIVE, DITRANSITIVE, INTRANSITIVE, KANA, BEGINS, MODAL, REPORTS, IMPERSONAL = bits(12, 8)
# Function words.
PRONOUN, DEMONSTRATIVE, RELATIVE, QUANTIFIER, NUMERAL, UNITS, TEEN, TENS = bits(20, 8)
PREPOSITION, HAVING, ADVERB, EXISTENTIAL, INTENSIFIER, QUESTION, FRONTED = bits(28, 7)
INNA, SUBJUNCTIVE_PARTICLE, JUSSIVE_PARTICLE, VERB_PARTICLE, NEGATOR, NON = bits(35, 6)
COORDINATOR, CONJUNCTION, EXCEPT, VOCATIVE, INTERJECTION = bits(41, 5)
# Not in the lexicon, or too ambiguous to build on; the place of punctuation.
UNKNOWN, BOUNDARY = bits(46, 2)
# Verbs such as أعجب, whose subject is a thing, and such as درى, which take a question.
AFFECTS, ASKS = bits(48, 2)
# A verb whose object may be the next one's subject; an adjective that جدا does not follow.
WANTS, UNGRADED = bits(50, 2)
# A noun such as بيتزا, which takes a suffix badly; one such as هاتف, which we talk "on".
FOREIGN, MEDIUM = bits(52, 2)
# A verb such as عرف, after which a question is always its object; an adjective such as مصري.
KNOWS, NISBA = bits(54, 2)
# A verb such as نصح, whose أن takes a subjunctive; one such as فهم, which nobody forbids.
URGES, STATIVE = bits(56, 2)
NOMINAL = NOUN | ADJECTIVE | NAME | DEMONSTRATIVE | QUANTIFIER | NUMERAL

PERSONS = dict(zip(MSA_PERSONS, bits(0, 11), strict=True))
NAMES = PERSONS | {
    name.lower(): each for name, each in vars().items() if name.isupper() and type(each) is int
}

# The lemmas that rules name. They are the first of the lexicon, in this order.
_NAMED = "ب ل في من عن على إلى مع بعد و لكن أن لأن لكي لا ما ماذا هل ليس جدا كثير خاص عشرة"
_NAMED += " ثم كم أي اثنين قليل قليلا لن ليت زال"
NAMED_LEMMAS = _NAMED.split()
BY, FOR, IN, FROM, ABOUT, ON, TO, WITH, AFTER, AND, BUT, THAT, BECAUSE, SO_THAT = range(14)
NOT, MA, WHAT, WHETHER, NOT_BE, VERY, MUCH, OWN, TEN = range(14, 23)
THEN, HOW_MANY, WHICH, TWO, FEW, A_LITTLE, WILL_NOT, IF_ONLY, CEASE = range(23, len(NAMED_LEMMAS))


def bits_of(names: Iterable[str]) -> int:
    return sum({NAMES[name] for name in names})
