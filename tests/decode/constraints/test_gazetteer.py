"""The search in a whole batch, against trying each entry under each proclitic at each word."""

from hypothesis import given
from hypothesis import strategies as st

from dial2msa.decode.constraints import gazetteer
from dial2msa.decode.source import read_source
from dial2msa.morphology.written import attach

ENTRIES = ["قطر", "القدس", "دير", "دير زور", "دير زور قطر", "راس خيمه"]
WORDS = [
    "قطر",
    "بقطر",
    "وعالقطر",
    "القدس",
    "للقدس",
    "قدس",
    "دير",
    "لدير",
    "زور",
    "راس",
    "خيمه",
    "،",
]


class Spy:
    join_terms = staticmethod(lambda passage: passage)

    def find(self, wording):
        stems = gazetteer.cut_proclitics(wording.spellings())
        self.found = gazetteer.find_entries(gazetteer.build_gazetteer(ENTRIES), wording, stems)
        return []


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8))
def test_the_longest_entry_is_found_at_each_word(translator, tokens):
    read_source([" ".join(tokens)], translator.model.tables.words, None, spy := Spy())
    expected = {
        at - tokens[:at].count("،"): row
        for at in range(len(tokens))
        for row, entry in enumerate(ENTRIES)
        for proclitic in gazetteer.PROCLITICS
        if attach(proclitic.typed(), entry).split() == tokens[at : at + len(entry.split())]
    }
    assert dict(zip(spy.found.starts.tolist(), spy.found.entries.tolist(), strict=True)) == expected
