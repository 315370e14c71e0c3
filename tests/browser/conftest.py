import shutil
from contextlib import ExitStack

import pytest


@pytest.fixture(scope="package")
def browser(qapp):
    if not shutil.which("chromium"):
        pytest.skip("The browser tests need Chromium, and there is no `chromium` on the PATH.")
    pytest.importorskip("playwright", reason="The browser tests need Playwright for Python.")
    from tests.browser.harness import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def open_table(browser, qtbot, tmp_path):
    """Opens a table whose party are the given characters."""
    from tests.browser.harness import Table

    with ExitStack() as stack:
        yield lambda *party, **more: stack.enter_context(Table(browser, tmp_path, party, **more))
