import pickle

import pytest

from dial2msa import Translator
from dial2msa.translate.memory.merge import join_texts, with_memory
from dial2msa.translate.memory.slots import anonymous
from dial2msa.translate.memory.store import Memory
from dial2msa.translate.pipeline import Pipeline

PAIRS = [
    ("انا ما بعرف المدرسة", "قديم"),
    ("انا ما بعرف المدرسة", "لا أعرف المدرسة."),
    ("دفعت 300 يوم 5 على http://a.b/c", "يوم 5 دفعت 300 على http://a.b/c"),
    ("قعدت 3 ايام", "مكثت ثلاثة أيام"),
    ("من 2 ل 2 بالليل", "من 2 إلى 2 ليلا"),
    ("@ali جاي؟", "@ali هل أنت قادم؟"),
    ("لا، روح", "لا، اذهب"),
    ("كلمني 01012345678", "اتصل بي على 01012345678"),
    ("عندي 3", "لدي ثلاثة"),
]
CASES = [
    ("انا ما بعرف المدرسة", "لا أعرف المدرسة."),
    ("  أنا مابعرررف المدرسـه ", "  لا أعرف المدرسة. "),
    ("@x انا ما بعرف المدرسة!! 😊 http://c.d", "@x لا أعرف المدرسة!! 😊 http://c.d"),
    ("انا ما بعرف الجامعة", None),
    ("دفعت ٤٥٠ يوم 300 على www.x.y/z", "يوم 300 دفعت ٤٥٠ على www.x.y/z"),
    ("دفعت 300 يوم 5 على http://a.b/c", "يوم 5 دفعت 300 على http://a.b/c"),
    ("قعدت ٣ ايام", "مكثت ثلاثة أيام"),
    ("قعدت 4 ايام", None),
    ("قعدت ايام", None),
    ("من 2 ل 4 بالليل", None),
    ("@sara جاي ?", "@sara هل أنت قادم؟"),
    ("جاي؟", "هل أنت قادم؟"),
    ("@ali جاي.", None),
    ("لا روح", None),
    ("كلمني 01012345678", "اتصل بي على 01012345678"),
    ("كلمني 0122 333 4444", "اتصل بي على 0122 333 4444"),
    ("عندي 4", None),
    ("عندي", None),
    ("", None),
]


@pytest.mark.parametrize(("line", "right"), CASES)
def test_a_sentence_gets_its_translation_or_none_that_could_be_wrong(line, right):
    assert Memory(PAIRS).recall(line) == right
    assert Memory(anonymous(*pair) for pair in PAIRS).recall(line) == right


def test_a_model_keeps_no_link_mention_or_telephone_number():
    kept = str([anonymous(*pair) for pair in PAIRS])
    assert [each for each in ("a.b", "ali", "2345678") if each in kept] == []


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("شو. ليش. لا، روح! وين", "<شو. ليش. >لا، اذهب! <وين>"),
        ("شو. ليش", "<شو. ليش>"),
        ("[10:15] هلا: لا، روح", "<[10:15] هلا:> لا، اذهب"),
    ],
)
def test_the_rest_of_a_line_is_translated(line, right):
    work = with_memory(Memory(PAIRS), lambda texts: [f"<{x}>" for x in texts], join_texts)
    assert work([line, ""]) == [right, "<>"]


@pytest.fixture
def memory(tmp_path):
    (path := tmp_path / "memory.txt").write_text("شو بدك ||| ما مرادك", encoding="utf-8")
    return path


def test_explanations_point_into_both_texts(starter, memory):
    translator = pickle.loads(pickle.dumps(Translator.load(starter, memory=memory)))
    (found,) = translator.explain([line := "وين المدرسة؟ شو بدك؟ وين"])
    assert found.msa == translator.translate(line) == "أين المدرسة؟ ما مرادك؟ أين"
    assert [span.origin for span in found.spans].count("memory") == 1
    for span in found.spans:
        assert line[span.start : span.end] == span.source
        assert found.msa[span.msa_start : span.msa_end] == span.msa


def test_lookup_uses_the_memory_too(memory):
    assert list(Pipeline(lookup_only=True, memory=[memory]).stream([["شو بدك"]])) == [["ما مرادك"]]
