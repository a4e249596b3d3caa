import pytest


def quantities(translator, line):
    """What each word that is read as a quantity became."""
    source = translator._decoder.read([line], None)[0]
    return " ".join(source.fixed[row] for row in source.tokens.fixed if row >= 0)


@pytest.mark.parametrize(
    ("line", "msa"),
    [
        ("دفعت مية ليرة", "مئة ليرة"),
        ("تلاتة كيلو رز", "ثلاثة كيلو"),
        ("جوج دراري", "اثنين"),
        ("خمسطعش", "خمسة عشر"),
        ("عمرها تمنتاشر سنة", "ثمانية عشر سنة"),
        ("بخمس مية ريال", "بخمسمئة ريال"),
        ("مية وتلاتين", "مئة ثلاثين"),
        ("تلت تلاف", "ثلاث آلاف"),
        ("500 جم", "جم"),
        ("2.5مل", "مل"),
        ("قعدت تمن تيام", "ثماني أيام"),
        ("بكانون التاني", "بكانون الثاني"),
        ("الساعة تلاته ونص", "ثلاثة نصف"),
        ("يوم الحد", "الأحد"),
        ("20 في المية", "بالمئة"),
    ],
)
def test_a_quantity_keeps_its_value(translator, line, msa):
    assert quantities(translator, line) == msa


@pytest.mark.parametrize(
    "line",
    [
        "شربت مية",
        "تمن الكتاب",
        "التمن غالي",
        "جم امبارح",
        "مل مني",
        "لحد امتى",
        "نص الكلام",
        "مية مية",
    ],
)
def test_the_same_word_elsewhere_is_left_to_the_search(translator, line):
    assert quantities(translator, line) == ""


def test_a_quantity_is_written_in_its_place(translator):
    lines = ["فين المية جنيه وخمسين قرش", "بميتين وتلاتين، 500 جم"]
    assert translator.translate(lines, "egy")[1] == "بمئتين وثلاثين، 500 جم"
    assert translator.translate(lines, "egy")[0].startswith("أين المئة جنيه وخمسين")
