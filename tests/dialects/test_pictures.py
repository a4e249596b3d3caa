import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from dial2msa.dialects import pictures
from dial2msa.dialects.grouping import cluster, project
from dial2msa.dialects.matrix import Distances


def distances(names, points):
    return Distances("test", "", names, squareform(pdist(points))[None])


def test_newick_has_the_average_heights_and_quotes_odd_names():
    tree = cluster(distances(["a", "it's (b)", "مصر"], [[0], [2], [7]]))
    pairs = "a:1.000000,'it''s (b)':1.000000", "'it''s (b)':1.000000,a:1.000000"
    forms = "(({}):2.000000,مصر:3.000000);", "(مصر:3.000000,({}):2.000000);"
    assert tree.newick() in [form.format(pair) for form in forms for pair in pairs]


def test_the_map_recovers_points_on_a_plane():
    points = [[0, 0], [3, 0], [0, 4], [5, 5]]
    plane = project(distances(list("abcd"), points))
    np.testing.assert_allclose(pdist(plane.points), pdist(points))
    assert plane.fit == pytest.approx(1)


def test_heat_map_cells_follow_their_labels():
    places = {"a": 0, "b": 10, "c": 1}
    result = distances(list(places), [[place] for place in places.values()])
    axes = pictures.heat_map(result, cluster(result)).axes[0]
    drawn = np.array([places[label.get_text()] for label in axes.get_yticklabels()])
    assert drawn[1] != 10  # The two near varieties are neighbours.
    assert (axes.images[0].get_array().data == abs(drawn[:, None] - drawn)).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("draw", [pictures.heat_map, pictures.dendrogram, pictures.plane_map])
def test_equal_varieties_with_odd_names_are_drawn_repeatably(draw):
    result = distances([r"$\frac$", "x" * 500], [[1], [1]])
    first, second = (pictures.picture_bytes(draw(result, cluster(result)), ".svg") for _ in "ab")
    assert first == second and b"nan" not in first


def test_arabic_labels_are_joined_and_run_right_to_left():
    def glyphs(name):
        result = distances([name, "x"], [[0], [1]])
        svg = pictures.picture_bytes(pictures.dendrogram(result, cluster(result)), ".svg").decode()
        label = svg.split(f"<!-- {name} -->")[1].split("</g>")[0]
        return [use.split('"')[0] for use in label.split('xlink:href="')[1:]]

    # From the left: final reh, medial sad, initial meem. Each is drawn alone for comparison.
    shapes = [glyphs(form)[0] for form in "\ufeae\ufebc\ufee3"]
    assert glyphs("\u0645\u0635\u0631") == shapes
