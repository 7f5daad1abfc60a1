"""Chat lasts the whole table, and reaches a page that was away."""

import html
import re

import pytest

from api.tables.model.events import ChatSaid, SeatReclaimed
from tests.engine.position import fleet, position
from tests.harness.forms import form_of
from tests.harness.staging import stage, with_services
from tests.tables.play.test_protocol import Page


def said(text):
    return [html.unescape(each) for each in re.findall(r'<span dir="auto">(.*?)</span>', text)]


@pytest.fixture
def table(site, person):
    """A game's path, Ann's and Bob's browsers, and a way to add events to its log."""
    drawn = position(ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="dreadnought"))
    table_id, tokens = stage(site.redis_url, drawn.game, ["Ann", "Bob"])

    def add(events):
        def change(services):
            return services.repository.change(table_id, lambda tx: tx.events.extend(events))

        with_services(site.redis_url, change)

    ann, bob = person(), person()
    for visitor, token in zip((ann, bob), tokens, strict=True):
        visitor.cookies.set("magblast_token", token, "127.0.0.1")
    return f"/tables/{table_id}", ann, bob, add


def test_chat_outlasts_any_number_of_events(table):
    path, _, bob, add = table
    away = Page(bob, path)
    numbers = [str(number) for number in range(290)]
    add([event for n in numbers for event in (ChatSaid(0, "Ann", n), *[SeatReclaimed(0)] * 3)])
    add([SeatReclaimed(1)] * 1500)
    assert said(away.poll()) == numbers
    page = bob.get(path).text
    assert said(page) == numbers[-50:]
    assert "Spectators can read the chat." in page

    assert said(bob.get(re.search(r'href="([^"]*)"[^>]*>Whole chat', page)[1]).text) == numbers
    following, whole = [re.search(r'href="([^"]*)"[^>]*>Whole log', page)[1]], ""
    while following:
        whole += (page := bob.get(html.unescape(following[0])).text)
        following = re.findall(r'rel="next"\s+href="(.*?)"', page)
    assert (said(whole), whole.count("is back.")) == (numbers, 3 * 290 + 1500)


def test_the_lobby_keeps_chat_that_other_events_would_crowd_out(person):
    ann = person()
    path = ann.press("/", "Create a table").url.path
    ann.press(path, "Send", message="First!")
    for number in range(62):
        ann.post(
            f"{path}/lobby/options", data={"phase_seconds": 30 + number}, follow_redirects=False
        )
    assert said(ann.get(path).text) == ["First!"]


def test_a_spectator_without_a_guest_mutes_and_unmutes_at_once(table, person):
    path, ann, _, _ = table
    speaker, spectator = Page(ann, path), person()
    page = Page(spectator, path)
    speaker.post("chat", message="rude")
    [move] = re.findall(r"fire-[\w-]+", speaker.source)[:1]
    assert speaker.move(move, noise="ruder").is_success
    update = page.poll()
    assert (said(update), "ruder" in update) == (["rude"], True)

    for label, audible in (("Mute Ann", False), ("Unmute Ann", True)):
        spectator.submit(form_of(spectator.get(f"{path}/menu"), label))
        update = page.poll()
        assert update.count('hx-swap-oob="innerHTML"') >= 2
        assert (said(update) == ["rude"], "ruder" in update) == (audible, audible)
        assert ("rude" in spectator.get(f"{path}/history").text) == audible


def test_a_new_name_reaches_open_pages_and_is_not_translated(table):
    path, ann, bob, _ = table
    page = Page(bob, path)
    assert ann.submit(form_of(ann.get(f"{path}/menu"), "Rename", name="<Annie>")).url.path == path
    update = page.poll()
    assert '<div id="name0" hx-swap-oob="innerHTML">&lt;Annie&gt;</div>' in update
    assert re.search(r'is now called <b .*?<bdi translate="no">&lt;Annie&gt;</bdi></b>\.', update)
