"""A row is a dialect clause, its words translated one by one, and what the pass makes of them."""

import random

import pytest

from dial2msa.grammar.correct import correct
from dial2msa.grammar.words import ASKED, MANY, OPAQUE

CORRECTED = """
الماكلة بنينة | الطعام لذيذة | الطعام لذيذ
هاي الشغلة كانت صعبة | هذه الأمر كانت صعبة | هذا الأمر كان صعبا
الستات اللي كلموني زعلانين | النساء التي كلموني حزينين | النساء اللاتي كلمنني حزينات
البيبان مسكرين | الأبواب مغلقين | الأبواب مغلقة
البنتين شاطرين | البنتين ماهرين | البنتان ماهرتان
احنا مش فاضيين | نحن ليس متفرغين | نحن لسنا متفرغين
الشنطة مو هون | الحقيبة ليس هنا | الحقيبة ليست هنا
الجزمة لبستها | الحذاء لبستها | الحذاء لبسته
وصلوا المسافرين | وصلوا المسافرين | وصل المسافرون
كان الاكل بارد | كان الأكل بارد | كان الأكل باردا
شربت عصير بارد | شربت عصير بارد | شربت عصيرا باردا
سلمت على ابوك | سلمت على أبوك | سلمت على أبيك
كان عندي ميعاد | كان عندي موعدا | كان عندي موعد
اجوا عشان يصلحون الباب | جاؤوا لكي يصلحون الباب | جاؤوا لكي يصلحوا الباب
ما بينام | لم ينام | لم ينم
هم يلعبوا | هم يلعبوا | هم يلعبون
بدهم يسافروا | يريدون يسافرون | يريدون أن يسافروا
استنينا خمسة ساعات | إنتظرنا خمسة ساعات | انتظرنا خمس ساعات
قريت تلاتين كتاب | قرأت ثلاثين كتاب | قرأت ثلاثين كتابا
شريت جوج كتوبة | اشتريت اثنان كتب | اشتريت كتابين
الطلب مالتي | الطلب لي | طلبي
للحساب مالي | للحساب لي | لحسابي
الاصحاب ديالي | الأصدقاء لي | أصدقائي
الباب تبع السيارة | الباب خاص السيارة | باب السيارة
الكوموند ديالي | الكوموند لي | الكوموند الخاص بي
الباب الكبير تاع الدار | الباب الكبير ل الدار | الباب الكبير الخاص بالدار
بالشارع الطويل ده | بالشارع الطويل هذا | بهذا الشارع الطويل
كتير غالي هاد الفستان | جدا غال هذا الفستان | هذا الفستان غال جدا
الشحنة دي راحت فين | الشحنة هذه ذهبت أين | أين ذهبت هذه الشحنة
انت ساكن فين | أنت تسكن أين | أين تسكن
بدور على شغل | أبحث على عمل | أبحث عن عمل
رحت السوق | ذهبت السوق | ذهبت إلى السوق
لان نحنا تعبانين | لأن نحن متعبين | لأننا متعبون
لسه ما وصل | بعد لم يصل | لم يصل بعد
الولد و البنت راحوا | الولد و البنت ذهبوا | الولد و البنت ذهبا
شريت قميص و بنطلون | اشتريت قميص و بنطلون | اشتريت قميصا و بنطلونا
هاي السيارة مال ابويه | هذه السيارة ل أبي | هذه السيارة لأبي
انتي تمشي | أنت تمشي | أنت تمشين
ابغى ارجع المنتج | أريد أعود المنتج | أريد أن أعيد المنتج
"""
RIGHT = """
باب المدرسة الكبيرة مفتوح
لا يوجد وقت
كان أبي يعمل في الحقول
نسيت رقم هاتفي
لا أعرف لماذا
أعطيت العامل حقه
ليس لدي مانع
تفضلوا ادخلوا
وصل أبو زيد
الطالبان اللذان نجحا مجتهدان
بدأ يعمل
لم يحدث شيء
يتكلم على الهاتف
لم يكن معنا إطار
"""


@pytest.mark.parametrize("row", CORRECTED.strip().splitlines())
def test_a_draft_is_corrected(row):
    source, draft, wanted = (part.split() for part in row.split("|"))
    assert " ".join(correct(draft, source)).split() == wanted


@pytest.mark.parametrize("text", RIGHT.strip().splitlines())
def test_right_msa_stays(text):
    assert correct(text.split()) == text.split()


def test_the_gaps_around_a_clause_count():
    assert correct(["هذا", "من"], closing=ASKED) == ["من", "هذا"]
    assert correct(["هذا", "من"]) == ["هذا", "من"]
    assert correct(["يوم"], opening=OPAQUE | MANY) == ["يوما"]
    assert correct(["اشتريت", "هاتف"]) == ["اشتريت", "هاتفا"]
    assert correct(["اشتريت", "هاتف"], closing=OPAQUE) == ["اشتريت", "هاتف"]  # A brand may follow.


def test_no_jumble_of_words_loses_or_gains_a_negator():
    pairs = [
        pair
        for row in CORRECTED.strip().splitlines()
        for pair in zip(*(part.split() for part in row.split("|")[:2]), strict=True)
    ]
    chance = random.Random(0)

    def negators(words):
        return sum(word.startswith(("ليس", "لست", "لسن")) or word in ("لم", "ما") for word in words)

    for _ in range(1500):
        source, draft = zip(*chance.choices(pairs, k=chance.randint(1, 9)), strict=True)
        assert negators(" ".join(correct(draft, source)).split()) == negators(draft), draft
