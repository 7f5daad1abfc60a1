import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.harness.client import Client
from tests.harness.processes import wait_until
from tests.harness.timing import linger


def run(page, name, shows):
    form = page.locator(f"#example-{name}")
    form.get_by_role("button", name="Run").click()
    expect(form.get_by_label("Result")).to_contain_text(shows)


def table_ids(page):
    fields = page.locator("textarea[name=variables]").evaluate_all("all => all.map(f => f.value)")
    return {json.loads(text)["tableId"] for text in fields if "tableId" in text}


def test_repeating_the_move_from_the_keyboard_takes_the_game_past_a_turn(open_page, site):
    page = open_page("/api")
    query = page.locator("#example-table").get_by_label("GraphQL")
    query.fill(query.input_value().replace("responses: QUICK", "botPauseSeconds: 0"))
    for name, shows in (("guest", "Ada"), ("table", "code"), ("bot", "CADET"), ("start", "Put")):
        run(page, name, shows)
    [table_id], move = table_ids(page), page.locator("#example-move")
    ada = Client(site, page.input_value("#token"))

    def when_the_bot_has_moved():
        table = ada.table(table_id)
        return (table["game"]["decision"] or table["status"] == "FINISHED") and table

    for _ in range(150):
        move.get_by_label("Variables").press("Control+Enter")
        expect(move.get_by_label("Result")).not_to_be_empty()
        table = wait_until(when_the_bot_has_moved)
        if table["game"]["round"] >= 2 or table["status"] == "FINISHED":
            return
    pytest.fail("the first round never ends")


def test_the_examples_share_one_guest_and_one_table_across_a_reload(open_page):
    page = open_page("/api")
    for name, shows in (("guest", "Ada"), ("table", "code"), ("bot", "CADET"), ("start", "Put")):
        run(page, name, shows)
    run(page, "follow", "SETUP")
    [first] = table_ids(page)
    run(page, "table", "code")
    [second] = table_ids(page)
    expect(page.locator("#example-follow").get_by_label("Result")).to_contain_text("has ended")
    moving = page.locator("#example-move").get_by_label("Variables").input_value()
    assert first != second and first not in moving
    run(page, "move", "not your move")
    page.reload()
    assert table_ids(page) == {second}
    run(page, "bot", "CADET")


@pytest.mark.skipif(not shutil.which("curl"), reason="install curl")
def test_an_example_is_copied_as_a_command_that_runs(open_page):
    page = open_page("/api", permissions=["clipboard-read", "clipboard-write"])
    form = page.locator("#example-guest")
    form.get_by_label("Variables").fill(json.dumps({"name": "O'Neil $HOME `x`"}))
    linger(page)
    form.get_by_role("button", name="Copy as curl").click()
    expect(form.get_by_role("button", name="Copied")).to_be_visible()
    command = page.evaluate("navigator.clipboard.readText()")
    done = subprocess.run(["sh", "-c", command], capture_output=True, check=True, timeout=30)
    assert json.loads(done.stdout)["data"]["createGuest"]["player"]["name"] == "O'Neil $HOME `x`"
