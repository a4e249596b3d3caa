"""The order of a phrase: جدا after its adjective, and a demonstrative before its noun."""

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules.phrases import is_construct, points_at_noun
from dial2msa.grammar.rules.possessives import noun_before
from dial2msa.grammar.words import Word, Words

_ASIDES = t.PREPOSITION | t.ADVERB


@subroutine
def _is_gradable(word: Word) -> bool:
    return word.kind & (t.ADJECTIVE | t.ELATIVE | t.ORDINAL | t.UNGRADED) == t.ADJECTIVE


@subroutine
def _means_very(word: Word, before: Word, after: Word) -> bool:
    """Whether a word from كتير or its like is "very", if an adjective follows."""
    if word.lemma == t.MUCH:  # After a bare plural it is "many".
        return not before.kind & t.NOUN or w.is_definite(before) or not before.form & t.PLURAL
    is_predicate = before.kind & t.KANA or (w.is_definite(before) and not before.kind & t.VERB)
    is_misread = word.hints & w.ALONE and (word.hints & w.CHANGED or word.kind & t.TIME)
    is_misread = is_misread and not after.kind & t.NISBA and not word.kind & t.ADJECTIVE
    return bool(word.kind & t.INTENSIFIER or (is_predicate and is_misread))


@subroutine
def _make_very(word: Word) -> None:
    w.replace(word, t.VERY, t.ADVERB | t.INTENSIFIER, t.INDEFINITE | t.CASE, w.ORDER)
    word.hints &= ~w.INTENSIFYING


@subroutine
def _grade_previous(words: Words, at: int, place: int) -> None:
    """After an adjective, "much" is "very", unless it counts the noun before that."""
    word, noun = words[at], words[place - 1]
    is_much = word.lemma == t.MUCH or word.kind & t.INTENSIFIER
    is_counted = noun.kind & t.NOUN and not w.is_definite(noun) and not word.hints & w.CHANGED
    is_last = words[place].form & t.BARE and words[at + 1].lemma != t.FROM
    if is_much and is_last and not is_counted:
        if word.lemma != t.VERY:
            _make_very(word)
        if place + 1 < at:
            w.move(words, at, place + 1)


@subroutine
def _is_countable(word: Word) -> bool:
    is_noun = word.kind & (t.NOUN | t.UNKNOWN) == t.NOUN and word.form & t.INDEFINITE
    is_sure = (
        word.hints & w.CHANGED
        or word.form & t.PLURAL
        or not word.hints & (w.UNSURE | w.MAY_BE_NAME)
    )
    return bool(is_noun and is_sure)


@subroutine
def _place_many(words: Words, at: int, lemma: int) -> None:
    """Beside an indefinite noun, كتير is an adjective: أحلام كثيرة."""
    word, before, after = words[at], words[at - 1], words[at + 1]
    is_ahead = _is_countable(after) and not after.form & t.PROCLITICS
    is_ahead = is_ahead and not is_construct(words, at + 1) and not _is_countable(before)
    is_behind = _is_countable(before) and not w.is_joined(words, at) and after.lemma != t.FROM
    # In أحب فعل ذلك كثيرا, and after a noun with a preposition, it may go with the verb.
    is_behind = is_behind and (before.form & t.PLURAL or not words[at - 2].kind & t.NOMINAL)
    if is_ahead or (is_behind and (before.form & t.PLURAL or not before.form & t.GOVERNED)):
        noun = after if is_ahead else before
        persons = noun.form & t.PERSON
        form = t.INDEFINITE | t.NOMINATIVE | t.GENITIVE | persons & -persons
        w.replace(word, lemma, t.ADJECTIVE | t.UNGRADED, form, w.AGREEMENT)
        word.hints, word.was = word.hints & ~w.INTENSIFYING, t.THIRD
        if is_ahead:
            w.move(words, at, at + 1)


@subroutine
def place_intensifier(words: Words, at: int) -> None:
    word, before = words[at], words[at - 1]
    is_bound = word.form & (t.GOVERNED | t.ARTICLE) and not word.hints & w.CHANGED
    if not w.is_free(word) or is_bound or before.kind & t.INTENSIFIER:
        return
    has_from = words[at + 1].lemma == t.FROM and words[at + 1].piece == word.piece
    after = words[at + 1 + has_from]
    is_ahead = w.is_plain(after, t.ADJECTIVE) and _is_gradable(after) and after.form & t.BARE
    is_today = w.is_plain(before, t.TIME) and before.form & t.ARTICLE
    is_today = is_today or (w.is_plain(before, _ASIDES) and before.form & t.SUFFIXED)
    is_today = is_today and (
        after.kind & t.BOUNDARY or w.is_joined(words, at + 1) or after.kind & t.COORDINATOR
    )
    if _is_gradable(before) or (is_today and _is_gradable(words[at - 2])):
        _grade_previous(words, at, at - 2 if is_today else at - 1)
    elif is_ahead and _means_very(word, before, after):
        if has_from:
            w.drop(words, at + 1, w.ORDER)
        _make_very(word)
        w.move(words, at, at + 1)
    elif word.hints & w.PLENTY and word.hints & w.CHANGED and word.kind & t.INTENSIFIER:
        _place_many(words, at, t.MUCH)


@subroutine
def place_a_little(words: Words, at: int) -> None:
    """شوية goes before a noun or an adjective, and its MSA after them."""
    word, before, after = words[at], words[at - 1], words[at + 1]
    if not word.hints & w.CHANGED or not w.is_free(word) or before.kind & t.ADJECTIVE:
        return
    if w.is_plain(after, t.NOUN) and not _is_countable(before):
        _place_many(words, at, t.FEW)
    elif w.is_plain(after, t.ADJECTIVE) and _is_gradable(after) and after.form & t.BARE:
        w.move(words, at, at + 1)


@subroutine
def place_yet(words: Words, at: int) -> None:
    """لسه ما وصل is لم يصل بعد, and زال says "still" only with its ما."""
    word, start = words[at], at - 1
    while not words[start].kind & (t.BOUNDARY | t.NEGATOR | t.JUSSIVE_PARTICLE):
        start -= 1
    is_still = words[start].kind & t.BOUNDARY and words[at + 1].kind & (t.NOMINAL | t.PREPOSITION)
    if word.lemma == t.AFTER and is_still and word.hints & w.CHANGED:  # It would say "after".
        kind, form = t.VERB | t.INTRANSITIVE | t.KANA, t.PERFECT | t.P3MS | t.INDEFINITE
        w.replace(word, t.CEASE, kind, form, w.GOVERNMENT)
        word.was = t.PERSON
    is_bare = not (word.kind | words[at - 1].kind) & t.NEGATOR and word.piece != words[at - 1].piece
    if word.kind & t.KANA and is_bare and word.hints & w.ALONE and w.is_free(word):
        w.add_before(word, t.MA, t.INDEFINITE, w.GOVERNMENT)
    is_late = words[at + 1].kind & t.JUSSIVE_PARTICLE or words[at + 1].lemma == t.MA
    if word.lemma == t.CEASE and is_late and w.next_verb(words, at + 1) and w.is_free(word):
        w.replace(word, t.AFTER, t.ADVERB, t.INDEFINITE | t.CASE, w.ORDER)  # ما زال لم يأت
        word.added = MISSING
        if words[at - 1].lemma in (t.MA, t.NOT):
            w.pass_proclitics(words[at - 1], word, t.JOINED, w.ORDER)
            w.drop(words, at - 1, w.ORDER)
            at -= 1
    word, end = words[at], at + 2
    is_yet = word.lemma == t.AFTER and not word.form & t.SUFFIXED and w.is_free(word)
    if is_yet and is_late and words[end].kind & t.VERB:
        if w.is_plain(words[end + 1], t.NOUN) and words[end + 1].form & t.DEFINITE:
            end += 1
        if word.reasons or words[end + 1].kind & (t.BOUNDARY | t.COORDINATOR | t.PREPOSITION):
            word.kind, word.hints = t.ADVERB, word.hints & ~w.STILL
            w.move(words, at, end)


@subroutine
def place_demonstrative(words: Words, at: int) -> None:
    word, place = words[at], noun_before(words, at)
    noun = words[place]
    if not noun.form & t.ARTICLE or word.form & t.PROCLITICS or not w.is_free(word):
        return
    if points_at_noun(words, at) and not words[at + 1].kind & t.ADJECTIVE:
        return
    if words[place - 1].kind & t.DEMONSTRATIVE or noun.hints & w.FROZEN:
        return
    if word.was & noun.was:
        w.pass_proclitics(noun, word, t.GOVERNED, w.ORDER)
        w.move(words, at, place)


@subroutine
def place_predicate(words: Words, at: int) -> None:
    """غال جدا هذا الفستان, as a whole clause, has its subject put first."""
    end = at + 1 + (words[at + 1].kind & t.INTENSIFIER != 0)
    is_whole = words[at - 1].kind & t.BOUNDARY and points_at_noun(words, end)
    is_whole = is_whole and words[end + 2].kind & t.BOUNDARY and not words[end].form & t.PROCLITICS
    if is_whole and end > at + 1 and w.is_free(words[at]) and words[at].form & t.BARE:
        w.move(words, end, at)
        w.move(words, end + 1, at + 1)
