from dial2msa.lexicon.forms import entry_lemma
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.sources import shipped_entries
from dial2msa.morphology.inflect import inflect
from dial2msa.text.normalize import fold


def test_a_cached_index_finds_what_inflecting_everything_does(tmp_path, monkeypatch):
    monkeypatch.setenv("DIAL2MSA_CACHE", str(tmp_path))
    for start in (0, 1):  # The cache of one part of the lexicon must not answer for another.
        entries = shipped_entries()[start::40]
        first = Lexicon(entries)
        lemmas = dict.fromkeys(filter(None, map(entry_lemma, entries, first.ranks)))
        by_dialect, by_msa = {}, {}
        for form in inflect(lemmas):
            by_dialect.setdefault(form.dialect, []).append(form)
            by_msa.setdefault(fold(form.msa), []).append(form)
        forms = Lexicon(entries, lazy=True).forms
        for index, expected in ((forms.by_dialect, by_dialect), (forms.by_msa, by_msa)):
            assert {key: index.get(key) for key in expected} == expected
            assert index.expressions() == [key for key in expected if " " in key]
            assert index.get("ضضثثقق") == []
    assert len(list(tmp_path.glob("forms-*"))) == 2


def test_a_users_entries_stay_out_of_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DIAL2MSA_CACHE", str(tmp_path))
    entry = shipped_entries()[0]._replace(origin="mine.tsv")
    assert Lexicon([entry]).lookup(entry.dialect)
    assert not list(tmp_path.iterdir())
