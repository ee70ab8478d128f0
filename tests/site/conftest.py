"""What the site's tests share, since starting a browser or MkDocs costs more than most tests do."""

from unittest import mock

import pytest
from browsing import chromium
from mkdocs.theme import Theme
from two_browsers import BROWSERS, ChromiumTab, firefox

from whydocs.system.templates import COMPILED_TEMPLATES


@pytest.fixture(scope="module", autouse=True)
def themes_compiled_once():
    """MkDocs would compile its theme's templates for every build."""
    get_env = Theme.get_env

    def with_compiled_templates(theme):
        environment = get_env(theme)
        environment.bytecode_cache = COMPILED_TEMPLATES
        return environment

    with mock.patch.object(Theme, "get_env", with_compiled_templates):
        yield


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright's event loop would be in the way of the tests that start their own."""
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def firefox_tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture(scope="module", params=BROWSERS)
def either_browser(request):
    if request.param == "firefox":
        tab = request.getfixturevalue("firefox_tab")
    else:
        tab = ChromiumTab(request.getfixturevalue("browser").new_page(viewport={"width": 1280, "height": 800}))
    yield tab
    tab.goto("about:blank")
