"""Matches, patterns and merges, laid out for a terminal."""

from collections.abc import Sequence
from typing import Any

from dial2msa.lexicon.lookup import Match
from dial2msa.lexicon.merge import Merged
from dial2msa.lexicon.patterns import Pattern

Table = tuple[list[str], list[list[Any]]]


def match_table(matches: Sequence[Match]) -> Table:
    """A row for each match, without the columns that all leave empty."""
    names = ["dialect", "msa", "variety", "lemma", "pos", "gloss", "probability", "count", "status"]
    names += ["match", "segments", "translation", "example"]
    rows = [match.to_json() for match in matches]
    shown = [name for name in names if any(row[name] for row in rows)]
    return shown, [[row[name] for name in shown] for row in rows]


def pattern_table(patterns: Sequence[Pattern]) -> Table:
    def shown(letters: str) -> str:
        return letters.replace(" ", "_") or "∅"

    rows = [
        [variety, kind, shown(old), shown(new), words, uses, "; ".join(map(" = ".join, examples))]
        for variety, (kind, old, new), words, uses, examples in patterns
    ]
    return ["variety", "kind", "dialect", "msa", "words", "uses", "examples"], rows


def merge_summary(merged: Merged, rows_read: int, conflicts_shown: int) -> str:
    entries, conflicts = merged
    untranslated = sum(not entry.msa for entry in entries)
    lines = [
        f"Read {rows_read:,} senses, and joined those that agree.",
        f"Wrote {len(entries) - untranslated:,} senses; conflicts: {len(conflicts):,}.",
    ]
    lines += [
        f"  {each.dialect}: kept {each.kept} ({each.kept_origin}),"
        f" not {each.rejected} ({each.rejected_origin})"
        for each in conflicts[:conflicts_shown]
    ]
    if 0 < conflicts_shown < len(conflicts):
        lines.append("  --conflicts FILE lists them all.")
    if untranslated:
        note = "have a gloss but no MSA, and are kept so; --cognates and --bridge may find it"
        lines.append(f"{untranslated:,} more {note}.")
    return "\n".join(lines)
