import pytest

from dial2msa.text.passage import slices
from dial2msa.text.protected import find_translatable


def words(*lines):
    passage = find_translatable(lines).passage
    return slices(passage.text, passage.starts, passage.stops)


@pytest.mark.parametrize(
    "heading",
    [
        "12/03/2024, 10:15 - ابو زين: ",
        "3/12/24, 9:05\u202fPM - هلا 🌸: ",
        "\u200e[12/03/2024, 10:15:22 م] ~\u202fهلا: ",
        "١٢\u200f/٣\u200f/٢٠٢٤، ١٠:١٥ ص - هلا: ",
        "[10:15 AM, 12/03/2024] هلا: ",
        "[12.03.2024 10:15] هلا: ",
        "2024-03-12 10:15:22 هلا: ",
        "[10:15] <هلا> ",
    ],
)
def test_only_the_message_is_translated(heading):
    line = heading + "قالي: مش جاي"
    assert words(line, line) == ["قالي", "مش", "جاي"] * 2


def test_lines_with_no_message_stay():
    assert words("هلا, [12.03.2024 10:15]", "12/03/2024, 10:15 - هلا غادرت", "مش") == ["مش"]


@pytest.mark.parametrize("line", ["هلا: مش", "10:15 هلا: مش", "[10:15] هلا مش", "12/03 هلا: مش"])
def test_a_colon_or_a_time_alone_makes_no_sender(line):
    assert words(line) == ["هلا", "مش"]
