from functools import cache

import numpy as np
import pytest

from dial2msa.align.formats import table_rows
from dial2msa.align.pairs import align_pairs
from dial2msa.align.similarity import similarities, spell
from dial2msa.align.smith_waterman import fill_scores
from dial2msa.corpus.pairs import Pair

# The two examples of figure 9 in Mubarak (2018), "Dial2MSA".
EGYPTIAN = [
    ("معظم", "معظم"),
    ("النصايح", "النصائح"),
    ("اللى", "التي"),
    ("بننصح", "ننصح"),
    ("بيها", "بها"),
    ("غيرنا", "غيرنا"),
    ("احنا", "نحن"),
    ("مبنعملهاش", "لا نفعلها"),
]
MAGHREBI = [
    ("علي", "على"),
    ("فكرا", "فكرة"),
    ("تتنرفزو", "هل تغضبون"),
    ("مني", "مني"),
    ("لما", "عندما"),
    ("نسال", "اسأل"),
    ("هذي", "هذه"),
    ("شن", "ما هو"),
    ("معناها", "معناها"),
    ("وهكي", "وهكذا"),
]


def groups(source, target, known=None):
    pairs = [Pair(source, target, None)]
    return [row[1:] for row in table_rows(pairs, align_pairs(pairs, "smith-waterman", known=known))]


@pytest.mark.parametrize("rows", [EGYPTIAN, MAGHREBI])
def test_mubaraks_figure_with_no_training(rows):
    assert groups(*map(" ".join, zip(*rows, strict=True))) == rows


def test_blocks_that_changed_places():
    found = groups("الولد الصغير بيلعب كورة فالشارع", "في الشارع يلعب كرة الولد الصغير")
    assert dict(found) == {
        "الولد": "الولد",
        "الصغير": "الصغير",
        "بيلعب": "يلعب",
        "كورة": "كرة",
        "فالشارع": "في الشارع",
    }


def test_known_translations_link_words_that_spelling_cannot():
    pair = "دلوقتي عايز", "أريد الآن"
    known = {("دلوقتي", "الان"): 0.8, ("عايز", "اريد"): 0.6}
    assert groups(*pair, known) == [("دلوقتي", "الآن"), ("عايز", "أريد")] != groups(*pair)


@pytest.mark.parametrize("seed", range(5))
def test_peak_is_the_best_global_alignment_of_any_two_spans(seed):
    scores = np.random.default_rng(seed).uniform(-1, 1, (5, 6))

    @cache
    def best(i, k, j, h):
        if i == k or j == h:
            return -0.2 * (k - i + h - j)
        skipped = max(best(i + 1, k, j, h), best(i, k, j + 1, h)) - 0.2
        return max(skipped, scores[i, j] + best(i + 1, k, j + 1, h))

    spans = [(i, k, j, h) for i, k, j, h in np.ndindex(6, 6, 7, 7) if i <= k and j <= h]
    table = np.zeros((6, 7))
    assert table[fill_scores(scores, 0.2, table)] == pytest.approx(max(best(*s) for s in spans))


def test_a_sound_change_costs_less_than_another_letter():
    words = spell(["ثمر", "تمر", "قمر", "شغف", "ok"])
    found = similarities(words, np.zeros(5, np.int32), words, np.arange(5, dtype=np.int32), 0.0)
    # ث and ر weigh 1, م 0.85 and ت 0.7; ث for ت counts 0.7 of the lighter.
    assert found == pytest.approx([1, (1.85 + 0.49) / 2.7, 1.85 / 2.85, 0, 0])
