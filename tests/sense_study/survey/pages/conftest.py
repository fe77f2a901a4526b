import pytest

from tests.sense_study.survey.pages.browsing import PHONE


@pytest.fixture
def visit(browser, site):
    contexts = []

    def open_page(slug, **options):
        contexts.append(browser.new_context(**{"viewport": PHONE} | options))
        contexts[-1].set_default_timeout(60_000)
        page = contexts[-1].new_page()
        page.goto(f"{site.url}/s/{slug}/")
        return page

    yield open_page
    for context in contexts:
        context.close()
