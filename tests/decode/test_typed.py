import pytest


@pytest.mark.parametrize(
    ("regional", "standard"),
    [
        ("ڤالت", "قالت"),
        ("ﭬﺎلت", "قالت"),
        ("فوڤ", "فوق"),
        ("گلبي", "قلبي"),
        ("چان", "كان"),
        ("ڤيديو", "فيديو"),
    ],
)
def test_a_regional_letter_is_read_as_the_word_that_it_makes(translator, regional, standard):
    typed, expected = translator.translate([f"مش {regional}", f"مش {standard}"], "mgr")
    assert typed == expected
