"""SRT and WebVTT. A cue is translated by itself, and each speaker in it apart."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dial2msa.io.errors import InputError
from dial2msa.translate.documents.prose import Paragraph, Run, escaped_run, wrap

_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|\Z)")
_CR_LINE = re.compile(r"([^\r]*)(?:\r|\Z)")
_TIMING = re.compile(r"\W{0,9}\d[\d:.,، ]{2,20}-{1,3}>\s*-?\d")
_TAG = re.compile(r"<rt>[^<]*|</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}|\{[A-Za-z]:[^{}]*\}|\\[Nnh]")
_SPEAKER = re.compile(r"(?:<[^v<>][^<>]*>|\{[^{}]*\}|[\s\u200e\u200f\u202a-\u202e])*+(?:[-–—]|<v)")


def _plain_run(source: str, start: int, end: int) -> Run:
    return Run(start, end, source[start:end], str)


def _cue_lines(source: str, is_vtt: bool) -> Iterator[tuple[re.Match[str], bool]]:
    """Each line of speech, and whether it follows another."""
    lines = [*(_LINE if "\n" in source else _CR_LINE).finditer(source)]
    is_in_cue = follows = has_cue = False
    for line, following in pairwise([*lines, lines[-1]]):
        if _TIMING.match(line[1]):
            is_in_cue, follows, has_cue = True, False, True
        elif not line[1].strip():
            # In WebVTT an empty line ends the cue, and notes, styles or a cue's name follow.
            is_in_cue, follows = is_in_cue and not (is_vtt and not line[1]), False
        elif is_in_cue and not (line[1].strip().isdigit() and _TIMING.match(following[1])):
            yield line, follows
            follows = True
    if not has_cue and source.strip() and not source.startswith("WEBVTT"):
        fix = "if it is plain text, name it .txt"
        raise InputError(f"has no timing line such as 00:00:01,000 --> 00:00:02,000; {fix}")


def read_subtitles(source: str) -> list[Paragraph]:
    is_vtt = source.lstrip().startswith("WEBVTT")
    run = escaped_run if is_vtt else _plain_run
    paragraphs: list[Paragraph] = []
    at = 0
    for line, follows in _cue_lines(source, is_vtt):
        if follows and not _SPEAKER.match(line[1]):
            paragraphs[-1].append(wrap(at, line.start()))
        else:
            paragraphs.append([])
        at = line.start()
        for tag in _TAG.finditer(source, at, line.end(1)):
            paragraphs[-1].append(run(source, at, tag.start()))
            if tag[0].startswith("\\"):
                paragraphs[-1].append(wrap(*tag.span()))
            elif tag[0].startswith("<v"):
                paragraphs.append([])
            at = tag.end()
        paragraphs[-1].append(run(source, at, at := line.end(1)))
    return paragraphs
