import csv
import re
import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect

from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.web.app import create_app

TEXT, MSA = "مش عارف اعمل ايه دلوقتي", "لا أعرف ماذا أفعل الآن"
WORD, OWN = "الآن", "في هذه اللحظة"
MARKUP = "<img src=x onerror=alert(1)>"
ENTRIES = [
    Entry("عربية", "سيارة", "egy", "noun", "car"),
    Entry("دلوقتي", "الآن", "egy", "adv", "right now"),
    Entry("در", "استدر", "mgr", "", MARKUP),
]
CLIPBOARD = """window.copied = [];
if (navigator.clipboard) navigator.clipboard.writeText = async (text) => {
  if (window.refuses) throw new DOMException("refused", "NotAllowedError");
  copied.push(text);
};"""


@pytest.fixture(scope="module")
def address(browser, translator):
    translator.explain([TEXT])  # Compiles, so that no test takes that for a slow server.
    config = uvicorn.Config(create_app(translator, Lexicon(ENTRIES)), log_config=None)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(config)
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


@pytest.fixture
def page(tab, address):
    tab.add_init_script(CLIPBOARD)
    tab.goto(f"{address}#en")
    return tab


def settled(page):
    expect(page.locator("#msa")).to_have_attribute("aria-busy", "false")
    return page.text_content("#msa")


def paste(page, text):
    page.fill("#source", text)
    return settled(page)


def type_at(page, at, text):
    page.eval_on_selector(
        "#source", "(box, at) => { box.focus(); box.setSelectionRange(at, at) }", at
    )
    page.keyboard.type(text)
    return settled(page)


def correct(page, word=WORD, own=OWN):
    page.locator("#msa .word", has_text=word).last.click()
    page.fill("#correction", own)
    page.keyboard.press("Enter")
    return settled(page)


def test_a_choice_follows_its_word_and_no_other(page):
    paste(page, TEXT)
    assert correct(page) == MSA.replace(WORD, OWN)
    assert type_at(page, 0, "ليه؟ ").endswith(OWN)
    result = type_at(page, 99, ".\nتعال دلوقتي")
    assert (result.count(OWN), result.endswith(WORD)) == (1, True)
    edited = page.input_value("#source")
    assert OWN not in paste(page, edited.replace("عارف اعمل", "فاهم اقول"))
    assert paste(page, f"😀 {edited}") == f"😀 {result}"


def test_a_choice_outlasts_another_cut_of_the_words(page):
    """The server is made to translate the longer text as one phrase."""

    def as_one_phrase(route):
        text = "دلوقتي!"
        span = {"start": 0, "end": len(text), "msa_start": 0, "msa_end": 1, "msa": "س"}
        line = {"text": text, "msa": "س", "dialect": "egy", "spans": [span]}
        route.fulfill(json={"lines": [[line]]})

    paste(page, "دلوقتي")
    correct(page)
    page.route("**/translate", as_one_phrase, times=1)
    page.focus("#source")
    page.keyboard.press("End")
    page.keyboard.press("!")
    assert settled(page) == f"{OWN}!"


def test_chosen_words_are_spaced(page):
    """| parts gaps from words, and * marks the chosen word."""
    cases = {
        "|القلم| |*الخاص بي||ليس لك|": "القلم الخاص بي ليس لك",
        "|هذا| |*لي و| |ليس|": "هذا لي وليس",
        "|أ| |*| |ج|": "أ ج",
        "|أ| |*|، |ج|": "أ، ج",
        "|أ|\n|*| |ج| |*|": "أ\nج",
        "|أ||*ب| |ج|": "أ ب ج",
        "|*ب||ج|": "ب ج",
        "|و||*ب|": "وب",
        "|و||*| |ج|": "وج",
        "(|*| |ج|)": "(ج)",
    }
    script = """async (cases) => {
      const { respace } = await import("./static/spacing.js");
      return cases.map((each) => {
        const pieces = each.split("|").map((text, at) =>
          ({ text: text.replace("*", ""), isChosen: text[0] === "*", span: at % 2 }));
        respace(pieces);
        return pieces.map(({ text }) => text).join("");
      });
    }"""
    assert page.evaluate(script, list(cases)) == list(cases.values())


def test_the_keyboard_chooses_and_copy_takes_the_choice(page):
    page.click("#copy")
    expect(page.locator("#copied")).to_have_text("Nothing to copy", use_inner_text=True)
    paste(page, TEXT)
    page.locator("#msa .word").first.focus()
    for key in ("End", "Enter", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter"):
        page.keyboard.press(key)  # Back past the form, to the word as typed.
    expect(page.locator("#msa .word").last).to_be_focused()
    assert page.text_content("#msa .chosen").endswith("دلوقتي")
    page.click("#copy")
    assert page.evaluate("copied") == [settled(page)]
    page.evaluate("window.refuses = true")
    page.click("#copy")
    expect(page.locator("#copied")).to_contain_text("refused", use_inner_text=True)
    assert page.evaluate("String(getSelection())") == settled(page)


def test_long_text_is_translated_in_parts_and_never_cut(page, saved):
    text = f"{TEXT}. " * 260
    assert paste(page, text) == f"{MSA}. " * 260
    count = page.locator("#msa .word").count()
    expect(page.locator("#card-count")).to_have_text(f"60 / {count}")
    page.click("#more-cards button")
    expect(page.locator(".pair")).to_have_count(180)
    page.fill("#source", text := "a" * 50_000 + f"\n{TEXT}")
    expect(page.locator("#full")).to_be_in_viewport()
    assert page.input_value("#source") == text
    assert saved(page.locator("#as-file").click)[1] == text.replace(TEXT, MSA) + "\n"


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        (lambda route: route.abort(), "cannot be reached"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad gateway"), "cannot be reached"),
        (lambda route: None, "slow"),
    ],
    ids=["stopped", "proxy", "paused"],
)
def test_a_failing_server_loses_nothing_and_copies_nothing_stale(page, trouble, message):
    paste(page, TEXT)
    first = correct(page)
    page.route("**/translate", trouble, times=1)
    page.focus("#source")
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(f"\n{TEXT}!")
    page.click("#copy")
    assert page.evaluate("copied") == []
    expect(page.locator("#notice")).to_contain_text(message, use_inner_text=True)
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
    assert page.text_content("#msa") == f"{first}\n…"
    page.click("#retry")
    assert settled(page) == f"{first}\n{MSA}!"
    expect(page.locator("#notice")).to_be_hidden()


def test_an_example_and_clear_can_be_undone(page):
    paste(page, TEXT)
    own = correct(page)
    page.click("#clear")
    assert settled(page) == ""
    page.keyboard.press("Control+z")
    assert settled(page) == own
    for at in (1, 2):
        page.locator("[data-example]").nth(at).click()
    assert OWN not in settled(page)
    page.click("#undo")
    assert (page.input_value("#source"), settled(page)) == (TEXT, own)


def test_one_language_and_the_text_hold_through_reloads(page, inspect):
    def reason():
        page.locator("#msa .word").first.click()
        return page.inner_text("#reason")

    paste(page, TEXT)
    own = correct(page)
    page.reload()
    assert (settled(page), page.title()) == (own, "From dialect to Standard Arabic · dial2msa")
    assert page.get_attribute("#source", "placeholder").isascii()
    assert re.search("[a-z]", reason())
    page.click("nav a")
    expect(page.locator("h1")).to_have_text("HTTP API", use_inner_text=True)
    page.click("#language")
    expect(page.locator("section").first).to_contain_text("دفعة نصوص", use_inner_text=True)
    expect(page.locator("section").first).to_contain_text('"auto" | "egy" | "glf"')
    form = page.locator("form", has_text='"texts"').first
    form.get_by_role("button").click()
    expect(form.locator("pre")).to_contain_text('200 { "msa": [')
    inspect("api")
    page.go_back()
    expect(page.locator("#source")).to_have_value(TEXT)
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    assert settled(page) == own
    assert not re.search("[a-z]", reason())


def test_the_lexicon_gives_senses_or_nothing(page):
    rows = page.locator("#matches tbody td:first-child")
    searches = {"now": ["دلوقتي"], "door": [], "وعربيتك": ["عربية"], "": [], "هنسافر": ["هنسافر"]}
    for word, found in searches.items():
        page.fill("#word", word)
        expect(rows).to_have_text(found)
    page.fill("#word", "عربية دلوقتي")
    expect(rows).to_contain_text(["عربية", "دلوقتي"])
    paste(page, "دلوقتي")
    page.click("#msa .word")
    page.click("#look-up")
    expect(rows).to_have_text(["دلوقتي"])


def test_corrected_sentences_are_downloaded(page, saved):
    paste(page, f"ليه كده؟ {TEXT}. خلاص\nشكرا")
    correct(page)
    name, content = saved(page.locator("#corrections").click)
    pair = {"dialect": f"{TEXT}.", "msa": f"{MSA.replace(WORD, OWN)}."}
    assert (name, list(csv.DictReader(content.splitlines()))) == ("corrections.csv", [pair])


def drop(page, name, text):
    script = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, [name, text])


def test_a_dropped_file_comes_back_and_its_names_stay_text(page, saved):
    drop(page, f"{MARKUP}.exe", "")
    expect(page.locator("#file-status")).to_contain_text(
        f"{MARKUP}.exe It is not", use_inner_text=True
    )
    drop(page, "منشورات.CSV", f"id,{MARKUP}\n1,{TEXT}\n")
    expect(page.locator("#column")).to_have_value(MARKUP)
    name, content = saved(page.locator("#file-status form button").click)
    assert (name, content) == ("منشورات-msa.CSV", f"id,{MARKUP},msa\n1,{TEXT},{MSA}\n")
    cue = "1\n00:00:01,000 --> 00:00:02,000\n{}\n"
    subtitles = saved(lambda: drop(page, "a.b.srt", cue.format(TEXT)))
    assert subtitles == ("a.b-msa.srt", cue.format(MSA))
    drop(page, "broken.xlsx", "no workbook")
    expect(page.locator("#notice")).to_contain_text("the file: ")


def test_markup_stays_text(page):
    text = f"👨‍👩‍👧 {MARKUP} دلوقتي\n\n@user_1 https://example.org/a?b=1&c=2\n"
    assert paste(page, text) == text.replace("دلوقتي", WORD)
    assert correct(page, own=MARKUP) == text.replace("دلوقتي", MARKUP)
    assert (page.text_content("#mirror"), page.text_content("#mirror span")) == (text, "دلوقتي")
    page.fill("#word", "در")
    expect(page.locator("#matches")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_page_fits_and_is_accessible(page, address, inspect, picture, language):
    page.goto(f"{address}#{language}")
    if language == "en":
        page.emulate_media(color_scheme="dark")
    paste(page, f"{TEXT}، الكتاب ده حلو اوي\nبس احنا مبنعرفش اسم المؤلف")
    page.fill("#word", "وعربيتك")
    expect(page.locator("#matches")).to_contain_text("سيارة")
    page.set_viewport_size({"width": 360, "height": 740})
    word = page.locator("#msa .word", has_text="عرف").last
    word.click()
    expect(page.locator("#choices")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 1120, "height": 760})
    word.click()
    expect(page.locator("#mirror .lit")).to_have_text(page.text_content("#choices-title"))
    inspect(f"page-{language}")
