"""A user's verdicts on senses, which outlast the lexicon that they were written in."""

from collections.abc import Iterable, Sequence

from dial2msa.lexicon.entries import REJECTED, Entry, form_keys
from dial2msa.text.normalize import plain
from dial2msa.text.regional import regional_letters
from dial2msa.text.varieties import group_of


def word_key(entry: Entry) -> str:
    """What the rows of one word share, however it is spelled or cited."""
    return "".join(form_keys(entry.dialect)[:1]) + regional_letters(entry.dialect)


def _sense_key(entry: Entry) -> tuple[str, str]:
    """The MSA keeps its spelling, so that امزح can be rejected and أمزح checked."""
    return word_key(entry), plain(entry.msa).partition("/")[0].strip() or entry.gloss


class Marks:
    """Rows by the sense that they speak of. The first that fits counts."""

    def __init__(self, rows: Iterable[Entry]) -> None:
        self._rows: dict[tuple[str, str], list[Entry]] = {}
        for row in rows:
            self._rows.setdefault(_sense_key(row), []).append(row)

    def of(self, entry: Entry) -> Entry | None:
        """A row of a whole group, or of no variety, also speaks for the varieties in it."""
        varieties = None, entry.variety, entry.variety and group_of(entry.variety)
        for row in self._rows.get(_sense_key(entry), ()) if self._rows else ():
            cited = {row.cited_pos(), entry.cited_pos()} - {""}
            if row.variety in varieties and len(cited) < 2:
                return row
        return None

    def rejects(self, entry: Entry) -> bool:
        return entry.status == REJECTED or bool((row := self.of(entry)) and row.status == REJECTED)


def without_rejected(entries: Sequence[Entry]) -> list[Entry]:
    """A sense that one row rejects is gone from all, unless an earlier row has checked it."""
    marks = Marks(entry for entry in entries if entry.is_marked())
    return [entry for entry in entries if not marks.rejects(entry)]


def carry_marks(entries: Sequence[Entry], earlier: Iterable[Entry]) -> list[Entry]:
    """New entries, with the rows of an earlier lexicon that have a status or a note.

    Such a row stays as it was written, with new figures. One that is not found again comes
    before its word's other senses, since it may be their correction.
    """
    own = (row for row in earlier if row.status or any(cell.strip() for _, cell in row.notes))
    rows = list(dict.fromkeys(own))
    marks, found, renewed = Marks(rows), set(), []
    for entry in entries:
        if (row := marks.of(entry)) and row.variety == entry.variety and row not in found:
            found.add(row)
            figures = ("probability", "reverse_probability", "count")
            entry = row._replace(**{name: getattr(entry, name) for name in figures})
        elif row and row.is_marked():
            entry = entry._replace(status=row.status)
        renewed.append(entry)
    lost: dict[str, list[Entry]] = {}
    for row in rows:
        if row not in found:
            lost.setdefault(word_key(row), []).append(row)
    placed = [row for entry in renewed for row in (*lost.pop(word_key(entry), ()), entry)]
    return placed + [row for of_word in lost.values() for row in of_word]


def keep_marks(entries: Sequence[Entry], earlier: Iterable[Entry]) -> list[Entry]:
    """Merged entries, with the verdicts of the file that they replace where they have none."""
    merged = Marks(filter(Entry.is_marked, entries))
    return carry_marks(entries, (row for row in earlier if row.is_marked() and not merged.of(row)))
