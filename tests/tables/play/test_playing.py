from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from api import bounds
from engine.options import ResponseMode, Rules
from tests.engine.position import ATTACK, MANEUVER, fleet, position
from tests.harness.client import Client, lobby, seated
from tests.harness.processes import wait_until

SOUND = b"OggS" + bytes(100)


def duel(phase=ATTACK):
    return position(phase, ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="dreadnought"))


def crossfire(rules=None):
    """Ann can fire at Bob, and both Bob and Cy can answer."""
    return position(
        rules=rules,
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(red="dreadnought", hand="evasive_action"),
        cy=fleet(red="scout", hand="temporal_flux"),
    )


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


@pytest.mark.parametrize("level", ["CADET", "CAPTAIN"])
@pytest.mark.slow
def test_a_client_plays_a_whole_game_and_is_pushed_the_whole_log(site, level):
    ann = Client.guest(site)
    table_id = ann.start_against(level, level, responses="SEALED")
    updates = ann.play_out(table_id)
    pushed = [event for update in updates for event in update["events"]]
    assert pushed == ann.events(table_id)
    assert pushed[-1]["__typename"] == "GameEnded"
    assert updates[-1]["table"]["game"]["winner"] is not None


@pytest.mark.slow
def test_the_admiral_moves_at_a_table(site):
    ann = Client.guest(site)
    table_id = ann.start_against("ADMIRAL")
    with ann.follow(table_id) as updates:
        while (game := updates.next()["table"]["game"])["round"] < 3 and game["winner"] is None:
            if decision := game["decision"]:
                last = {"decisionId": decision["id"], "moveId": decision["moves"][-1]["id"]}
                ann.refusal("play", tableId=table_id, **last)
    turns = ann.events(table_id, "... on TurnStarted { seat }")
    assert {"seat": 1} in turns


def test_a_repeated_answer_counts_once_even_much_later(site):
    table_id, ann, _ = seated(site, duel(MANEUVER))
    end_phase = ann.answer(table_id, "END_PHASE")
    tables = at_once(*[lambda: ann.do("play", **end_phase)] * 5)
    assert {(t["game"]["phase"], t["game"]["activeSeat"]) for t in tables} == {("ATTACK", 0)}
    later = ann.play(table_id, "END_PHASE")
    assert ann.do("play", **end_phase) == later


def test_the_winning_move_can_be_repeated(site):
    game = position(ann=fleet(red="cruiser", hand="beam"), bob=fleet(command_hits="mag"))
    table_id, ann, _ = seated(site, game)
    shot = ann.answer(table_id, "FIRE")
    for _ in range(2):
        assert ann.do("play", noise="boom", **shot)["game"]["winner"] == 0


def test_a_refused_move_says_why_and_changes_nothing(site):
    table_id, ann, bob = seated(site, duel(MANEUVER))
    other_id, other_ann, _ = seated(site, duel(MANEUVER))
    old, another = ann.answer(table_id, "MANEUVER"), ann.answer(table_id, "END_PHASE")
    ann.do("play", **old)
    before, current = ann.table(table_id), ann.answer(table_id, "END_PHASE")

    assert ann.refusal("play", **another) == "STALE_DECISION"
    assert ann.refusal("play", **current | {"moveId": another["moveId"]}) == "ILLEGAL_MOVE"
    assert ann.refusal("play", **current | {"moveId": "nonsense"}) == "ILLEGAL_MOVE"
    assert ann.refusal("play", **current | {"decisionId": "nonsense"}) == "STALE_DECISION"
    assert bob.refusal("play", **current) == "STALE_DECISION"
    assert bob.refusal("play", **old) == "STALE_DECISION"
    assert other_ann.refusal("play", **current) == "NOT_SEATED"
    assert other_ann.refusal("play", **another | {"tableId": other_id}) == "STALE_DECISION"
    assert Client(site).refusal("play", **current) == "UNAUTHENTICATED"
    assert ann.table(table_id) == before


def test_refusals_and_texts_come_in_the_callers_language(site):
    table_id, _, bob = seated(site, duel())
    german = Client(site, bob.token, accept_language="zu, de-AT;q=0.8, en;q=0.5")
    refusal = german.mutate("play", tableId=table_id, decisionId="x", moveId="x")["refusal"]
    assert refusal["message"] == "Du bist gerade nicht am Zug."
    assert german.events(table_id)[0]["text"] != bob.events(table_id)[0]["text"]


@pytest.mark.slow
def test_simultaneous_deployments_all_count(site):
    table_id, *players = lobby(site, *"ABCDEFGH")
    players[0].do("startGame", tableId=table_id)
    for _ in range(4):
        answers = [(player, player.answer(table_id)) for player in players]
        at_once(*[lambda p=player, a=answer: p.do("play", **a) for player, answer in answers])
    game = Client(site).table(table_id)["game"]
    assert [len(each["ships"]) for each in game["fleets"]] == [4] * 8


def test_simultaneous_passes_all_count(site):
    table_id, ann, bob, cy = seated(site, crossfire())
    ann.play(table_id, "FIRE")
    bobs, cys = bob.answer(table_id, "PASS"), cy.answer(table_id, "PASS")
    at_once(lambda: bob.do("play", **bobs), lambda: cy.do("play", **cys))
    assert ann.table(table_id)["game"]["fleets"][1]["ships"][0]["damage"] == 3


def test_of_two_answers_the_first_counts(site):
    table_id, ann, bob, cy = seated(site, crossfire())
    ann.play(table_id, "FIRE")
    bobs, cys = bob.answer(table_id, "RESPOND"), cy.answer(table_id, "RESPOND")
    refusals = at_once(lambda: bob.refusal("play", **bobs), lambda: cy.refusal("play", **cys))
    assert set(refusals) == {None, "STALE_DECISION"}
    assert ann.happened(table_id).count("CardAnswered") == 1


@pytest.mark.parametrize("mode", ResponseMode)
def test_a_pass_changes_nothing_that_another_can_see(room, mode):
    table_id, ann, bob, cy = seated(room, crossfire(Rules(responses=mode)), response_seconds=60)
    ann.play(table_id, "FIRE")
    others = ann, bob, Client(room)
    with ann.follow(table_id) as updates:
        updates.next()
        before = [other.table(table_id) for other in others]
        cys = cy.answer(table_id, "PASS")
        cy.do("play", **cys)
        assert [other.table(table_id) for other in others] == before
        # Nor can Cy's receipt be probed for.
        assert ann.refusal("play", **cys) == "STALE_DECISION"
        bob.play(table_id, "PASS")
        assert [event["__typename"] for event in updates.next()["events"]] == ["ShipHit"]


def test_a_flux_holder_can_be_asked_only_about_cards_aimed_at_them(site):
    game = position(
        ann=fleet(red="cruiser", blue="cruiser", hand="beam mag beam"),
        bob=fleet(red="dreadnought", blue="dreadnought"),
        cy=fleet(red="carrier", blue="carrier", hand="temporal_flux"),
    )
    table_id, ann, _, cy = seated(site, game)
    cy.do("setStandingAnswer", tableId=table_id, answer="WHEN_TARGETED")

    def fire_at(seat):
        asked = ann.table(table_id, "{ game { decision { id moves { id seat } } } }")
        decision = asked["game"]["decision"]
        move = next(move for move in decision["moves"] if move["seat"] == seat)
        ann.do("play", tableId=table_id, decisionId=decision["id"], moveId=move["id"], noise="zap")

    fire_at(1)
    assert cy.decision(table_id) is None and "ShipHit" in cy.happened(table_id)
    fire_at(2)
    assert cy.decision(table_id)["kind"] == "RESPOND"


@pytest.mark.parametrize(("noise", "outcome"), [("pew", "ShipHit"), (" \n", "BlastMissed")])
def test_a_blast_needs_its_noise(site, noise, outcome):
    table_id, ann, _ = seated(site, duel())
    ann.play(table_id, "FIRE", noise=noise)
    assert ann.happened(table_id)[-1] == outcome


def test_a_recording_is_a_noise_that_the_table_can_hear(site):
    table_id, ann, bob = seated(site, duel())
    shot, encoded = ann.answer(table_id, "FIRE"), b64encode(SOUND).decode()
    too_long = b64encode(SOUND + bytes(bounds.RECORDING_BYTES)).decode()
    for bad in ("not base64 ü", b64encode(b"<script>").decode(), too_long):
        assert ann.refusal("play", recording=bad, **shot) == "INVALID_INPUT"
    ann.do("play", recording=encoded, **shot)
    [name] = filter(None, bob.events(table_id, "... on NoiseRecorded { recording }"))
    heard = bob.query(
        "query($t: ID!, $r: ID!) { recording(tableId: $t, id: $r) { mediaType base64 } }",
        t=table_id,
        r=name["recording"],
    )
    assert heard == {"recording": {"mediaType": "audio/ogg", "base64": encoded}}
    assert bob.happened(table_id)[-1] == "ShipHit"


def test_a_move_says_what_it_does_and_a_blocked_card_why_not(site):
    game = position(ann=fleet(red="cruiser", hand="beam bomber"), bob=fleet(red="scout:3"))
    table_id, ann, _ = seated(site, game)
    decision = ann.table(
        table_id,
        """{ game { decision {
          moves { label zone ship { shipClass } target { hull } forecast { damage destroys } }
          blockedCards { card { kind } reason }
        } } }""",
    )["game"]["decision"]
    shot, [blocked] = decision["moves"][0], decision["blockedCards"]
    assert "Beam Blast" in shot.pop("label")
    assert shot == {
        "zone": "RED",
        "ship": {"shipClass": "CRUISER"},
        "target": {"hull": 3},
        "forecast": {"damage": 3, "destroys": True},
    }
    assert blocked["card"] == {"kind": "BOMBER"} and "carrier" in blocked["reason"]


def test_a_hint_is_only_for_a_person_alone_with_bots(site):
    ann = Client.guest(site)
    table_id = ann.start_against("CADET")
    hint = ann.table(table_id, "{ hint { reason move { id } } }")["hint"]
    assert hint["reason"] and hint["move"]["id"] in [
        m["id"] for m in ann.decision(table_id)["moves"]
    ]
    table_id, ann, _ = seated(site, duel())
    assert ann.table(table_id, "{ hint { reason } }") == {"hint": None}


@pytest.mark.slow
def test_endless_manoeuvres_are_cut_off_and_a_bot_ends_the_turn(site):
    table_id, ann, bob = seated(site, duel(MANEUVER))
    wanted = "{ seats { outOfTime } game { decision { id moves { id } } } }"
    table = ann.table(table_id, wanted)
    for _ in range(bounds.MAX_MOVES_PER_TURN):
        decision = table["game"]["decision"]
        move = {"decisionId": decision["id"], "moveId": decision["moves"][0]["id"]}
        table = ann.mutate("play", f"table {wanted}", tableId=table_id, **move)["table"]
    assert table["seats"][0]["outOfTime"]
    wait_until(lambda: bob.table(table_id)["game"]["activeSeat"] == 1)


def test_conceding_eliminates_and_can_be_repeated(site):
    table_id, ann, bob, cy = seated(site, crossfire())
    ann.play(table_id, "FIRE")
    for _ in range(2):
        game = bob.do("concede", tableId=table_id)["game"]
    assert [each["eliminated"] for each in game["fleets"]] == [False, True, False]
    assert (game["stack"], game["hand"]) == ([], [])
    assert cy.do("concede", tableId=table_id)["game"]["winner"] == 0
    assert ann.refusal("concede", tableId=table_id) == "STALE_DECISION"
