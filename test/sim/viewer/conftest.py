import pytest
from browser import Tab, launched


@pytest.fixture(scope="package")
def page():
    with launched() as browser:
        yield browser.new_page()


@pytest.fixture
def tab(page, tmp_path):
    errors = []

    def keep(error):
        errors.append(error)

    page.set_viewport_size({"width": 1900, "height": 1200})
    page.on("pageerror", keep)
    yield Tab(page, tmp_path)
    page.goto("about:blank")
    page.remove_listener("pageerror", keep)
    assert not errors
