"""Reports, blocks, and what strangers shout."""

import base64
import json
from pathlib import Path

import pytest

from api import bounds
from api.moderation.blocks import BlockList
from api.moderation.reports import ReportStore, read_report
from api.moderation.service import Moderation
from api.refusals import Refused
from api.storage.formats import Decoder
from tests.engine.position import fleet, position
from tests.harness.client import Client, lobby, seated
from tests.harness.forms import forms_in
from tests.harness.in_process import rate_limited, running
from tests.harness.staging import guest, with_services
from tests.quick_match.test_served import gather, look

SOUND = b"OggS rude"
BLOCKED = "{ myBlockedPlayers { id name } }"


def reports_by(client):
    player = client.query("{ me { id } }")["me"]["id"]
    return with_services(client.site.redis_url, lambda each: each[ReportStore].open_by(player))


def browser_of(person, client):
    browser = person()
    browser.cookies.set("magblast_token", client.token)
    return browser


def shouted_at(site, noise=None, **options):
    drawn = position(troll=fleet(red="cruiser", hand="beam"), ann=fleet(red="dreadnought"))
    table_id, troll, ann = seated(site, drawn, **options)
    sound = base64.b64encode(SOUND).decode()
    troll.do("play", noise=noise, recording=sound, **troll.answer(table_id, "FIRE"))
    return table_id, troll, ann


@pytest.mark.parametrize("noise", ["Rude-noise", None])
def test_each_thing_is_reported_in_two_taps_once_and_outlasts_its_writer(site, person, noise):
    table_id, troll, ann = shouted_at(site, noise)
    troll.do("say", tableId=table_id, message="<b>Rude-chat</b>")
    browser, path = browser_of(person, ann), f"/tables/{table_id}/people"
    assert f'href="{path}"' in browser.get(f"/tables/{table_id}").text
    page = browser.get(path)
    assert "<b>Rude" not in page.text
    for form in [form for form in forms_in(page) if form.label.startswith("Report")] * 2:
        page = browser.post(path, data={"do": form.fields["do"]})
    assert sum(form.label.startswith("Reported") for form in forms_in(page)) == 4
    assert "Rude" not in ann.query("{ exportMe }")["exportMe"]
    assert json.loads(troll.query("{ exportMe }")["exportMe"])["reports"] == []

    troll.mutate("forgetMe")
    reports = {each.subject: each for each in reports_by(ann)}
    said = [noise or "♪♫", "<b>Rude-chat</b>"]
    assert {subject: [q.text for q in each.quotes] for subject, each in reports.items()} == {
        "NAME": [],
        "NOISE": said[:1],
        "MESSAGE": said[1:],
        "PLAYER": said,
    }
    assert {each.name for each in reports.values()} == {"Troll"}
    assert reports["NOISE"].recording == SOUND


def test_someone_who_spoke_and_left_is_reported_over_graphql_and_nothing_else_is(site):
    table_id, ann, troll = lobby(site, "Ann", "Troll")
    said = troll.do("say", tableId=table_id, message="Rude")["cursor"]
    left = troll.do("leaveTable", tableId=table_id)["cursor"]
    own = ann.do("say", tableId=table_id, message="Bye")["cursor"]
    ann.do("addBot", tableId=table_id, level="CADET")
    bot = ann.table(table_id, "{ seats { author } }")["seats"][1]["author"]
    ann.do("reportEvent", tableId=table_id, cursor=said)
    ann.do("reportPlayer", tableId=table_id, author=1)
    for cursor, code in ((left, "NOT_FOUND"), ("0", "NOT_FOUND"), (own, "INVALID_INPUT")):
        assert ann.refusal("reportEvent", tableId=table_id, cursor=cursor) == code
    for author in (0, bot):
        assert ann.refusal("reportPlayer", tableId=table_id, author=author) == "INVALID_INPUT"
    assert Client(site).refusal("reportPlayer", tableId=table_id, author=0) == "UNAUTHENTICATED"
    assert [(each.name, each.quotes[0].text) for each in reports_by(ann)] == [("Troll", "Rude")] * 2


def test_a_latecomers_name_is_reported(site, person):
    ann = Client.guest(site)
    table_id = ann.start_against("CADET")
    Client.guest(site, "Rude-name").do("joinNextGame", tableId=table_id)
    browser_of(person, ann).press(f"/tables/{table_id}/people", "Report the name")
    assert [each.name for each in reports_by(ann)] == ["Rude-name"]


@pytest.mark.slow
async def test_one_player_cannot_bury_the_operator(redis_server):
    async with rate_limited(redis_server.url) as services:
        (ann, _), (bob, _) = await guest(services, "Ann"), await guest(services, "Bob")
        with pytest.raises(Refused, match="RATE_LIMITED"):
            for _ in range(25):
                table_id = (await services.lobby.create(bob, {})).id
                await services[Moderation].report_player(ann, table_id, 0)
        assert len(await services[ReportStore].open_by(ann.id)) == 20


def test_a_block_mutes_shows_no_later_name_and_can_be_ended(site, person):
    table_id, ann, troll = lobby(site, "Ann", "Troll")
    before = troll.table(table_id)
    browser = browser_of(person, ann)
    browser.press(f"/tables/{table_id}/people", "Block")
    assert ann.do("blockPlayer", tableId=table_id, author=1)["seats"][1]["muted"]
    assert troll.table(table_id) == before
    troll.mutate("renameGuest", name="Worse")
    [block] = ann.query(BLOCKED)["myBlockedPlayers"]
    assert block["name"] == "Troll"
    exported = ann.query("{ exportMe }")["exportMe"]
    assert block["id"] in exported and troll.query("{ me { id } }")["me"]["id"] not in exported
    troll.mutate("forgetMe")
    assert ann.query(BLOCKED)["myBlockedPlayers"][0]["name"] == "Anon"
    assert "Blocked players" not in browser.press("/me", "Unblock").text


async def test_the_list_of_blocks_is_bounded(redis_server, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_BLOCKS", 1)
    async with running(redis_server.url) as services:
        ann, *others = [(await guest(services, name))[0] for name in "ABC"]
        first, second = [(await services.lobby.create(other, {})).id for other in others]
        await services[Moderation].block(ann, first, 0)
        with pytest.raises(Refused, match="Unblock one"):
            await services[Moderation].block(ann, second, 0)


@pytest.mark.parametrize("public", [True, False])
def test_strangers_recordings_play_only_for_those_who_turn_them_on(site, person, public):
    table_id, _, ann = shouted_at(site, public=public)
    events = ann.events(table_id, "... on NoiseRecorded { recording }")
    [name] = [event["recording"] for event in events if event]
    browser, table = browser_of(person, ann), f"/tables/{table_id}"

    def heard():
        paths = f"{table}/noises/{name}", f"{table}/screen/noises/{name}"
        return {browser.get(path).content == SOUND for path in paths}

    assert ann.table(table_id, "{ amongStrangers }") == {"amongStrangers": public}
    assert heard() == {not public}
    if public:
        browser.press(f"{table}/people", "Turn it on")
        assert heard() == {True}
        browser.press(f"{table}/people", "Turn it off")
        assert heard() == {False}


def test_the_first_formats_open():
    samples = Path(__file__).with_name("format-1.jsonl").read_bytes().splitlines()
    assert read_report(samples[0]).quotes[0].text == "Rude"
    assert Decoder(BlockList)(samples[1]).blocks["0123456789abcdef"].at == 1


@pytest.mark.slow
def test_quick_match_keeps_both_apart_and_matches_each_with_others(room):
    table_id, ann, troll = lobby(room, "Ann", "Troll")
    ann.do("blockPlayer", tableId=table_id, author=1)
    assert [look(each)["waiting"] for each in (troll, ann)] == [1, 1]
    assert [search["table"] for search in gather(room, ann, troll)] == [None, None]
    look(bob := Client.guest(room, "Bob"))
    matched = gather(room, troll, ann, bob)[-1]["table"]
    assert [seat["name"] for seat in matched["seats"]] == ["Troll", "Bob"]
    ann.query("mutation { stopQuickMatch { refusal { code } } }")
