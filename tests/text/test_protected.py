import pytest
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.text.passage import find_words, slices
from dial2msa.text.protected import find_translatable


def words(line):
    passage = find_translatable([line]).passage
    return slices(passage.text, passage.starts, passage.stops)


SPANS = [
    *("﴿قل هو الله أحد﴾", "﴾والعصر﴿", "«ٱلحمد لله رب العالمين»", "(ذلك الكتاب لا ريب ۛ فيه)"),
    *("إِنَّ مَعَ الْعُسْرِ يُسْرًا", "الْعِلْمُ نُورٌ", "الْحَاقَّةُ", "ذَهَبَ الوَلَدُ"),
    *("وَمَا تَوْفِيقِي إِلَّا بِاللَّهِ", "خَيْرُ الكَلامِ ما قَلَّ وَدَلَّ"),
    *("إم تي في", "بي بي سي", "البي دي اف", "دي في دي", "يو اس بي", "س ص ع", "أ ب ج", "ق.م"),
    *("بـ 300", "الـ app", "لل iPhone", "بال 4G", "ل @user"),
    *("صور/عربية.jpg", "شغل_بكرة.docx", "تقرير-جديد.pdf", "/home/شغلي/ملفات", "~/حاجات"),
    *("C:\\ملفات\\شغل", "{{عدد_الرسايل}}", "{{ اسم الزبون }}", "{الاسم}", "%(عدد)s", "$اسم"),
    *("`اطبع(شو)`", "```مش كود```", "موقعي.مصر", "دكان.شبكة/عروض", "بريدي@مثال.السعودية"),
    *("#يوم\u200cحلو", "اسم_المستخدم"),
]


@pytest.mark.parametrize("span", SPANS)
def test_a_span_is_left_out_and_the_words_around_it_are_not(span):
    assert words(f"شوف هيدا {span} كمان") == ["شوف", "هيدا", "كمان"]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("قال تعالى: (وقل رب زدني علما) مش كده", "قال تعالى مش كده"),
        ("ربنا بيقول ﴿ولا تنسوا الفضل", "ربنا بيقول"),
        ("ناقصني فيتامين ب وحديد", "ناقصني فيتامين وحديد"),
        ("ساكن ببلوك ع", "ساكن ببلوك"),
        ("شفته في ام بي سي", "شفته في"),
        ("د. أحمد جاي", "أحمد جاي"),
        ("طوله 30 م بس", "طوله بس"),
    ],
)
def test_context_tells_where_a_span_ends(line, left):
    assert words(line) == left.split()


@pytest.mark.parametrize(
    "line",
    [
        *("مش عارف دِلْوَقْتِي", "بدّي شويّة ميّ", "شكراً جداً", "عَايْزَاكِ تيجي", "حًلًوً كًتًيًرً"),
        *("رحت ع البيت و ف ايدي شنطة", "و ع فكرة", "تعال ع 5", "المجموعة ف الواتس", "ايه دي"),
        *("في ان واحد", "هو/هي", "رز/لحم/دجاج", "خلصت.بكرة نكمل", "قلتله تعالى (بسرعة)"),
        *("شگد چان الوكت", "هيچ خوش چاي", "ڭالو ليا ڤيديو", "شلونک حبیبی شکو ماکو", "ۆاللہ حلۆ"),
        "مش فاهمة حاجة \u06a9\u062f\u0647 \u06cc\u0639\u0646\u06cc",
    ],
)
def test_ordinary_dialect_is_all_translated(line):
    whole, found = find_words([line]), find_translatable([line])
    assert found.passage.starts.tolist() == whole.starts.tolist()
    assert not found.is_other[0]


OTHER = [
    *("یہ کتاب بہت اچھی ہے", "آپ کہاں جا رہے ہیں؟", "مجھے پانی چاہیے", "میرا نام علی ہے۔ شکریہ"),
    *(
        "این کتاب خوب است",
        "من فردا به مدرسه می\u200cروم.",
        "اين خانه خيلي بزرگ است",
        "حال شما چطور است؟",
    ),
    *("نمی\u200cدانم چرا دیر آمدی", "امروز هوا سرد بود"),
    *("من دەچم بۆ بازاڕ", "ئەم شارە زۆر جوانە", "ناوت چییە؟", "زه کور ته ځم", "دا کتاب ډېر ښه دی"),
    *("ستا نوم څه دی؟", "hello there", "12:30", ""),
]


@pytest.mark.parametrize("line", OTHER)
def test_a_line_that_is_not_arabic_is_left_whole(line):
    assert words(line) == []
    assert find_translatable(["شو هاد", line, "﴿والعصر﴾"]).is_other.tolist() == [False, True, False]


def test_a_foreign_sentence_leaves_the_arabic_one_beside_it():
    line = "صاحبي كتبلي: این کتاب خیلی خوب است. شو يعني هالحكي؟"
    assert words(line) == ["صاحبي", "كتبلي", "شو", "يعني", "هالحكي"]
    assert not find_translatable([line]).is_other[0]


@pytest.mark.parametrize("line", ["طول بال", "رايح ع", "ب"])
def test_trailing_blanks_change_nothing(line):
    assert words(line + " ") == words(line + "   ") == words(line)


PARTS = ["ب", "ع", "ال", "تي", "في", "است", "این", "نُورٌ", "قَلَّ", "شو", "فيتامين", *' \x20.`{}"﴿﴾5']


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=10).map("".join), max_size=4))
def test_no_line_depends_on_its_neighbours(lines):
    passage = find_translatable(lines).passage
    together = slices(passage.text, passage.starts, passage.stops)
    assert together == [word for line in lines for word in words(line)]


@pytest.mark.parametrize(
    "piece",
    [*'`{("﴾$%<', "{{", "ا.", "ا/", "ا_", "ا-", "ا@", "/ا", "تي ", "است. ", "نُورٌ ", "ا\u200c"],
)
def test_a_very_long_line_does_not_stall(piece):
    passage = find_translatable([piece * 50_000, "شو بدك"]).passage
    assert slices(passage.text, passage.starts, passage.stops)[-2:] == ["شو", "بدك"]
