import numpy as np
import pytest

from dial2msa.phrases.extract import extract_phrases


@pytest.mark.parametrize("limits", [(1, 1), (3, 4), (4, 2), (7, 7)])
def test_extraction_agrees_with_brute_force(aligned, as_arrays, brute_force, limits):
    source, target, links = as_arrays(aligned)
    expected = [
        (
            row,
            source.offsets[row] + here.start,
            len(here),
            target.offsets[row] + there.start,
            len(there),
            len(set(here) - {i for i, _ in pair[2]}),
            len(set(there) - {j for _, j in pair[2]}),
        )
        for row, pair in enumerate(aligned)
        for here, there in brute_force(*pair, limits)
    ]
    found = extract_phrases(source, target, links, *limits)
    assert len(expected) > 100
    assert sorted(zip(*found, strict=True)) == sorted(expected)


def test_the_textbook_example_has_24_phrases(as_arrays):
    """michael assumes that he will stay in the house; michael geht davon aus , dass er ..."""
    links = [(0, 0), (1, 1), (1, 2), (1, 3), (2, 5), (3, 6), (4, 9), (5, 9), (6, 7), (7, 7), (8, 8)]
    arrays = as_arrays([(range(9), range(10), links)])
    assert len(extract_phrases(*arrays, 10, 10).sentences) == 24


def test_threads_change_nothing(aligned, as_arrays):
    arrays = as_arrays(aligned * 30)
    alone, together = (extract_phrases(*arrays, jobs=jobs) for jobs in (1, 3))
    assert np.array_equal(alone, together)
    assert len(alone.sentences) == 30 * len(extract_phrases(*as_arrays(aligned)).sentences)


def test_no_link_gives_no_phrase(as_arrays):
    assert not len(extract_phrases(*as_arrays([([1, 2], [3], [])])).sentences)
