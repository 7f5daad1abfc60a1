"""Browser profiles of one page each, which are cleaned and used again.

A new profile starts a renderer with nothing compiled, and a new page empties its renderer's cache.
"""

import contextlib
from collections import defaultdict
from unittest import mock

from playwright.sync_api import Error

# A profile with any other option is needed too seldom to be worth keeping.
_USUAL = {"base_url", "locale", "has_touch"}
# What these add outlasts a navigation, and each returns what takes it away again.
_LASTING = "add_init_script", "expose_binding", "expose_function", "route"
# A fake clock cannot be taken out of a profile.
_CLEAN = """() => {
  localStorage.clear();
  sessionStorage.clear();
  return location.pathname === "/healthz" && String(Date.now).includes("[native code]");
}"""


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._idle = defaultdict(list)

    @contextlib.contextmanager
    def page(self, keep, **options):
        """With `keep`, the server at `base_url` must outlast the test."""
        if not (keep and options.keys() <= _USUAL):
            with self._browser.new_context(**options) as context:
                yield context.new_page()
            return
        idle = self._idle[str(sorted(options.items()))]
        page = idle.pop() if idle else self._browser.new_context(**options).new_page()
        with _undoing(page):
            yield page
        if _clean(page):
            idle.append(page)
        else:
            page.context.close()


@contextlib.contextmanager
def _undoing(page):
    def undone_later(add):
        return lambda *values, **named: undo.enter_context(add(*values, **named))

    def on(event, listener, listen=page.on):
        listen(event, listener)
        undo.callback(page.remove_listener, event, listener)

    noting = {name: undone_later(getattr(page, name)) for name in _LASTING}
    with mock.patch.multiple(page, on=on, **noting), contextlib.ExitStack() as undo:
        yield


def _clean(page):
    """False if the page cannot be made as new."""
    context = page.context
    if context.pages != [page]:
        return False
    context.set_offline(False)
    try:
        page.goto("/healthz")
        is_clean = page.evaluate(_CLEAN)
    except Error:
        # The page was on its way to somewhere else.
        return False
    context.clear_cookies()
    context.clear_permissions()
    page.mouse.up()
    return is_clean
