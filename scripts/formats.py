"""The same lines in each format that `translate` reads, for timing."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pyarrow as pa
import pyarrow.parquet as pq
from samples import write_lines

from dial2msa.io.tables import write_table

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_LATIN = "a a e a b t th j 7 kh d dh r z s sh s d t z 3 gh f 9 k l m n h ou i a a 2 2 2"
_ARABIZI = str.maketrans(
    dict(zip("اأإآبتثجحخدذرزسشصضطظعغفقكلمنهويىةءئؤ", _LATIN.split(), strict=True))
)


def _styled(line: str, before: str, after: str) -> str:
    """With the second word set off."""
    first, *rest = escape(line).split()
    return " ".join([first, *(before + word + after for word in rest[:1]), *rest[1:]])


def write_formats(folder: Path, lines: Sequence[str]) -> None:
    """As da.srt, da.csv and so on, and as arabizi.txt, which is spelled letter for letter."""
    times = [f"{at // 3600:02}:{at // 60 % 60:02}:{at % 60:02}" for at in range(len(lines))]
    tagged = [_styled(line, "<i>", "</i>") for line in lines]
    cues = list(enumerate(zip(times, tagged, strict=True), 1))
    texts = {
        "srt": "".join(f"{n}\n{at},000 --> {at},900\n{text}\n\n" for n, (at, text) in cues),
        "vtt": "WEBVTT\n\n" + "".join(f"{at}.000 --> {at}.900\n{x}\n\n" for _, (at, x) in cues),
        "html": "".join(f"<p>{line}</p>\n" for line in tagged),
        "md": "".join(_styled(line, "*", "*") + "\n\n" for line in lines),
    }
    for suffix, text in texts.items():
        (folder / f"da.{suffix}").write_text(text, "utf-8")
    run, bold = '<w:r><w:t xml:space="preserve">', "<w:r><w:rPr><w:b/></w:rPr><w:t>"
    styled = (_styled(line, f"</w:t></w:r>{bold}", f"</w:t></w:r>{run}") for line in lines)
    body = "".join(f"<w:p>{run}{line}</w:t></w:r></w:p>" for line in styled)
    with ZipFile(folder / "da.docx", "w", ZIP_DEFLATED) as file:
        document = f'<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>'
        file.writestr("word/document.xml", document)
    for suffix in ("csv", "jsonl", "xlsx"):
        write_table(folder / f"da.{suffix}", ("id", "text"), enumerate(lines))
    pq.write_table(pa.table({"id": range(len(lines)), "text": lines}), folder / "da.parquet")
    write_lines(folder / "arabizi.txt", (line.translate(_ARABIZI) for line in lines))
