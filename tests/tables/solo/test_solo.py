"""One person against bots: the format on offer, the longest wait, and being out."""

import pytest

from api.storage.clock import now_ms
from api.tables.model.table import Status
from engine.presets import Preset, rules_of
from engine.terms import BotLevel
from tests.engine.position import dealt, fleet, position
from tests.harness.client import Client, seated
from tests.harness.forms import forms_in
from tests.harness.room import ask
from tests.harness.staging import stage


def against_bots(site, game, **options):
    seats = ["Ann", *[BotLevel.CAPTAIN] * (len(game.players) - 1)]
    table_id, tokens = stage(site.redis_url, game.game, seats, bot_pause_seconds=1, **options)
    return table_id, Client(site, tokens[0])


def waits(room, table_id, ann, most):
    """Ann always goes on. Returns the seconds that the bots paused for in each of her waits."""
    found = [0]
    while len(found) <= most and (table := room.stored(table_id)).in_play(0):
        if decision := ann.decision(table_id):
            answer = {"decisionId": decision["id"], "moveId": decision["moves"][-1]["id"]}
            ann.do("play", tableId=table_id, **answer)
            found += [0] * bool(found[-1])
        else:
            pause = max(0, table.clock.bots_move_at - now_ms())
            room.skipped_ms += pause
            found[-1] += pause / 1000
            room.work(table_id)
    return found


@pytest.mark.parametrize("preset", [Preset.CLASSIC, Preset.FRIENDLY])
@pytest.mark.slow
def test_no_wait_for_seven_bots_is_long_unless_a_slower_pace_is_chosen(room, preset):
    game = dealt("a b c d e f g h", rules_of(preset))
    table_id, ann = against_bots(room, game)
    assert ask(ann, table_id, "botPace") == "BRISK"
    assert 3 < max(waits(room, table_id, ann, 3)) <= 7.5
    table_id, ann = against_bots(room, game)
    ann.do("setBotPace", tableId=table_id, pace="STEADY")
    assert max(waits(room, table_id, ann, 3)) > 10


def test_a_table_with_others_or_with_a_longer_pause_has_no_pace(room):
    table_id, ann, _ = seated(room, dealt("ann bob"))
    assert ann.refusal("setBotPace", tableId=table_id, pace="STEADY") == "INVALID_INPUT"
    slow = ann.start_against("CADET", botPauseSeconds=2)
    assert [ask(ann, each, "botPace") for each in (table_id, slow)] == [None, None]


def test_someone_who_is_out_skips_to_the_end(room):
    table_id, ann = against_bots(room, dealt("a b c"))
    for mutation in ("skipToEnd", "playAgain"):
        assert ann.refusal(mutation, tableId=table_id) == "INVALID_INPUT"
    ann.do("concede", tableId=table_id)
    ann.do("pauseTable", tableId=table_id)
    assert ask(ann, table_id, "canSkipToEnd")
    ann.do("skipToEnd", tableId=table_id)
    while (table := room.stored(table_id)).status is Status.PLAYING:
        assert table.clock.bots_move_at <= now_ms()
        room.work(table_id)
    assert ann.refusal("skipToEnd", tableId=table_id) is None


def test_a_stand_in_for_the_player_is_not_among_the_bots_of_the_next_game(room):
    table_id, ann = against_bots(room, dealt("a b c"))
    ann.do("concede", tableId=table_id)
    ann.do("leaveTable", tableId=table_id)
    assert [seat["bot"] for seat in ann.do("playAgain", tableId=table_id)["seats"]] == [
        None,
        "CAPTAIN",
        "CAPTAIN",
    ]


def test_nobody_skips_a_game_that_another_person_still_plays(room):
    table_id, ann, *_ = seated(room, position(ann=fleet(), bob=fleet(), cy=fleet()))
    ann.do("concede", tableId=table_id)
    assert ann.refusal("skipToEnd", tableId=table_id) == "INVALID_INPUT"


def test_the_home_page_offers_friendly_among_bots_and_another_game_at_once(person):
    ann = person()

    def start(**typed):
        path = ann.press("/", "Play against bots", name="Ann", **typed).url.path
        return path, ann.table(path, "options { preset }")["options"]["preset"]

    assert [start(bots=count)[1] for count in ("1", "2")] == ["CLASSIC", "FRIENDLY"]
    path, preset = start(bots="3", format="CLASSIC", level="CADET")
    ann.post(f"{path}/bot-pace", data={"pace": "STEADY"})
    forms = forms_in(ann.post(f"{path}/concede"), with_htmx=True)
    again = ann.submit(next(form for form in forms if form.label == "Play again")).url.path
    table = ann.table(again, "status botPace options { preset } seats { bot }")
    assert again != path and preset == table["options"]["preset"] == "CLASSIC"
    assert (table["status"], table["botPace"]) == ("PLAYING", "STEADY")
    assert [seat["bot"] for seat in table["seats"]] == [None, "CADET", "CADET", "CADET"]
