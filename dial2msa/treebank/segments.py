"""Cutting dialect text into the syntactic words of Universal Dependencies."""

import re
from collections.abc import Sequence
from itertools import chain

from dial2msa.morphology.analysis.analyzer import default_analyzer
from dial2msa.morphology.analysis.cuts import Segment
from dial2msa.text.tokenize import tokenize
from dial2msa.treebank.conllu import Tree, Word, written_words

_JOIN_NEXT, _JOIN_LAST = ("DET", "PROG_PART"), ("NSUFF", "CASE")
# The analyser cuts these subject endings off a verb as pronouns, but they are inflection.
_SUBJECTS = frozenset(["ت", "تي", "تو", "توا", "تم", "وا", "و", "ي", "نا", "ن", "ون", "ين"])
_OPEN_TAGS = {"NOUN": "NOUN", "ADJ": "ADJ", "NUM": "NUM", "V": "VERB", "ADV": "ADV"}
_SENTENCE_ENDS = re.compile(r"[.!?؟]")
_LONGEST_SENTENCE = 200


def syntactic_words(segments: Sequence[Segment]) -> list[str]:
    """Conjunctions, prepositions, particles and object pronouns come apart; the rest is whole."""
    words: list[str] = []
    last = Segment("", "")
    for segment in segments:
        is_subject = last.tag == "V" and segment.tag == "PRON" and segment.text in _SUBJECTS
        if words and (last.tag in _JOIN_NEXT or segment.tag in _JOIN_LAST or is_subject):
            words[-1] += segment.text
        else:
            words.append(segment.text)
        last = segment
    return words


def _as_typed(words: list[str], token: str) -> list[str]:
    """Take back the letters that the analyser restored: ل + البيت was typed ل + لبيت."""
    typed = []
    for word in words[:-1]:
        while not token.startswith(word):
            word = word[1:]
        typed.append(word)
        token = token[len(word) :]
    return list(filter(None, [*typed, token]))


def _guesses(words: Tree, segments: Sequence[Segment]) -> list[str]:
    """The tag of the stem for the word that holds it, and none for clitics."""
    stem = max(segments, key=lambda segment: (segment.tag in _OPEN_TAGS, len(segment.text)))
    host = next((word for word in words if stem.text in word.form), None)
    return [_OPEN_TAGS.get(stem.tag, "closed") if word is host else "" for word in words]


def guess_tags(trees: Sequence[Tree], variety: str | None) -> list[list[str]]:
    """What the analyser takes each word for: an open class's tag, "closed", or "" for no view."""
    groups = list(map(written_words, trees))
    tokens = [["".join(word.form for word in group) for group in own] for own in groups]
    return [
        list(chain.from_iterable(map(_guesses, own, segments)))
        for own, segments in zip(groups, default_analyzer(variety).segment(tokens), strict=True)
    ]


def _sentences(words: Tree) -> list[Tree]:
    sentences: list[Tree] = [[]]
    for word in words:
        last = sentences[-1]
        has_ended = last and not last[-1].is_joined and _SENTENCE_ENDS.fullmatch(last[-1].form)
        if has_ended or len(last) >= _LONGEST_SENTENCE:
            sentences.append([])
        sentences[-1].append(word)
    return sentences if words else []


def segment_lines(lines: Sequence[str], variety: str | None) -> list[list[Tree]]:
    """The sentences of each line, as words that know whether a space follows them."""
    tokens, segmented = list(map(tokenize, lines)), []
    segments = default_analyzer(variety).segment(tokens)
    for line, own_tokens, own_segments in zip(lines, tokens, segments, strict=True):
        words, end = [], 0
        for token, parts in zip(own_tokens, own_segments, strict=True):
            end = line.index(token, end) + len(token)
            *clitics, last = _as_typed(syntactic_words(parts), token)
            words += [Word(clitic, is_joined=True) for clitic in clitics]
            words.append(Word(last, is_joined=bool(line[end : end + 1].strip())))
        segmented.append(_sentences(words))
    return segmented
