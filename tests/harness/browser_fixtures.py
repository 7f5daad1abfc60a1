import contextlib
import os
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import chromium
from tests.harness.profiles import Profiles
from tests.harness.timing import STEADY

expect.set_options(timeout=15_000)

# Drawing effects without a graphics card is slow, and some of the page waits for them to end.
_HURRY = """{
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...values) {
    return Object.assign(animate.apply(this, values), { playbackRate: 50 });
  };
}"""

# A test's page is too short-lived to gain from more processes or from optimised scripts.
_LIGHT = (
    # All the pages of a profile share its renderer.
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--in-process-gpu",
    "--audio-buffer-size=8192",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--max-optimized-bytecode-size=0 --no-maglev --single-threaded-gc",
    # Pages are laid out and painted, but no tile of pixels fits, so a screenshot would be blank.
    "--force-gpu-mem-available-mb=1",
    "--default-tile-width=1024",
    "--default-tile-height=1024",
)

_running = contextlib.ExitStack()


@cache
def _playwright():
    return _running.enter_context(sync_playwright())


@cache
def _browser(full):
    # The headless shell has no other way to allow the microphone.
    flags = _LIGHT if full else (*_LIGHT, "--use-fake-ui-for-media-stream")
    return Profiles(_running.enter_context(chromium.launch(_playwright(), full, flags)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Browsers last until a test needs none, since no event loop can run beside Playwright's."""
    try:
        return (yield)
    finally:
        if "browser_for" not in getattr(nextitem, "fixturenames", ()):
            _browser.cache_clear()
            _playwright.cache_clear()
            _running.close()


@pytest.fixture(scope="session")
def browser_for():
    if not chromium.find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.HOW_TO_GET)
    return _browser


@pytest.fixture
def open_page(browser_for, site):
    """Opens a path in a profile with no cookies. Script errors and CSP violations fail the test.

    Motion is reduced and effects are hurried, unless the test asks for the real `show`.
    Only the `full` browser, which is slower, shows notifications or refuses the microphone.
    Only a `cold` profile is sure to have nothing in its cache.
    """
    problems = []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_page(
        path="/",
        token=None,
        viewport=chromium.LAPTOP,
        at=site,
        show=False,
        full=False,
        cold=False,
        reduced_motion=None,
        permissions=None,
        **options,
    ):
        keep = at is site and not cold
        page = opened.enter_context(browser_for(full).page(keep, base_url=at.url, **options))
        if token:
            chromium.give_token(page.context, at, token)
        if permissions is not None:
            page.context.grant_permissions(permissions)
        page.emulate_media(reduced_motion=reduced_motion or ("no-preference" if show else "reduce"))
        page.set_viewport_size(viewport)
        page.add_init_script(STEADY if show else STEADY + _HURRY)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", note_violation)
        page.goto(path)
        return page

    with contextlib.ExitStack() as opened:
        yield open_page
    assert problems == []
