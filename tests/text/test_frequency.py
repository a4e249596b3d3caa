import pytest
from wordfreq import get_frequency_dict, zipf_frequency

from dial2msa.text.frequency import frequency, zipf


def test_frequencies_are_those_of_the_word_list():
    listed = get_frequency_dict("ar")
    assert all(frequency(word) == listed[word] for word in list(listed)[::500])
    assert frequency("ضضثثققضض") == 0


def test_a_normalised_word_is_as_common_as_its_commonest_spelling():
    assert zipf("مدرسه") == pytest.approx(zipf_frequency("مدرسة", "ar"))
    assert zipf("في مدرسه") == zipf("مدرسه") < zipf("في")
    assert zipf("ضضثثققضض") == zipf("") == 0
