"""Use the web page in Chromium, by mouse, keyboard and touch, and save screenshots to look at.

Needs `chromium` on the path, an Arabic font (Debian: fonts-noto-core) and `pip install playwright`.

Example: python scripts/check_page.py screenshots && cp screenshots/page.png docs/
"""

import argparse
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright
from serving import running_server

EGYPTIAN = "مش عارف اعمل ايه دلوقتي، الكتاب ده حلو اوي\nبس مبنلقيش حد يشتريه"
AMBIGUOUS = "ومبنلقيش حاجة\nهو ده اللي بقى\nعاد راه خلاص ماشي\nطب يلا بقى كمان زي ما كنتو شايفين"
MARKUP = "<img src=x onerror=alert(1)>"


def type_text(page: Page, text: str) -> dict:
    """The server's answer, once the page shows it."""
    with page.expect_response("**/translate") as response:
        page.fill("#source", text)
    answer = response.value.json()
    expect(page.locator("#msa")).to_have_text(answer["msa"])
    return answer


def check_mouse(page: Page, folder: Path) -> None:
    spans = [span for line in type_text(page, EGYPTIAN)["lines"] for span in line["spans"]]
    expect(page.locator("#detected .tag:visible")).to_have_attribute("data-code", "egy")

    typed = page.locator("#mirror span", has_text="دلوقتي").bounding_box()
    page.mouse.move(typed["x"] + typed["width"] / 2, typed["y"] + typed["height"] / 2)
    expect(page.locator("#msa .lit")).to_contain_text("الآن")

    at, span = min(enumerate(spans), key=lambda each: each[1]["confidence"])
    word = page.locator("#msa .word").nth(at)
    word.hover()
    expect(page.locator("#mirror .lit")).to_have_text(span["source"])
    page.fill("#word", "وعربيتك")
    expect(page.locator("#matches")).to_contain_text("سيارة")
    word.click()
    page.screenshot(path=folder / "page.png", full_page=True)
    page.locator("#options button").nth(1).click()
    expect(word).to_have_text(span["alternatives"][0]["msa"])
    page.click("#copy")
    expect(page.locator("#copied span").first).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.text_content("#msa")

    page.click("#dialects label:has([value=mgr])")
    expect(page.locator("#detected .tag:visible")).to_have_attribute("data-code", "mgr")


def check_keyboard(page: Page, folder: Path) -> None:
    page.keyboard.type("شو بدك تعمل هلق؟", delay=20)
    words = page.locator("#msa .word")
    expect(words.last).to_contain_text("الآن")
    for key in ("Tab", "Tab", "ArrowLeft"):
        page.keyboard.press(key)
    expect(words.nth(1)).to_be_focused()
    for key in ("End", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#choices")).to_be_hidden()
    for key in ("Enter", "ArrowUp", "ArrowUp", "Enter"):  # The last choice is the word as typed.
        page.keyboard.press(key)
    expect(words.last).to_contain_text("هلق")
    expect(words.last).to_be_focused()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#word")).to_be_focused()
    expect(page.locator("#matches")).to_contain_text("الآن")
    page.click("#language")
    page.emulate_media(color_scheme="dark")
    page.screenshot(path=folder / "english-dark.png", full_page=True)


def check_hard_text(page: Page, folder: Path) -> None:
    text = f"👨‍👩‍👧 {MARKUP} دلوقتي\n\n@user_1 شو بدك؟ https://example.org/a?b=1&c=2\n"
    answer = type_text(page, text)
    assert (page.text_content("#mirror"), page.text_content("#msa")) == (text, answer["msa"])
    expect(page.locator("#mirror span").first).to_have_text("دلوقتي")
    expect(page.locator("img")).to_have_count(0)
    page.screenshot(path=folder / "hard-text.png")
    spans = [span for line in type_text(page, AMBIGUOUS)["lines"] for span in line["spans"]]
    doubtful = [span["msa"] for span in spans if span["confidence"] < 0.5]
    assert doubtful, "this model doubts no word of AMBIGUOUS; write a harder text"
    expect(page.locator("#msa .doubtful")).to_have_text(doubtful)
    page.screenshot(path=folder / "doubtful.png")
    type_text(page, "شو بدك؟ " * 1000)
    expect(page.locator("#full")).to_be_visible()
    page.route("**/translate", lambda route: route.abort(), times=1)
    page.fill("#source", "شو")
    expect(page.locator("#error")).to_be_visible()
    expect(page.locator("#msa")).to_be_empty()
    page.click("#clear")
    expect(page.locator("#error")).to_be_hidden()


def check_phone(page: Page, folder: Path) -> None:
    page.locator("[data-example]").nth(3).tap()
    page.locator("#msa .word").last.tap()
    expect(page.locator("#choices")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    page.screenshot(path=folder / "phone.png", full_page=True)


def check_docs(page: Page, folder: Path) -> None:
    page.click("nav a")
    expect(page.locator("form")).to_have_count(4)
    for form in page.locator("form").all():
        form.get_by_role("button").click()
        expect(form.locator("pre")).to_contain_text("200")
    page.screenshot(path=folder / "api.png", full_page=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the screenshots")
    parser.add_argument("-m", "--model")
    args = parser.parse_args()
    desktop = {
        "viewport": {"width": 1120, "height": 760},
        "permissions": ["clipboard-read", "clipboard-write"],
    }
    phone = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the path")
    expect.set_options(timeout=30_000)

    with running_server(args.model) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        errors, urls = [], []
        for check in (check_mouse, check_keyboard, check_hard_text, check_phone, check_docs):
            page = browser.new_page(**(phone if check is check_phone else desktop))
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda request: urls.append(request.url))
            page.goto(address)
            check(page, args.folder)
            page.close()
            print(check.__name__, "passed")
        assert not errors, errors
        assert all(url.startswith(f"{address}/") for url in urls), urls


if __name__ == "__main__":
    main()
