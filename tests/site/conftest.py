"""What the site's tests share, since starting a browser or MkDocs costs more than most tests do."""

from functools import cache

import pytest
from browsing import chromium
from mkdocs.theme import Theme
from two_browsers import BROWSERS, ChromiumTab, firefox

from whydocs.publish.site import build, frame
from whydocs.system.templates import COMPILED_TEMPLATES


@pytest.fixture(scope="module", autouse=True)
def shared_frame_and_templates():
    """Each project would build the frame and compile the templates anew. A spawned command still does."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(frame, "_build", _frame_built_once)
        patch.setattr(build, "is_frame_kept", lambda root: True)
        patch.setattr(build, "_KeptTemplates", lambda root: COMPILED_TEMPLATES)
        patch.setattr(Theme, "get_env", _environment_with_compiled_templates)
        yield


def _environment_with_compiled_templates(theme, get_env=Theme.get_env):
    environment = get_env(theme)
    environment.bytecode_cache = COMPILED_TEMPLATES
    return environment


_frame_built_once = cache(frame._build)
_KeptTemplates = build._KeptTemplates


@pytest.fixture
def templates_on_disk(monkeypatch):
    monkeypatch.setattr(build, "_KeptTemplates", _KeptTemplates)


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
