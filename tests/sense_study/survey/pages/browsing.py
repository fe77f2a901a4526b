"""Steps that the browser tests share."""

from axe_playwright_python.sync_playwright import Axe

NEXT = ".next button"
PHONE = {"width": 360, "height": 740}


def press(page, selector):
    with page.expect_navigation():
        page.click(selector)


def agree(page):
    press(page, "[name=consent][value=agree]")
    return page


def arrived(page):
    """Skips the half second in which a new page takes no taps."""
    page.evaluate("document.getAnimations().forEach(pause => pause.finish())")
    return page


def progress(page):
    return page.inner_text(".progress").strip()


def assert_accessible(page):
    assert Axe().run(page).generate_report() == "Found 0 accessibility violations:\n"
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
