"""ديال, بتاع, حق and their like become a suffix or an idafa, or else الخاص بـ."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules.phrases import last_of_chain
from dial2msa.grammar.words import Word, Words

_OWNERS = t.NOUN | t.NAME | t.DEMONSTRATIVE | t.UNKNOWN | t.QUANTIFIER | t.NUMERAL | t.ADJECTIVE


@subroutine
def noun_before(words: Words, at: int) -> int:
    """The noun that the adjectives before this place describe."""
    at -= 1
    while w.is_plain(words[at], t.ADJECTIVE) and words[at].form & t.ARTICLE:
        at -= 1
    return at if words[at].kind & (t.NOUN | t.NUMERAL) else w.NOWHERE


@subroutine
def _is_possessive(particle: Word, noun: Word, after: Word) -> bool:
    if particle.hints & w.FROZEN:
        return False
    if not particle.hints & w.ALONE:  # A phrase has translated it along with its neighbours.
        return particle.lemma == t.FOR and particle.was != 0
    if not particle.hints & w.HOMOGRAPH:
        return True
    # In أعطيت العامل حقه and الرجل مالك البيت it is a noun.
    is_owned = particle.hints & w.CHANGED or not noun.kind & t.HUMAN
    is_owner = not particle.was or not (w.is_plain(after, t.NOUN) and after.form & t.ARTICLE)
    is_known = noun.form & t.ARTICLE or noun.kind & t.NUMERAL
    return bool(is_known and is_owned and (is_owner or particle.hints & w.CHANGED))


@subroutine
def _own(noun: Word) -> int:
    """The form of الخاص that describes a noun."""
    return t.ARTICLE | noun.form & t.PERSON | t.CASE


@subroutine
def _give_to_pronoun(words: Words, at: int, place: int, is_pointed: bool) -> None:
    particle, noun, after = words[at], words[place], words[at + 1]
    owner = t.SUFFIXED | particle.was << t.SUFFIX_SHIFT
    is_predicate = is_pointed and after.kind & (t.BOUNDARY | t.NEGATOR | t.COORDINATOR)
    if w.suffix_of(noun) & particle.was:
        w.drop(words, at, w.POSSESSION)
    elif not noun.form & t.ARTICLE or is_predicate:
        if place or not particle.hints & w.CHANGED:
            w.replace(particle, t.FOR, t.PREPOSITION, owner | t.CASE, w.POSSESSION)
    elif w.is_free(noun) and not is_pointed and not noun.kind & t.FOREIGN:
        w.inflect(noun, t.STATE | t.SUFFIX, owner, w.POSSESSION)
        w.drop(words, at, w.POSSESSION)
    else:
        w.replace(particle, t.BY, t.PREPOSITION, owner | t.CASE, w.POSSESSION)
        w.add_before(particle, t.OWN, _own(noun), w.POSSESSION)


@subroutine
def _give_to_noun(words: Words, at: int, place: int, is_pointed: bool) -> None:
    noun, owner = words[place], words[at + 1]
    if not place or not w.is_plain(owner, _OWNERS):
        return
    if place == at - 1 and not is_pointed and (noun.form & t.BARE or w.is_free(noun)):
        is_measure = noun.kind & t.NOUN and noun.form & t.BARE and words[at].lemma == t.FROM
        if noun.form & t.SUFFIXED or is_measure:
            return
        w.inflect(noun, t.STATE, t.CONSTRUCT, w.POSSESSION)
        if noun.kind & t.NUMERAL and owner.form & t.ARTICLE:
            w.inflect(owner, t.STATE, t.INDEFINITE, w.POSSESSION)
        w.drop(words, at, w.POSSESSION)
    elif (
        is_pointed
        and words[place - 2].kind & t.BOUNDARY
        and words[last_of_chain(words, at + 1) + 1].kind & t.BOUNDARY
    ):
        w.prefix(owner, t.LI, w.POSSESSION)  # هاي السيارة مال أبوي is a whole sentence.
        w.drop(words, at, w.POSSESSION)
    elif w.is_definite(noun):
        w.replace(words[at], t.OWN, t.ADJECTIVE, _own(noun), w.POSSESSION)
        words[at].was = t.THIRD
        w.prefix(owner, t.BI, w.POSSESSION)


@subroutine
def possess(words: Words, at: int) -> None:
    """`at` is the first word of whatever the decoder made of a possessive particle."""
    particle, end = words[at], at + 1
    is_owned = w.is_plain(words[end], t.NOUN | t.NAME) and not words[end].kind & t.TIME
    is_owned = is_owned and (particle.hints & w.POSSESSIVE or not particle.hints & w.ALONE)
    is_owned = is_owned and not particle.was & ~t.THIRD and not words[at - 2].kind & t.DEMONSTRATIVE
    if (
        particle.lemma == t.OWN
        and particle.hints & w.CHANGED
        and particle.form & t.ARTICLE
        and is_owned
    ):
        particle.hints &= ~w.POSSESSIVE  # A phrase has left الخاص without its ب.
        _give_to_noun(words, at, noun_before(words, at), False)
        return
    if not particle.hints & w.POSSESSIVE:
        return
    while words[end].piece == particle.piece and words[end].hints & w.POSSESSIVE:
        words[end].hints &= ~w.POSSESSIVE
        end += 1
    particle.hints &= ~w.POSSESSIVE
    is_pointed = w.is_plain(words[at - 1], t.DEMONSTRATIVE)
    place = noun_before(words, at - is_pointed)
    is_pointed |= place > 0 and words[place - 1].kind & t.DEMONSTRATIVE != 0
    if not _is_possessive(particle, words[place], words[end]):
        particle.was = particle.form & t.PERSON
        return
    owner = words[end]  # بتاعه is also بتاعة, before an owner.
    is_owner = w.is_plain(owner, t.NOUN | t.NAME) and (w.is_definite(owner) or owner.kind & t.HUMAN)
    if (
        particle.was == t.P3MS
        and is_owner
        and words[place].was & t.P3FS
        and not owner.kind & t.TIME
    ):
        particle.was = 0
    if place and (particle.was or w.is_plain(words[end], _OWNERS)):
        for _ in range(at + 1, end):
            w.drop(words, at + 1, w.POSSESSION)
    if particle.was:
        _give_to_pronoun(words, at, place, is_pointed)
    else:
        _give_to_noun(words, at, place, is_pointed)
