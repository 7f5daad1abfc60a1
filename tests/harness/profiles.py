"""Browser profiles that are cleaned and used again, since a cold one loads a table more slowly.

A blank page keeps the profile's renderer alive, with its compiled scripts and its cache. Each test
still gets a page of its own, so its routes, listeners and scripts end with it.
"""

from collections import defaultdict

# A profile with any other option is needed too seldom to be worth keeping.
_USUAL = {"base_url", "locale", "has_touch"}
# A fake clock cannot be taken out of a profile.
_CLEAN = "() => localStorage.clear() ?? String(Date.now).includes('[native code]')"


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._idle = defaultdict(list)
        self._blank_pages = {}

    def take(self, keep, **options):
        """With `keep`, the server at `base_url` must outlast the test."""
        key = str(sorted(options.items()))
        if keep and self._idle[key]:
            return self._idle[key].pop()
        context = self._browser.new_context(**options)
        if keep and options.keys() <= _USUAL:
            blank = context.new_page()
            blank.goto("/healthz")
            self._blank_pages[context] = key, blank
        return context

    def give_back(self, context):
        key, blank = self._blank_pages.get(context, (None, None))
        for page in set(context.pages) - {blank}:
            page.close()
        if blank and blank.evaluate(_CLEAN):
            context.clear_cookies()
            context.clear_permissions()
            context.set_offline(False)
            self._idle[key].append(context)
        else:
            context.close()
