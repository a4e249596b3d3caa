import itertools
import random
import runpy
import shutil
from pathlib import Path

import pytest

from dial2msa.align import rover
from dial2msa.align.rover import Version, build_networks, combine, consensus, describe, vote
from dial2msa.corpus.pairs import Pair
from dial2msa.io.errors import InputError

script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/measure_align_rover.py"))


def network(*versions, **options):
    return next(build_networks([[Version(*version) for version in versions]], **options))


def corrupted(count, rate):
    chance, pool = random.Random(0), [f"w{number}" for number in range(500)]
    originals = [chance.sample(pool, 12) for _ in range(count)]
    copies = [[script["corrupt"](o, pool, rate, chance) for _ in range(5)] for o in originals]
    return originals, copies


def test_the_winner_need_not_be_an_input():
    assert combine(["a x c d", "a b c d e", "b c d"]) == "a b c d"


def test_five_corrupted_copies_halve_the_error_rate():
    originals, copies = corrupted(100, 0.2)
    before = script["error_rate"]([group[0] for group in copies], originals)
    after = script["error_rate"]([combine(map(" ".join, g)).split() for g in copies], originals)
    assert after < before / 2


@pytest.mark.skipif(not shutil.which("sctk"), reason="NIST's sctk is not installed")
def test_agrees_with_nist_where_there_is_no_tie(tmp_path):
    compared = 0
    for copies in corrupted(25, 0.15)[1]:
        found = network(*((" ".join(copy),) for copy in copies))
        if all(arcs[0].share > 0.7 for arcs in found):
            compared += 1
            assert vote(found).split() == script["nist_rover"](["sctk", "rover"], copies, tmp_path)
    assert compared >= 5


def test_the_order_of_the_inputs_changes_nothing():
    for copies in corrupted(10, 0.6)[1]:
        versions = list(zip(map(" ".join, copies), [1, 1, 0.7, 0.3], strict=False))
        assert len({describe(network(*order)) for order in itertools.permutations(versions)}) == 1


def test_confidence_can_outvote_count():
    versions = ("a b", 0.2), ("a b", 0.2), ("a c", 1.0)
    assert describe(network(*versions, count_weight=1)) == "a {b:0.67|c:0.33}"
    assert describe(network(*versions, count_weight=0)) == "a {c:0.71|b:0.29}"
    assert vote(network(("a", 0), ("a", 0), ("b", 0), count_weight=0)) == "a"


@pytest.mark.parametrize(
    ("standard", "variant"),
    [("إلى", "الي"), ("مدرسة", "مدرسه"), ("في", "فى"), ("الله", "اللة"), ("استخدام", "إستخدام")],
)
def test_variants_vote_together_and_the_standard_form_wins(standard, variant):
    assert combine([variant, variant, standard, "بيت", "بيت"]) == standard


def test_the_language_model_breaks_a_tie_either_way_but_not_a_clear_vote():
    def liking(word):
        return lambda text: sum(-1 if found == word else -2 for found in text.split())

    assert [combine(["a b d", "a c d"], liking(word)) for word in "bc"] == ["a b d", "a c d"]
    assert combine(["a b d"] * 4 + ["a c d"], liking("c")) == "a b d"
    assert combine(["a b d", "a b d", "a d"], liking("z")) == "a b d"


def test_empty_versions_vote_and_overlong_ones_are_refused():
    assert [combine(texts) for texts in ([], ["", " "], ["a", "", ""], ["a", "a", ""])] == [
        *[""] * 3,
        "a",
    ]
    with pytest.raises(InputError, match="sentence 1 has over"):
        combine(["a " * (rover.MAX_TOKENS + 1), "a"])


def test_consensus_gives_a_row_for_each_source_and_dialect(monkeypatch):
    monkeypatch.setattr(rover, "_BATCH_GROUPS", 1)
    rows = [
        Pair("s t", "a x c", "egy", 0.6),
        Pair("s t", "alone", "lev"),
        Pair("u", "doubted", "egy", 0.5),
        Pair("s  t ", "a b y", "egy", 0.7),
        Pair("s t", "z b c", "egy", 0.6),
        Pair("u", "trusted", "egy", 0.9),
        Pair("u", "", "egy"),
    ]
    expected = [Pair("s t", "a b c", "egy", 0.7), rows[1], rows[5]]
    assert consensus(rows) == expected
