"""What only a browser shows of forms: stray taps and slow posts."""

from playwright.sync_api import expect

from tests.harness.timing import tap_quickly
from tests.site.test_flows_in_browser import expect_game, host, press


def test_a_double_click_removes_one_seat_and_start_takes_a_pending_option(open_page):
    ann = host(open_page)
    for seats in (2, 3, 4):
        press(ann, "Add a bot: Cadet")
        expect(ann.locator(".seat:not(.free)")).to_have_count(seats)
    tap_quickly(ann)
    cross = ann.get_by_role("button", name="Remove Sprocket")
    cross.click()
    expect(cross).to_have_count(0)
    ann.mouse.down()
    ann.mouse.up()

    ann.route("**/lobby/options", lambda route: None)
    ann.get_by_text("Single options").click()
    ann.get_by_label("Targets").select_option("LEFT")
    press(ann, "Start the game")
    expect_game(ann)
    query = f'{{ table(id: "{ann.url[-8:]}") {{ seats {{ name }} options {{ targeting }} }} }}'
    table = ann.request.post("/graphql", data={"query": query}).json()["data"]["table"]
    assert [seat["name"] for seat in table["seats"]] == ["Ann", "Gizmo", "Ratchet"]
    assert table["options"] == {"targeting": "LEFT"}
