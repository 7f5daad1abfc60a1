"""Typed text is never lost, and the lobby's chat can be found on a phone."""

from playwright.sync_api import expect

from tests.harness.chromium import PHONE, sign_in
from tests.harness.client import Client, lobby
from tests.harness.processes import wait_until
from tests.harness.timing import linger, stop_polling
from tests.site.test_flows_in_browser import expect_game, host, join, press


def test_lines_outlast_slow_posts_limits_refusals_and_the_start(open_page):
    ann = host(open_page)
    bob = open_page(ann.url, viewport={**PHONE, "height": 560})
    join(bob, "Bob")
    ann.get_by_label("Chat message").fill("Hello")
    press(ann, "Send")
    expect(bob.locator("#to-chat")).to_contain_text("1 unread")
    bob.locator("#to-chat").click()
    expect(bob.locator("#to-chat")).to_be_hidden()

    held, message = [], bob.get_by_label("Chat message")
    bob.route("**/chat", lambda route: held.append(route))
    linger(bob)
    message.focus()
    bob.keyboard.type("one\ntwo\ntwo\n")
    expect(bob.locator("#say-status")).to_have_text("Sending: one · two · two")

    def next_post():
        # Playwright hands over a request only during one of its own calls.
        return wait_until(lambda: bob.evaluate("0") or held).pop()

    next_post().fulfill(status=429, headers={"retry-after": "1", "hx-reswap": "none"}, body="Wait")
    # The server gets this attempt, but the page never hears so.
    next_post().fetch()
    expect(bob.locator("#say-status")).to_contain_text("one")
    bob.keyboard.type("half a thou")
    press(ann, "Start the game")
    expect_game(bob)
    bob.unroute("**/chat")
    bob.reload()
    expect(ann.locator("#talk span")).to_have_text(["Hello", "one", "two", "two"])
    expect(bob.locator("#message")).to_have_value("half a thou")

    message = ann.get_by_label("Chat message")
    message.fill("x" * 301)
    message.press("Enter")
    expect(ann.locator("#say-status")).to_contain_text("too long")
    expect(message).to_have_value("x" * 301)
    press(ann, "Menu")
    press(ann, "Mute Bob")
    expect(ann.locator("#talk span")).to_have_text(["Hello"])
    press(ann, "Unmute Bob")
    expect(ann.locator("#talk span")).to_have_count(4)
    expect(ann.locator(".bubble")).to_have_count(0)


def test_with_nothing_unread_the_chat_button_leaves_the_invitation_free(open_page, site):
    table_id, ann = lobby(site, "Ann")
    page = open_page(f"/tables/{table_id}", ann.token, {**PHONE, "height": 720})
    ann.do("addBot", tableId=table_id)
    expect(page.locator("#lobby")).to_contain_text("6 seats free")
    expect(page.locator("#chat")).not_to_be_in_viewport()
    expect(page.locator("#to-chat")).to_be_hidden()


def test_a_draft_belongs_to_its_table_and_its_player(open_page, site):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    other_id, _ = lobby(site, "Cy")
    ann.do("joinTable", tableId=other_id)
    page = open_page(f"/tables/{table_id}", ann.token)
    page.locator("#message").fill("only for here")
    for table, player, draft in (
        (other_id, ann, ""),
        (table_id, bob, ""),
        (table_id, ann, "only for here"),
    ):
        sign_in(page, site, player.token)
        page.goto(f"/tables/{table}")
        assert page.locator("#message").input_value() == draft


def test_the_rename_form_follows_another_device_and_keeps_what_is_typed(open_page, site):
    table_id, ann = lobby(site, "Ann")
    page = open_page(f"/tables/{table_id}", ann.token)
    page.get_by_text("Change your name").click()
    field = page.get_by_label("New name")
    ann.mutate("renameGuest", name="Anna")
    expect(field).to_have_value("Anna")
    field.fill("Ann")
    field.blur()
    ann.do("addBot", tableId=table_id)
    expect(page.locator("#lobby")).to_contain_text("6 seats free")
    expect(field).to_have_value("Ann")
    field.press("Enter")
    expect(page.locator(".seat.mine bdi")).to_have_text("Ann")


def test_a_lobby_tells_a_player_who_was_signed_out_from_another_device(open_page, site):
    table_id, ann = lobby(site, "Ann")
    code = ann.mutate("createTransfer", "code")["code"]
    page = open_page(
        f"/tables/{table_id}", Client(site).mutate("redeemTransfer", "token", code=code)["token"]
    )
    page.get_by_label("Chat message").fill("Hello")
    # Or the poll might find out before the post does.
    stop_polling(page)
    ann.mutate("signOutElsewhere", "refusal { code }")
    press(page, "Send")
    expect(page.locator("main > .warning")).to_contain_text("You have been signed out.")
    expect(page.get_by_label("Chat message")).to_have_count(0)
    page.get_by_role("link", name="Go on as a new player").click()
    press(page, "Save")
    expect(page.locator("main > .warning")).to_have_count(0)


def test_the_app_on_a_home_screen_is_not_signed_out_with_safari(open_page, site):
    _, ann = lobby(site, "Ann")
    app = open_page("/me", ann.token)
    app.add_init_script("navigator.standalone = true")
    with app.expect_response("**/me/own-token"):
        app.reload()
    ann.mutate("signOut", "refusal { code }")
    app.reload()
    expect(app.locator(".me")).to_contain_text("Ann")
