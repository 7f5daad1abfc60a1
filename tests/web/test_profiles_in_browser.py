"""What one browser test leaves in its profile does not reach the next."""

import pytest

_LEFT = "[document.cookie, localStorage.length, navigator.onLine, new Date().getFullYear() > 2001]"


@pytest.mark.parametrize("fake_clock", [False, True])
def test_a_profile_is_cleaned_or_else_replaced(browser_for, site, fake_clock):
    profiles = browser_for(False)
    used = profiles.take(True, base_url=site.url)
    page = used.new_page()
    page.goto("/healthz")
    page.evaluate("document.cookie = 'left=over'; localStorage.left = 'over'")
    used.set_offline(True)
    if fake_clock:
        page.clock.set_fixed_time("2001-01-01")
    profiles.give_back(used)

    taken = profiles.take(True, base_url=site.url)
    assert (taken is used) != fake_clock
    page = taken.new_page()
    page.goto("/healthz")
    assert page.evaluate(_LEFT) == ["", 0, True, True]
    profiles.give_back(taken)
