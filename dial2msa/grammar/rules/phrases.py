"""Noun phrases: a chain of nouns in idafa, then adjectives, in agreement and in one case."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules.agreement import agree, agrees, is_linked
from dial2msa.grammar.words import Word, Words

_OPEN_ENDED = t.NOUN | t.QUANTIFIER | t.NUMERAL


@subroutine
def _is_meant(word: Word, state: int) -> bool:
    """Whether a word's ending is its writer's choice, which no parse of ours should overrule."""
    case, is_copy = word.form & t.CASE, not word.hints & w.CHANGED and not word.reasons
    if word.kind & t.LONG_CASE:  # أبو زيد is a name.
        return word.form & (t.SINGULAR | t.STATE) == t.SINGULAR | t.CONSTRUCT
    is_short = word.form & t.STATE == t.INDEFINITE and case == t.NOMINATIVE | t.GENITIVE
    if is_short and state == t.CONSTRUCT:  # A short غال or رام starts no idafa.
        return True
    return is_copy and case in (t.ACCUSATIVE, t.NOMINATIVE)  # Dialects have no such endings.


@subroutine
def decline(word: Word, case: int, state: int) -> None:
    """Put a noun or an adjective in a case, if that is known, and a bare one in a state."""
    word.case = case
    if not _is_meant(word, state):
        if word.form & t.BARE and (case or state == t.CONSTRUCT):
            w.inflect(word, t.STATE, state, w.CASE)
        w.inflect(word, t.CASE, case, w.CASE)


@subroutine
def points_at_noun(words: Words, at: int) -> bool:
    after = words[at + 1]
    is_noun = w.is_plain(after, t.NOUN | t.ADJECTIVE | t.NUMERAL) and after.form & t.ARTICLE
    if words[at - 1].lemma == t.AFTER and not after.kind & t.TIME:  # بعد ذلك is "afterwards".
        is_noun = is_noun and agrees(words[at], after)
    return bool(words[at].kind & t.DEMONSTRATIVE and is_noun)


@subroutine
def _may_lose_ending(word: Word, after: Word) -> bool:
    """Whether a word with the ا of an accusative, or the ن of a dual or plural, starts an idafa."""
    if word.form & t.CASE == t.ACCUSATIVE:
        return word.hints & w.CHANGED != 0
    if not word.form & (t.DUAL | t.PLURAL) and not word.kind & t.ADJECTIVE:
        return True
    # Dialects keep the ن, but before most words a chance neighbour is likelier.
    is_owner = after.form & t.DEFINITE and after.kind & t.NOUN
    is_owner = is_owner and (
        word.hints & w.CHANGED or not word.form & t.DUAL or not word.kind & t.HUMAN
    )
    return bool(is_owner and word.kind & t.NOUN and not (word.kind | after.kind) & t.TIME)


@subroutine
def is_construct(words: Words, at: int) -> bool:
    """Whether the next word is this one's genitive."""
    word, after = words[at], words[at + 1]
    if not word.form & t.BARE or after.form & t.PROCLITICS or after.added >= 0:
        return False
    if not word.form & t.CONSTRUCT and not _may_lose_ending(word, after):
        return False
    if word.kind & t.ADJECTIVE:  # As in أفضل مطعم and سهل الاستخدام.
        is_annexed = after.form & t.ARTICLE or word.kind & (t.ELATIVE | t.ORDINAL)
        return bool(after.kind & t.NOUN and is_annexed and not after.kind & t.TIME)
    if after.kind & t.ADJECTIVE:
        return bool(word.kind & _OPEN_ENDED and (after.form & t.DEFINITE or not word.kind & t.NOUN))
    is_genitive = after.kind & (t.NOUN | t.NAME) or points_at_noun(words, at + 1)
    is_genitive = is_genitive or (after.kind & (t.QUANTIFIER | t.NUMERAL) and after.form & t.BARE)
    return bool(word.kind & _OPEN_ENDED and is_genitive)


@subroutine
def last_of_chain(words: Words, at: int) -> int:
    while is_construct(words, at) or points_at_noun(words, at):
        at += 1
    return at


@subroutine
def _is_determiner(words: Words, at: int) -> bool:
    is_all = (
        words[at].kind & (t.QUANTIFIER | t.TEEN) == t.QUANTIFIER and words[at + 1].form & t.PLURAL
    )
    is_counting = (words[at].kind & t.NUMERAL or is_all) and is_construct(words, at)
    return bool(is_counting or points_at_noun(words, at))


@subroutine
def head_of(words: Words, at: int) -> int:
    """The noun with which others agree, past any demonstrative, numeral or كل."""
    while _is_determiner(words, at):
        at += 1
    return at


@subroutine
def is_unfinished(words: Words, at: int) -> bool:
    """Whether a bare word may be in idafa with a next one that we cannot read."""
    word, after = words[at], words[at + 1]
    is_unread = after.hints & w.OPAQUE or w.is_plain(after, t.UNKNOWN) or after.lemma == t.MA
    is_unread = is_unread or (w.is_plain(after, t.NON | t.QUANTIFIER) and after.form & t.SUFFIXED)
    is_unread = is_unread or w.is_plain(after, t.DEMONSTRATIVE | t.RELATIVE)
    is_unread = is_unread or (after.hints & w.UNSURE and not after.form & t.PROCLITICS)
    is_unread = is_unread or word.hints & after.hints & w.MAY_BE_NAME
    # In يوم وصلت a clause is the genitive, and in خبير اقتصاد the adjective is a noun.
    kinds = t.VERB | t.NEGATOR if word.kind & t.TIME else t.NOUN if word.kind & t.ADJECTIVE else 0
    is_unread = is_unread or (w.is_plain(after, kinds) and not after.form & t.ARTICLE)
    return bool(word.form & t.BARE and is_unread)


@subroutine
def described(words: Words, first: int, last: int, word: Word) -> int:
    """The noun of a chain that a word describes: the nearest that agrees, or else that did."""
    linked = w.NOWHERE
    for at in range(last, first - 1, -1):
        if words[at].kind & (t.NOUN | t.NAME):
            if agrees(word, words[at]):
                return at
            if not linked and is_linked(word, words[at]):
                linked = at
    return linked


@subroutine
def _inflect_chain(words: Words, first: int, last: int, case: int) -> None:
    for at in range(first, last + 1):
        word = words[at]
        if word.kind & t.DEMONSTRATIVE:
            if at < last:
                agree(word, words[at + 1])
                decline(word, case, t.BARE)
            continue
        if at < last:
            decline(word, case, t.CONSTRUCT)
        elif not is_unfinished(words, at):
            decline(word, case, t.INDEFINITE)
        is_specified = word.kind & (t.TENS | t.TEEN) or (word.kind & t.ELATIVE and at > first)
        case = 0 if is_specified or word.kind & t.UNKNOWN else t.GENITIVE


@subroutine
def _case_of(noun: Word) -> int:
    case = noun.form & t.CASE
    return 0 if case & (case - 1) else case


@subroutine
def _is_modifier(words: Words, at: int, state: int) -> bool:
    """After و, an adjective goes with the one before only if it ends the phrase."""
    word, after = words[at], words[at + 1]
    if words[at - 1].kind & t.COORDINATOR:
        is_last = after.kind & (t.BOUNDARY | t.COORDINATOR | t.INTENSIFIER)
        if not is_last or (not agrees(word, words[at - 2]) and not word.was & words[at - 2].was):
            return False
    return bool(w.is_plain(word, t.ADJECTIVE) and word.form & state and word.added < 0)


@subroutine
def inflect_phrase(words: Words, first: int, case: int) -> int:
    """Inflect the phrase that starts here, and give the place after it. Case 0 is unknown."""
    last = last_of_chain(words, first)
    _inflect_chain(words, first, last, case)
    state, at = t.ARTICLE if w.is_definite(words[last]) else t.BARE, last + 1
    # In a chain, the case of the noun that an adjective describes is a guess.
    is_sure = case == t.GENITIVE or head_of(words, first) == last
    is_noun = first == last and (case or state == t.ARTICLE) and words[last].kind & t.ADJECTIVE
    while words[last].kind & (t.NOUN | t.NAME) or is_noun:
        is_negated = w.is_plain(words[at], t.NON) and state == t.BARE
        is_listed = words[at].lemma == t.AND and words[at - 1].kind & t.ADJECTIVE != 0
        place = at + (is_negated or is_listed)
        if not _is_modifier(words, place, state):
            break
        word = words[place]
        noun = words[last if is_noun else described(words, first, last, word)]
        if not noun.kind & t.BOUNDARY:
            word.head = word.head if is_negated else noun.place
            is_shared = noun.form & t.DUAL and (is_listed or words[place + 1].lemma == t.AND)
            if not is_shared or not word.form & (t.P3MS | t.P3FS):  # One may go with each of two.
                agree(word, noun)
            wanted = t.GENITIVE if is_negated else _case_of(noun) if is_sure else 0
            decline(word, wanted, t.CONSTRUCT if is_construct(words, place) else t.INDEFINITE)
        at = last_of_chain(words, place) + 1
    if words[at].lemma == t.TWO and words[at].form & t.ARTICLE and words[last].form & t.DUAL:
        agree(words[at], words[last])
        decline(words[at], _case_of(words[last]), t.ARTICLE)
        at += 1
    return at
