"""Words and phrases that a user corrected, and their correction in new sentences.

An edit applies only where the model again makes the choice that was corrected. So after
عربية: سيارة → مركبة, the language is still العربية.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from dial2msa.text.normalize import normalize, unmarked
from dial2msa.text.tokenize import split_words
from dial2msa.translate.explain import Span, Translation
from dial2msa.translate.nbest import Version

MAX_SPANS = 4
_MAX_NEW_WORDS = 5
_LEAST_KEPT = 0.5  # Of a translation's words, for the user's version to be an edit of it.
_LEAST_EDITED = 0.75  # Of a file's pairs, for it to be corrections and not other translations.
_PREFIXES, _SUFFIXES = ("", *"اتني"), ("", *"اهتني", "ان", "ين", "ون", "ات", "وا", "نا", "تم")
_LONE_CONJUNCTION = re.compile(r"(?<!\w)و +(?=\w)")
_PROCLITICS = re.compile("و?(?:[بك]?ال|لل|[بل])?")
_LOOSE_PROCLITICS = re.compile("[وف]?(?:[بكعفه]?ال|لل|[بل])?")


class Edit(NamedTuple):
    source: str  # Normalised, as is `old`.
    old: str
    new: str


class _Window(NamedTuple):
    """Neighbouring spans of a translation."""

    first: int
    stop: int
    source: str
    old: str


def _windows(translation: Translation, first: int) -> Iterator[_Window]:
    """Those that start at a span, the longest first, with nothing but words on either side."""
    for stop in range(min(first + MAX_SPANS, len(translation.spans)), first, -1):
        spans = translation.spans[first:stop]
        source = translation.text[min(x.start for x in spans) : max(x.end for x in spans)]
        sides = [normalize(side) for side in (source, translation.msa[_extent(spans)])]
        is_whole = len(sides[0].replace(" ", "")) == sum(
            len(normalize(span.source).replace(" ", "")) for span in spans
        )
        if is_whole and all(side.replace(" ", "").isalpha() for side in sides):
            yield _Window(first, stop, *(" ".join(side.split()) for side in sides))


def _extent(spans: Sequence[Span]) -> slice:
    return slice(spans[0].msa_start, spans[-1].msa_end)


def _trimmed(edit: Edit) -> Edit:
    """Without the words at either end that stayed, if the model went word for word."""
    source, old, new = (side.split() for side in edit)
    for end in (0, -1):
        while len(source) == len(old) > 1 < len(new) and old[end] == normalize(new[end]):
            del source[end], old[end], new[end]
    return Edit(*map(" ".join, (source, old, new)))


def _without_proclitics(edit: Edit) -> Edit:
    """العربية: السيارة → المركبة also teaches عربية. An article alone cannot go before a phrase."""
    shared = (_PROCLITICS.match(edit.source) or [""])[0]
    while shared and not all(
        side.startswith(shared) and side[len(shared) :][:1] != " " and len(side) > len(shared) + 2
        for side in edit
    ):
        shared = shared[:1] * (len(shared) > 1 and shared[0] == "و")
    if " " in edit.new and shared.endswith(("ال", "لل")):
        return edit
    return Edit(*(side[len(shared) :] for side in edit))


def _word_places(text: str) -> Iterator[tuple[int, int]]:
    (words, gaps), end = split_words(text), 0
    for word, gap in zip(words, gaps, strict=False):
        yield (start := end + len(gap)), (end := start + len(word))


def _sentence_edits(translation: Translation, target: str) -> list[Edit] | None:
    """None if the target is another translation, rather than this one corrected."""
    places, words = list(_word_places(translation.msa)), split_words(target)[0]
    old = [normalize(translation.msa[start:end]) for start, end in places]
    blocks = SequenceMatcher(None, old, list(map(normalize, words)), autojunk=False).get_opcodes()
    changed = [block for block in blocks if block[0] != "equal"]
    kept = len(old) - sum(stop - start for _, start, stop, _, _ in changed)
    if kept < _LEAST_KEPT * len(old) and len(old) > MAX_SPANS - (not kept) * 2:
        return None
    edits = []
    for kind, start, stop, new_start, new_stop in changed:
        if kind != "replace":  # What is added or dropped has no word of its own to follow.
            continue
        left, right = places[start][0], places[stop - 1][1]
        spans = translation.spans
        inside = [at for at, x in enumerate(spans) if x.msa_start < right and x.msa_end > left]
        for window in _windows(translation, inside[0]) if inside else ():
            if window.stop == inside[-1] + 1:
                # A span may hold words that stayed, which the new wording must have too.
                extent = _extent(spans[window.first : window.stop])
                before = translation.msa[extent.start : left].split()
                after = translation.msa[right : extent.stop].split()
                wording = words[max(new_start - len(before), 0) : new_stop + len(after)]
                if wording and len(wording) <= _MAX_NEW_WORDS and _keeps(wording, before, after):
                    edits.append(Edit(window.source, window.old, " ".join(wording)))
    return [_without_proclitics(_trimmed(edit)) for edit in edits if not _only_inflects(edit)]


def _keeps(wording: list[str], before: list[str], after: list[str]) -> bool:
    ends = [*wording[: len(before)], *wording[len(wording) - len(after) :]]
    return list(map(normalize, ends)) == list(map(normalize, [*before, *after]))


def _cores(word: str) -> set[str]:
    cores = {word.removeprefix(a).removesuffix(b) for a in _PREFIXES for b in _SUFFIXES}
    return {core for core in cores if len(core) > 1 or core == word}


def _is_inflection(old: str, new: str) -> bool:
    """By its affixes, or as الذي is of التي."""
    from rapidfuzz.distance import Levenshtein  # Every `translate` would wait for it.

    return bool(_cores(old) & _cores(new)) or (len(old) < 5 and Levenshtein.distance(old, new) < 2)


def _only_inflects(edit: Edit) -> bool:
    """Such a wording agrees with its own sentence, and may fit no other."""
    olds, news = edit.old.split(), normalize(edit.new).split()
    return len(olds) == len(news) and all(map(_is_inflection, olds, news))


def learn_edits(translations: Sequence[Translation], targets: Sequence[str]) -> list[Edit]:
    """The edits that the user made in most of the places where they could have."""
    targets = [_LONE_CONJUNCTION.sub("و", target) for target in targets]
    found = list(map(_sentence_edits, translations, targets))
    if sum(each is not None for each in found) < _LEAST_EDITED * len(found):
        return []  # A translator's free choices would displace the model's right ones.
    made = Counter(edit for edits in found for edit in edits or ())
    reviser = Reviser(edit for edit, _ in made.most_common()[::-1])
    margins = Counter[Edit]()
    for translation, target in zip(translations, map(normalize, targets), strict=True):
        for _, edit, _ in reviser.matches(translation):
            margins[edit] += 1 if normalize(edit.new) in target else -1
    return [edit for edit in reviser.edits if margins[edit] > 0]


def merge_edits(earlier: Iterable[Edit], later: Sequence[Edit]) -> list[Edit]:
    """The later ones corrected a model that had the earlier, so they may correct those again."""
    anew = {edit[:2]: edit.new for edit in later}
    merged = [x._replace(new=anew.get((x.source, normalize(x.new)), x.new)) for x in earlier]
    return [edit for edit in [*merged, *later] if normalize(edit.new) != edit.old]


class Reviser:
    """Of two edits of one choice, the later wins."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        self._edits = {edit[:2]: edit for edit in edits}
        self.edits = list(self._edits.values())
        self._ends = {source.split()[-1] for source, _ in self._edits}

    def may_apply(self, line: str) -> bool:
        words = normalize(" ".join(split_words(line)[0])).split()
        return any(word[at:] in self._ends for word in words for at in _stem_starts(word, 0))

    def _match(self, window: _Window) -> tuple[Edit, slice] | None:
        """The edit, and the letters of `window.old` that it replaces. One span may hold more."""
        sources, olds = (
            list(_parts(side, window.stop - window.first == 1))
            for side in (window.source, window.old)
        )
        for source, old in product(sources, olds):
            edit = self._edits.get((window.source[source], window.old[old]))
            if edit and not (" " in edit.new and window.old[: old.start].endswith(("ال", "لل"))):
                return edit, old
        return None

    def matches(self, translation: Translation) -> Iterator[tuple[_Window, Edit, slice]]:
        free = 0
        for first in range(len(translation.spans) * self.may_apply(translation.text)):
            for window in _windows(translation, first) if first >= free else ():
                spans = translation.spans[window.first : window.stop]
                is_forced = any(span.reason == "in your lexicon" for span in spans)
                if not is_forced and spans[0].msa and spans[-1].msa and (x := self._match(window)):
                    yield window, *x
                    free = window.stop
                    break

    def revise(self, translation: Translation) -> Translation:
        spans: list[Span] = []
        parts, done, at, shift = [], 0, 0, 0
        for window, edit, part in self.matches(translation):
            old = translation.spans[window.first : window.stop]
            extent = _extent(old)
            typed = " ".join(unmarked(translation.msa[extent]).split())
            typed = typed if len(typed) == len(window.old) else window.old
            new = typed[: part.start] + edit.new + typed[part.stop :]
            start, end = min(x.start for x in old), max(x.end for x in old)
            places = extent.start + shift, extent.start + shift + len(new)
            spans += (span.moved(0, shift) for span in translation.spans[done : window.first])
            source = translation.text[start:end]
            spans.append(
                Span(start, end, source, *places, new, "memory", "as you corrected it", 1.0)
            )
            parts += [translation.msa[at : extent.start], new]
            done, at, shift = window.stop, extent.stop, places[1] - extent.stop
        if not parts:
            return translation
        spans += (span.moved(0, shift) for span in translation.spans[done:])
        msa = "".join([*parts, translation.msa[at:]])
        others = [version for version in translation.nbest if version.msa != msa]
        nbest = [Version(msa, 0.0), *others][: len(translation.nbest)]
        return replace(translation, msa=msa, spans=spans, nbest=nbest)


def _stem_starts(text: str, start: int) -> Iterator[int]:
    """The start of a word, and the end of each run of proclitics that it may have."""
    ends = range(start, min(start + 5, len(text)))
    return (at for at in ends if _LOOSE_PROCLITICS.fullmatch(text, start, at))


def _parts(text: str, with_inner: bool) -> Iterator[slice]:
    """The whole text, and perhaps each run of its words; each also without its proclitics."""
    spaces = [found.start() for found in re.finditer(" ", text)] * with_inner
    for start, stop in product([0, *(at + 1 for at in spaces)], [len(text), *spaces[::-1]]):
        yield from (slice(at, stop) for at in _stem_starts(text, start) if at < stop)
