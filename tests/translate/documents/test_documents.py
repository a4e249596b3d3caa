import io
import re
import zipfile

import pytest
from bs4 import BeautifulSoup
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dial2msa import InputError
from dial2msa.translate.documents import formats
from dial2msa.translate.documents.formats import translate_document, translate_file

PHRASES = {
    "مش هروح": "لن أذهب",
    "عم بكتب": "أكتب",
    "مش": "لست",
    "هروح": "سأذهب",
    "بكتب": "أكتب",
    "بكرة": "غدا",
    "دلوقتي": "في هذا الوقت",
    "العربية": "السيارة",
}


def toy(lines):
    """Its translation of مش هروح is not that of the two words apart."""
    return [re.sub("|".join(PHRASES), lambda found: PHRASES[found[0]], line) for line in lines]


def translated(text, suffix):
    return translate_document(text.encode(), "a" + suffix, toy).decode()


CUE = "1\n00:00:01,000 --> 00:00:02,500\n"
VTT = "WEBVTT بكرة\n\nNOTE بكرة\n\nSTYLE\n::cue(.بكرة) {}\n\nبكرة\n00:01.000 --> 00:02.000\n"
# What surrounds the prose and must stay, the prose, and its translation.
CASES = [
    (".srt", CUE + "%s\n", "انا مش\nهروح", "انا لن\nأذهب"),
    (".srt", CUE + "%s\n\n" + CUE, "{\\an8}<i>مش</i> هروح", "{\\an8}<i>لن</i> أذهب"),
    (".srt", CUE + "%s", "- مش\n- هروح", "- لست\n- سأذهب"),
    (".srt", CUE + "%s\n" + CUE, "عم\nبكتب", "أكتب"),
    (".srt", CUE + '<font face="بكرة">%s</font>', "بكرة & 2 < 3", "غدا & 2 < 3"),
    (".vtt", VTT + "<v بكرة>%s", "مش <00:01.500>هروح &amp;", "لن <00:01.500>أذهب &amp;"),
    (".vtt", VTT + "%s", "<v a>مش\n<v b>هروح", "<v a>لست\n<v b>سأذهب"),
    (".html", "<P class=بكرة>%s<!-- بكرة -->", "انا مش <b>هروح</b>.", "انا لن <b>أذهب</b>."),
    (".html", "<p>%s</p>", "مش\n    هروح<br>بكرة", "لن\n    أذهب<br>غدا"),
    (".html", "%s", "<td>مش<td>هروح", "<td>لست<td>سأذهب"),
    (".html", "%s", "<a>دلوقتي</a> مش هروح", "<a>في هذا الوقت</a> لن أذهب"),
    (".html", "%s", "مش هروح <a>دلوقتي</a> بكرة", "لن أذهب <a>في هذا الوقت</a> غدا"),
    (".html", "%s", "ال<b>عربية</b> بكرة", "ال<b>سيارة</b> غدا"),
    (".html", "%s", "ب<b>كرة</b> هنا", "<b>غدا</b> هنا"),
    (".html", "%s", "بكرة&nbsp;&lt;b&gt; &copy;", "غدا&nbsp;&lt;b&gt; &copy;"),
    (".html", "%s", "&#1605;&#1588;", "&#1604;&#1587;&#1578;"),
    (".html", "<script>'<p>بكرة'</script><pre>بكرة</pre><code>بكرة</code> %s", "بكرة", "غدا"),
    (".html", '<div translate="no"><div>بكرة</div>بكرة</div>%s', "بكرة", "غدا"),
    (".html", "<li translate=NO><p><b>بكرة<li>%s", "بكرة", "غدا"),
    (".html", '<p class="a notranslate">بكرة <i translate="yes">%s</i>', "بكرة", "غدا"),
    (".html", '<img src="بكرة" data-alt="بكرة" alt="%s">', "بكرة", "غدا"),
    (".html", "<title>%s</title><option>بكرة</option>", "بكرة", "غدا"),
    (".md", "---\ntitle: بكرة\n---\n# %s #\n", "بكرة", "غدا"),
    (".md", "> - %s\n", "انا مش\n>   **هروح** بكرة", "انا لن\n>   **أذهب** غدا"),
    (".md", "```\nبكرة\n```\n\n    بكرة\n\n`بكرة` %s", "بكرة", "غدا"),
    (".md", '[%s](بكرة "بكرة") <http://a.b/بكرة>', "بكرة", "غدا"),
    (".md", "![%s](بكرة.png) [بكرة] [^بكرة]\n\n[بكرة]: /بكرة\n", "*بكرة*", "*غدا*"),
    (".md", "%s", "**ب**كرة", "**\u2060**غدا"),
    (".md", "| a | b |\n|--|--|\n| %s |\n", "مش | هروح \\| بكرة", "لست | سأذهب \\| غدا"),
    (".md", '<div translate="no">\n\nبكرة\n\n</div>\n\n%s', "بكرة", "غدا"),
    (".md", '<span translate="no">بكرة</span> %s', "مش  \nهروح \\*", "لن  \nأذهب \\*"),
]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(("suffix", "frame", "old", "new"), CASES)
def test_only_the_prose_changes(suffix, frame, old, new, end):
    old, new = ((frame % each).replace("\n", end) for each in (old, new))
    assert translated(old, suffix) == new


PIECES = [*PHRASES, " ", " ", " ", "\n", "هنا", "x", ".", "&amp;"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "<b>", "</b>", "<i>", "</i>"])).map("".join))
def test_a_browser_shows_the_translation_of_what_it_showed(page):
    old, new = (BeautifulSoup(each, "html.parser") for each in (page, translated(page, ".html")))
    assume(not re.search(r"\s\s", old.text))
    tokens = re.compile(r"[ء-ي]+|\S").findall
    assert tokens(new.text) == tokens(toy([" ".join(old.text.split())])[0])
    assert [tag.name for tag in new()] == [tag.name for tag in old()]


MARKS = ["**", "`", "[", "](u)", "![", "\n\n", "> ", "- ", "\t", "|", "<b>", "\\", "# "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["بكرة", "بكرة", " ", "\n", *MARKS])).map("".join))
def test_markdown_renders_to_the_same_elements_and_code(text):
    old, new = (MarkdownIt().render(each) for each in (text, translated(text, ".md")))
    assert re.sub(r"[ء-ي\s\u2060]+", "", new) == re.sub(r"[ء-ي\s]+", "", old)
    old, new = (BeautifulSoup(each, "html.parser") for each in (old, new))
    assert [code.text for code in new("code")] == [code.text for code in old("code")]


def test_a_translation_cannot_become_markup():
    page = translate_document("<p>بكرة".encode(), "a.html", lambda _: ["<script>"]).decode()
    assert BeautifulSoup(page, "html.parser").p.text == "<script>"


@pytest.mark.parametrize("encoding", ["windows-1256", "iso-8859-6"])
def test_a_page_is_read_in_its_declared_encoding_and_declares_the_new_one(encoding):
    page = f'<meta charset="{encoding}"><p>مش هروح بكرة'.encode(encoding)
    assert translate_document(page, "a.HTM", toy).decode() == '<meta charset="utf-8"><p>لن أذهب غدا'


def test_a_byte_order_mark_stays():
    assert translated(f"\ufeff{CUE}بكرة", ".srt") == f"\ufeff{CUE}غدا"


W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def docx(body, start=""):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"{start}<w:document {W}>{body}</w:document>")
        archive.writestr("word/footnotes.xml", f"<w:footnotes {W}>{body}</w:footnotes>")
        archive.writestr("word/media/a.png", "بكرة")
    return content.getvalue()


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_word_keeps_its_runs_code_fields_and_other_parts():
    kept = run("بكرة", '<w:rStyle w:val="VerbatimChar"/>') + (
        "<w:r><w:instrText>بكرة</w:instrText><w:delText>بكرة</w:delText><w:t/></w:r>"
    )

    def body(*texts):
        box = f"<w:r><w:pict><w:p>{run(texts[3])}</w:p></w:pict></w:r>"
        return f"<w:p>{run(texts[0])}{run(texts[1], '<w:b/>')}{run(texts[2])}{box}{kept}</w:p>"

    result = translate_document(docx(body("مش ", "هرو", "ح &amp; ", "بكرة")), "a.docx", toy)
    got, right = (
        {name: archive.read(name).decode() for name in archive.namelist()}
        for archive in map(
            zipfile.ZipFile, map(io.BytesIO, (result, docx(body("لن ", "أذهب", " &amp; ", "غدا"))))
        )
    )
    assert got == right


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.srt", "بكرة".encode(), "no timing line"),
        ("a.pdf", b"", "not a document"),
        ("a.docx", b"text", "not a Word document"),
        ("a.docx", docx("")[:-30], "not a Word document"),
        ("a.docx", docx("<w:p>"), "damaged in word/document.xml"),
        ("a.docx", docx("", '<!DOCTYPE a [<!ENTITY b "c">]>'), "entities"),
        ("a.docx", docx("<w:p>" * 600), "512 deep"),
        ("a.html", b"<div>" * 600, "512 deep"),
        ("a.md", b">" * 60 + b" a", "50 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_documents_are_refused_by_name(name, content, cause):
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        translate_document(content, name, toy)


def test_sizes_are_limited(monkeypatch):
    monkeypatch.setattr("dial2msa.io.files.UNPACKED_FLOOR_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to over"):
        translate_document(docx(" " * 10**6), "a.docx", toy)
    monkeypatch.setattr(formats, "MAX_DOCUMENT_BYTES", 10)
    with pytest.raises(InputError, match="larger than"):
        translate_document(b" " * 11, "a.md", toy)


@pytest.mark.parametrize("output", ["a.srt", "b.vtt", "b.docx"])
def test_the_output_is_another_file_of_the_same_format(tmp_path, output):
    (tmp_path / "a.srt").write_text(CUE + "بكرة", encoding="utf-8")
    with pytest.raises(InputError):
        translate_file(tmp_path / "a.srt", tmp_path / output, toy)
    assert [each.read_text(encoding="utf-8") for each in tmp_path.iterdir()] == [CUE + "بكرة"]
