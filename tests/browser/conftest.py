"""DIAL2MSA_TEST_BROWSER=firefox changes the browser; DIAL2MSA_TEST_PICTURES=DIR keeps pictures."""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

NAME = os.environ.get("DIAL2MSA_TEST_BROWSER", "chromium")
PICTURES = os.environ.get("DIAL2MSA_TEST_PICTURES")
DESKTOP, PHONE, A4 = (1120, 760), (360, 740), (688, 1016)  # A4 within the pages' margins.
# Playwright cannot follow a page that comes back from the back-forward cache.
_NO_PAGE_CACHE = {"browser.sessionhistory.max_total_viewers": 0}

# What sticks out of the page, and words that a line break cuts though they would fit on a line.
_MISFITS = """() => {
  const found = [], { clientWidth, scrollWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.push(`the page is ${scrollWidth} px wide`);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  for (let text; (text = texts.nextNode()); ) {
    if (!text.parentElement.checkVisibility({ contentVisibilityAuto: true })) continue;
    const scrolls = text.parentElement.closest(".scroll") && !matchMedia("print").matches;
    for (const { 0: word, index } of text.data.matchAll(/(?<!\\S)[\\p{L}\\d.]{2,12}(?!\\S)/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (boxes.some((box) => box.top >= boxes[0].bottom - 8)) found.push(`split: ${word}`);
      const isOut = boxes.some((box) => box.left < -1 || box.right > clientWidth + 1);
      if (isOut && !scrolls) found.push(`outside: ${word}`);
    }
  }
  return found.slice(0, 10);
}"""


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which other tests need.
def browser(downloads):
    if not (program := shutil.which(NAME)):
        pytest.skip(f"{NAME} is not on the PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        if NAME == "chromium":
            yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        else:
            yield playwright.firefox.launch(
                executable_path=program,
                channel="moz-firefox",
                downloads_path=downloads,
                firefox_user_prefs=_NO_PAGE_CACHE,
            )


@pytest.fixture
def tab(browser):
    """It must raise no error, run no markup of a user's, and ask nothing of another host."""
    page, faults = browser.new_page(viewport={"width": DESKTOP[0], "height": DESKTOP[1]}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    own = ("http://127.0.0.1:", "file:", "data:", "blob:")
    page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def saved(tab, downloads):
    """The name and text of the file that an action downloads."""

    def run(action):
        if NAME == "chromium":
            with tab.expect_download() as waiting:
                action()
            return waiting.value.suggested_filename, waiting.value.path().read_text("utf-8-sig")
        old = set(downloads.iterdir())  # Firefox does not tell Playwright of a download.
        action()
        tab.wait_for_timeout(5000)
        (path,) = set(downloads.iterdir()) - old
        return path.name, path.read_text("utf-8-sig")

    return run


@pytest.fixture
def picture(tab):
    def keep(name):
        if PICTURES:
            tab.screenshot(path=Path(PICTURES, f"{name}.png"), full_page=True)

    return keep


@pytest.fixture
def inspect(tab, picture):
    """Check what the tab shows on a desktop, a phone and paper, and with axe."""

    def run(name):
        for kind, (width, height) in {"desktop": DESKTOP, "phone": PHONE, "paper": A4}.items():
            if kind == "paper" and NAME != "chromium":  # Playwright cannot ask Firefox for print.
                continue
            if kind == "paper":
                tab.emulate_media(media="print")
            tab.set_viewport_size({"width": width, "height": height})
            tab.evaluate("new Promise(requestAnimationFrame)")  # Its resize event comes first.
            picture(f"{name}-{kind}")
            assert tab.evaluate(_MISFITS) == [], kind
            if kind == "desktop":
                assert not (results := Axe().run(tab)).violations_count, results.generate_report()
        if PICTURES and NAME == "chromium":
            tab.pdf(path=Path(PICTURES, f"{name}.pdf"), format="A4")
        tab.emulate_media(media="screen")

    return run
