"""Translating paragraphs whole, and sharing each translation among the runs that it came from.

Each run is also translated alone. That is worse MSA, but it shows where the run's words went,
whichever model, lexicon or memory translates.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

from dial2msa.text import letters
from dial2msa.translate.documents.prose import HELD, OBJECT, Edit, Paragraph

Translate = Callable[[list[str]], Sequence[str]]

_LETTER = f"[{letters.LETTERS}{letters.MARKS}{letters.TATWEEL}]"
_ARABIC = re.compile(_LETTER)
_TOKEN = re.compile(rf"{_LETTER}+|\S")
_SENTENCE_END = re.compile(r"[.!?؟…]\s*$")
# Aligning takes quadratic time, so a longer paragraph is parted between two runs.
_LONG, _LONGEST = 2_000, 10_000


def _parts(paragraph: Paragraph) -> Iterator[Paragraph]:
    part: Paragraph = []
    size = 0
    for run in paragraph:
        if size > _LONGEST or (size > _LONG and _SENTENCE_END.search(part[-1].text[-9:])):
            yield part
            part, size = [], 0
        if run.text:
            part.append(run)
            size += len(run.text)
    yield part


def _whole_words(texts: list[str]) -> list[str]:
    """The texts, with a word that markup splits moved to the one that holds most of it."""
    whole, bounds = "".join(texts), [0, *accumulate(map(len, texts))]
    for word in _TOKEN.finditer(whole):
        first, last = bisect_left(bounds, word.start() + 1), bisect_left(bounds, word.end())
        if first < last:
            sizes = [b - a for a, b in pairwise([word.start(), *bounds[first:last], word.end()])]
            before = sizes.index(max(sizes))
            bounds[first:last] = [word.start()] * before + [word.end()] * (last - first - before)
    return [whole[start:end] for start, end in pairwise(bounds)]


def _share(whole: str, guides: list[str]) -> list[str]:
    """Cut `whole` between tokens into a part like each guide. Each gets a token, if it can."""
    if len(guides) == 1:
        return [whole]
    from rapidfuzz.distance import Levenshtein  # Every `translate` would wait for it.

    starts = [token.start() for token in _TOKEN.finditer(whole)] + [len(whole)]
    blocks = Levenshtein.opcodes("".join(guides), whole).as_list()
    ends, cuts = [block[2] for block in blocks], [0]
    for done, bound in enumerate(accumulate(map(len, guides[:-1])), 1):
        place = 0
        if blocks:
            _, old, _, new, new_end = blocks[bisect_left(ends, bound)]
            place = min(new + bound - old, new_end)
        after = bisect_left(starts, place)
        is_before = after and place - starts[after - 1] < starts[after] - place - 1
        latest = len(starts) - 1 - (len(guides) - done)
        cuts.append(min(max(min(after - is_before, latest), cuts[-1] + 1), len(starts) - 1))
    return [whole[starts[a] : starts[b]] for a, b in pairwise([*cuts, len(starts) - 1])]


def _padded(old: str, new: str) -> str:
    """The new text between the spaces that were around the old."""
    return old[: len(old) - len(old.lstrip())] + new.strip() + old[len(old.rstrip()) :]


def _spaced(texts: list[str], filled: list[int], shares: list[str]) -> list[str]:
    """Runs keep their spaces. Two words never fuse, and a run with no word left takes a space."""
    new = list(texts)
    for at, share in zip(filled, shares, strict=True):
        new[at] = _padded(texts[at], share)
        if not share.strip():
            new[at] = " " * (texts[at] != texts[at].lstrip() and texts[at] != texts[at].rstrip())
    for (at, following), share in zip(pairwise(filled), shares, strict=False):
        between = new[at][-1:] + "".join(new[at + 1 : following]) + new[following][:1]
        if share[-1:].isspace() and new[following] and not any(map(str.isspace, between)):
            new[at] += " "
    return new


def _resplit(old: list[str], moved: list[str], new: list[str]) -> list[str]:
    """Markup goes back into a word whose letters on the moved side did not change: ال<b>كتاب."""
    shift = 0
    for at in range(len(old) - 1):
        shift += len(moved[at]) - len(old[at])
        if shift < 0 and new[at + 1].startswith(head := moved[at + 1][:-shift]):
            new[at : at + 2] = new[at] + head, new[at + 1][len(head) :]
        elif shift > 0 and moved[at] and new[at].endswith(tail := moved[at][-shift:]):
            new[at : at + 2] = new[at][: -len(tail)], tail + new[at + 1]
    return new


def _stretch_edits(runs: Paragraph, msa: str, alone: dict[str, str]) -> Iterator[Edit]:
    """For runs with nothing held among them."""
    old = [run.text for run in runs]
    if msa.split() == "".join(old).split():
        return
    texts = _whole_words(old)
    filled = [at for at, text in enumerate(texts) if text.strip()]
    guides = [_padded(texts[at], alone.get(texts[at].strip(), texts[at])) + " " for at in filled]
    new = _resplit(old, texts, _spaced(texts, filled, _share(msa.strip(), guides)))
    for at, (run, text) in enumerate(zip(runs, new, strict=True)):
        if not run.write or text == run.text:
            continue
        before = runs[at - 1]
        if not text.strip() and not before.write and before.end == run.start:
            yield before.start, run.end, ""  # An empty line would end a cue or a paragraph.
        else:
            yield run.start, run.end, run.write(text)


def _text(runs: Paragraph) -> str:
    """The runs as one line. Spaces on both sides of some markup count once."""
    texts = [" ", *(run.text.replace("\n", " ") for run in runs)]
    return "".join(b.lstrip(" ") if a[-1] == " " else b for a, b in pairwise(texts)).strip()


def _translated(texts: list[str], translate: Translate) -> dict[str, str]:
    distinct = [text for text in dict.fromkeys(texts) if _ARABIC.search(text)]
    return dict(zip(distinct, translate(distinct) if distinct else (), strict=True))


def translate_paragraphs(paragraphs: list[Paragraph], translate: Translate) -> list[Edit]:
    parts = [part for paragraph in paragraphs for part in _parts(paragraph)]
    whole = _translated(list(map(_text, parts)), translate)
    stretches: list[tuple[Paragraph, str | None]] = []
    for part in parts:
        if (msa := whole.get(text := _text(part), text)) == text:
            continue
        groups: list[Paragraph] = [[]]
        for run in part:
            if run == HELD:
                groups.append([])
            else:
                groups[-1].append(run)
        pieces: Sequence[str | None] = msa.split(OBJECT)
        if len(pieces) != len(groups):  # The text has the mark itself, or a memory dropped it.
            pieces = [None] * len(groups)
        stretches += [each for each in zip(groups, pieces, strict=True) if _text(each[0])]
    wanted = [_text(runs) for runs, msa in stretches if msa is None]
    for runs, _ in stretches:
        texts = [text.strip() for text in _whole_words([run.text for run in runs]) if text.strip()]
        wanted += texts * (len(texts) > 1)
    alone = _translated([text for text in wanted if "\n" not in text], translate)
    return [
        edit
        for runs, msa in stretches
        for edit in _stretch_edits(runs, msa or alone.get(_text(runs), _text(runs)), alone)
    ]
