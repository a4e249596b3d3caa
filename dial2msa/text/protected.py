"""The words of a text that may be translated. All the others come through as typed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.text.chat import is_chat_heading
from dial2msa.text.languages import in_other_language
from dial2msa.text.passage import Passage, find_words
from dial2msa.text.quoted import quoted_spans
from dial2msa.text.spelled import is_spelled
from dial2msa.text.vowelled import is_vowelled


class Translatable(NamedTuple):
    passage: Passage
    is_other: np.ndarray  # whether each line has no Arabic word, or only those of another language


def find_translatable(lines: Sequence[str]) -> Translatable:
    passage = find_words(lines)
    (numbers, offsets), letters = passage.words()
    is_foreign = in_other_language(passage, numbers, letters)
    is_protected = (
        is_foreign
        | passage.within(quoted_spans(passage.text))
        | is_chat_heading(passage)
        | is_vowelled(passage, numbers, letters)
        | is_spelled(passage, numbers, letters)
    )
    arabic_before = np.append(0, np.cumsum(~is_foreign))
    return Translatable(passage.without(is_protected), np.diff(arabic_before[offsets]) == 0)
