"""Nobody is told that the others are gathering in a lobby that they have all left."""

from playwright.sync_api import expect

from tests.harness.client import HTTP, lobby
from tests.harness.game_driver import button

GATHERING = "The others are gathering for the next game."


def finished(site):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    ann.do("startGame", tableId=table_id)
    bob.do("concede", tableId=table_id)
    return table_id, ann, bob


def test_neither_a_bot_nor_a_kept_seat_nor_the_reader_counts_as_the_others(site):
    old, ann, bob = finished(site)

    def told(reader):
        cookie = {"cookie": f"magblast_token={reader.token}"}
        paths = f"/tables/{old}/gathering", "/me/news?here=/rules"
        replies = [HTTP.get(site.url + path, headers=cookie).raise_for_status() for path in paths]
        return [GATHERING in reply.text for reply in replies]

    new = ann.do("returnToLobby", tableId=old)["id"]
    ann.do("addBot", tableId=new)
    assert (told(ann), told(bob)) == ([False, False], [True, True])
    ann.do("leaveTable", tableId=new)
    assert told(ann) == told(bob) == [False, False]
    podium = HTTP.get(f"{site.url}/tables/{old}", headers={"cookie": f"magblast_token={bob.token}"})
    assert "next-lobby" in podium.text and GATHERING not in podium.text
    ann.do("returnToLobby", tableId=old)
    assert told(bob) == [True, True]


def test_an_open_podium_follows_the_next_lobby_as_it_empties_and_fills(open_page, site):
    old, ann, bob = finished(site)
    page = open_page(f"/tables/{old}", ann.token)
    podium = page.locator(".victory")
    expect(podium).to_contain_text("You win!")
    new = bob.do("returnToLobby", tableId=old)["id"]
    expect(podium).to_contain_text(GATHERING)
    bob.do("leaveTable", tableId=new)
    expect(podium).not_to_contain_text(GATHERING)
    bob.do("returnToLobby", tableId=old, ready=True)
    expect(podium).to_contain_text(GATHERING)
    button(page, "Rematch").click()
    expect(page.locator("#question")).to_contain_text("Deploy")
