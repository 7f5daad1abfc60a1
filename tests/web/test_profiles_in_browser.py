"""What one browser test leaves in its page does not reach the next."""

import pytest

_LEFT = """[document.cookie, localStorage.length, sessionStorage.length, navigator.onLine,
  new Date().getFullYear() > 2001, "script" in window, "exposed" in window, window.buttons]"""


@pytest.mark.parametrize("fake_clock", [False, True])
def test_a_page_is_cleaned_or_else_replaced(browser_for, site, fake_clock):
    profiles, heard = browser_for(False), []
    with profiles.page(True, base_url=site.url) as used:
        used.goto("/healthz")
        used.evaluate("document.cookie = localStorage.left = sessionStorage.left = 'left=over'")
        used.add_init_script("window.script = 1")
        used.expose_function("exposed", print)
        used.route("**/stored", lambda route: route.abort())
        used.on("response", lambda response: heard.append(response.url))
        used.mouse.down()
        used.context.set_offline(True)
        if fake_clock:
            used.clock.set_fixed_time("2001-01-01")

    with profiles.page(True, base_url=site.url) as page:
        assert (page is used) != fake_clock
        page.goto("/stored")
        page.evaluate(
            "addEventListener('mousemove', (event) => (window.buttons ||= event.buttons))"
        )
        # An earlier test may have left the page very small.
        page.mouse.move(100, 100)
        page.wait_for_function("() => 'buttons' in window")
        assert page.evaluate(_LEFT) == ["", 0, 0, True, True, False, False, 0]
    assert heard == []
