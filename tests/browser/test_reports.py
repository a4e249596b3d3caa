import numpy as np
import pytest
from playwright.sync_api import expect

from dial2msa.align.formats import render_picture
from dial2msa.arrays.ragged import Ragged
from dial2msa.corpus.pairs import Pair
from dial2msa.dialects.comparison import compare
from dial2msa.dialects.options import Options
from dial2msa.dialects.report import render_report
from dial2msa.experiments.benchmark import benchmark
from dial2msa.experiments.benchmark_report import benchmark_page
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.page import lexicon_page
from dial2msa.lexicon.sources import shipped_pairs

MARKUP = "<img src=x onerror=alert(1)>"
LINK = "https://example.org/" + "a1b2c3" * 30
EXAMPLE = {
    "example": f"شفت العربية الجديدة امبارح {LINK}",
    "example_msa": "رأيت السيارة الجديدة أمس",
}
ENTRIES = [
    Entry("عربية", "سيارة", "egy", "noun", "car", 0.9, 0.8, 1200, origin="pairs.csv", **EXAMPLE),
    Entry("كتير", "كثيرا", "lev", "adv", "a lot"),
    Entry("شو", "ماذا", "lev", "", "what"),
    Entry("شاف/يشوف", "رأى/يرى", "lev", "verb", "see"),
    Entry("در", "استدر", "mgr", "", MARKUP),
]


@pytest.fixture
def show(tab, tmp_path):
    def run(html):
        (tmp_path / "report.html").write_text(html, encoding="utf-8")
        tab.goto((tmp_path / "report.html").as_uri())

    return run


@pytest.fixture(scope="module")
def pairs(browser):
    every = shipped_pairs()
    return {
        code: [pair for pair in every if pair.dialect == code][:12]
        for code in ("egy", "lev", "glf", "mgr")
    }


def write(path, lines):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_the_benchmark(tab, show, inspect, pairs, tmp_path):
    for code in ("egy", "lev"):
        sources, targets = zip(*((pair.source, pair.target) for pair in pairs[code]), strict=True)
        write(tmp_path / "test" / f"{code}.src", [f"{sources[0]} {LINK} {MARKUP}", *sources[1:]])
        write(tmp_path / "test" / f"{code}.ref0", targets)
        write(tmp_path / "first-half-right" / f"{code}.txt", targets[:6] + sources[6:])
        write(tmp_path / "rival" / f"{code}.txt", sources[:8] + targets[8:])
    systems = [tmp_path / "first-half-right", tmp_path / "rival"]
    show(benchmark_page(benchmark([tmp_path / "test"], [], systems)))
    losses = tab.locator("details", has_text="Where first-half-right loses most to rival, in egy")
    expect(losses.locator("caption").first).to_contain_text("below rival")
    inspect("benchmark")


def test_the_alignment(show, inspect, pairs):
    words = " ".join(pair.source for pair in pairs["egy"][:4]).split()[:20]
    texts = [" ".join([*words, LINK])] * 2
    straight, turned = [[at, at] for at in range(21)], [[at, 20 - at] for at in range(21)]
    straight[1:3] = [[1, 2], [2, 1]]
    links = Ragged(np.array(straight + turned), np.array([0, 21, 42, 42]))
    show(render_picture([Pair(*texts, "egy")] * 3, links))
    inspect("alignment")


def test_the_distances(show, inspect, pairs, tmp_path):
    paths = [
        write(tmp_path / f"{code}.txt", [pair.source for pair in pairs[code]]) for code in pairs
    ]
    comparison = compare(paths, Options(seeds=2, top=500, parallel=True, jobs=1), everything=True)
    show(render_report(comparison))
    inspect("distances")


def test_the_lexicon_searches_as_lookup_does(tab, show, inspect):
    show(lexicon_page(ENTRIES))
    words, lexicon = tab.locator("#rows td:first-child"), Lexicon(ENTRIES)
    for query in (
        "كتييير",
        "شو؟",
        "وعربيتك",
        "شاف/يشوف",
        "مبيشوفوهاش",
        "بسيارتي",
        "كتبر",
        "Erbyp",
        "lot",
    ):
        tab.fill("#query", query)
        expect(words.first).to_contain_text(lexicon.lookup(query)[0].entry.dialect)
    tab.select_option("#variety", "lev")
    tab.goto("about:blank")
    tab.go_back()
    expect(words).to_have_count(1)
    assert (tab.input_value("#query"), tab.input_value("#variety")) == ("lot", "lev")
    tab.fill("#query", "")
    tab.select_option("#variety", "")
    expect(words).to_have_count(len(ENTRIES))
    inspect("lexicon")
