"""Showing links: as Pharaoh lines, as a table of the words that go together, or as a picture."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.corpus.pairs import Pair
from dial2msa.io.files import AnyPath, write_text
from dial2msa.io.formats import HTML_SUFFIXES, TABLE_SUFFIXES, check_format, format_suffix
from dial2msa.io.tables import check_table_format, write_table

Links = Sequence[Sequence[int]]

MOST_ABREAST = 3  # The words that fit side by side on a phone.


def pharaoh_lines(links: Ragged) -> Iterator[str]:
    """`0-0 1-2` for each pair: source and target positions, from 0."""
    size = int(links.values.max(initial=0)) + 1
    names = np.array([f"{i}-{j}" for i in range(size) for j in range(size)], object)
    named = names[links.values[:, 0] * size + links.values[:, 1]].tolist()
    return (" ".join(named[start:stop]) for start, stop in pairwise(links.offsets.tolist()))


def link_groups(links: Links, n: int, m: int) -> list[tuple[list[int], list[int]]]:
    """The source and target positions that links join, in source order. Every word is in one.

    A target word with no link stands alone, after the group of the target word before it.
    """
    groups = [({i}, set[int]()) for i in range(n)]
    for i, j in links:
        first, *others = (group for group in groups if i in group[0] or j in group[1])
        for other in others:
            groups.remove(other)
            first[0].update(other[0])
            first[1].update(other[1])
        first[1].add(j)
    place = 0
    for j in range(m):
        found = next((at for at, group in enumerate(groups) if j in group[1]), None)
        if found is None:
            groups.insert(place, (set(), {j}))
        place = (place if found is None else found) + 1
    return [(sorted(sources), sorted(targets)) for sources, targets in groups]


def table_rows(pairs: Sequence[Pair], links: Ragged) -> Iterator[tuple[int, str, str]]:
    """The number of the pair, from 1, and each group's dialect and MSA words as typed."""
    for at, pair in enumerate(pairs):
        source, target = pair.source.split(), pair.target.split()
        if not (row := links.row(at).tolist()):  # Nothing to set apart, and maybe very long.
            yield at + 1, " ".join(source), ""
            yield at + 1, "", " ".join(target)
            continue
        for left, right in link_groups(row, len(source), len(target)):
            yield at + 1, " ".join(source[i] for i in left), " ".join(target[j] for j in right)


class Drawing(NamedTuple):
    sources: list[int]
    targets: list[int]
    is_moved: bool  # Its MSA words stand elsewhere in their sentence.


def drawings(links: Links, n: int, m: int) -> Iterator[Drawing]:
    """The shortest runs that no link leaves; one too wide comes as its groups of linked words."""
    groups = link_groups(links, n, m) if links else [(list(range(n)), []), ([], list(range(m)))]
    run, sources, targets, done = [], list[int](), list[int](), (0, 0)
    for group in groups:
        run.append(group)
        sources, targets = sorted(sources + group[0]), sorted(targets + group[1])
        ends = done[0] + len(sources), done[1] + len(targets)
        if all(side[-1] < end for side, end in zip((sources, targets), ends, strict=True) if side):
            if max(len(sources), len(targets)) <= MOST_ABREAST:
                yield Drawing(sources, targets, False)
            else:
                yield from (Drawing(*each, is_moved=len(run) > 1) for each in run)
            run, sources, targets, done = [], [], [], ends


def render_picture(pairs: Sequence[Pair], links: Ragged) -> str:
    """Each pair is cut into small drawings, which wrap as the words of a line do."""
    from dial2msa.io.pages import render_page

    def pictures() -> Iterator[tuple[object, ...]]:
        for at, pair in enumerate(pairs):
            source, target, row = pair.source.split(), pair.target.split(), links.row(at).tolist()
            yield source, target, pair.dialect, row, drawings(row, len(source), len(target))

    return render_page("alignment.html", pictures=pictures(), most_abreast=MOST_ABREAST)


def format_for(path: AnyPath, form: str | None = None) -> str:
    """pharaoh, table or html: that of the file's name, unless one is asked for that it allows."""
    suffix = format_suffix(path)
    named = (
        "html" if suffix in HTML_SUFFIXES else "table" if suffix in TABLE_SUFFIXES else "pharaoh"
    )
    form = form or named
    if form == "table":
        check_table_format(path)
    else:
        check_format(path, f"--format {form}", HTML_SUFFIXES if form == "html" else ())
    return form


def write_links(path: AnyPath, pairs: Sequence[Pair], links: Ragged, form: str | None) -> None:
    if (form := format_for(path, form)) == "table":
        write_table(path, ("pair", "dialect", "msa"), table_rows(pairs, links))
        return
    with write_text(path) as file:
        if form == "html":
            file.write(render_picture(pairs, links))
        else:
            file.write("\n".join([*pharaoh_lines(links), ""]))
