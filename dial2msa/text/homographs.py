"""Rare words that differ from a far commoner one only by a hamza, which their writer means."""

from functools import cache

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import Vocabulary
from dial2msa.text.clitics import USUAL_PROCLITICS

# Chiefly verbal nouns beside plurals (إحداث, أحداث) and participles beside nouns (آمر, أمر).
_WORDS = """
    إمام إمامة إمامه إلياس إحداث إبطال إخبار إعلام إعمال إقدام إنجاز إحكام إشعار إسرار إقفال إحلال
    إنباء إعداد إفراد إحياء إقسام إمداد إيمان إنعام إبعاد إشراف إبصار إفطار إنصاف
    آمن آمر آكل آخذ آمل آثر آسر آلي مآل مآثر تأريخ كأن كأنه كأنها كأنك ثأر بأس رأسي زأر دأب
"""
_PREFIXES = ("", *USUAL_PROCLITICS)


@cache
def _listed() -> Vocabulary:
    return Vocabulary.from_words([prefix + word for word in _WORDS.split() for prefix in _PREFIXES])


def is_meant(typed: Ragged) -> np.ndarray:
    return _listed().find(typed) != MISSING
