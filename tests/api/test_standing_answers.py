"""Choosing when to be asked about other players' cards."""

from engine.pieces import Rules
from engine.terms import ResponseMode
from tests.engine.position import fleet, position
from tests.harness.client import TABLE, Client, seated

SEALED = Rules(responses=ResponseMode.SEALED)
EVERYTHING = TABLE.replace("{", "{ standingAnswer askOnlyWhenAimedAt events { text }", 1)


def crossfire(cys_hand="temporal_flux", rules=None):
    return position(
        rules=rules,
        ann=fleet(red="cruiser", blue="cruiser", green="cruiser", hand="beam beam beam"),
        cy=fleet(red="carrier", blue="carrier", green="carrier", hand=cys_hand),
        bob=fleet(red="dreadnought", blue="dreadnought", green="dreadnought", hand="laser"),
    )


def fire_at(seat, player, table_id):
    asked = player.table(table_id, "{ game { decision { id moves { id seat } } } }")
    decision = asked["game"]["decision"]
    move = next(move for move in decision["moves"] if move["seat"] == seat)
    player.do("play", tableId=table_id, decisionId=decision["id"], moveId=move["id"], noise="zap")


def choose(player, table_id, answer):
    player.do("setStandingAnswer", tableId=table_id, answer=answer)


def standing(player, table_id):
    return player.table(table_id, "{ standingAnswer }")["standingAnswer"]


def test_each_answer_asks_what_it_says_and_the_last_ends_with_the_players_turn(site):
    table_id, ann, cy, _ = seated(site, crossfire())
    assert (standing(cy, table_id), standing(Client(site), table_id)) == ("ALWAYS_ASK", None)
    fire_at(2, ann, table_id)
    assert cy.decision(table_id)
    choose(cy, table_id, "WHEN_TARGETED")
    assert cy.decision(table_id) is None
    fire_at(1, ann, table_id)
    assert cy.decision(table_id)
    choose(cy, table_id, "NOT_UNTIL_MY_TURN")
    fire_at(1, ann, table_id)
    assert cy.happened(table_id).count("ShipHit") == 3
    assert standing(cy, table_id) == "NOT_UNTIL_MY_TURN"
    ann.play(table_id, "END_PHASE")
    assert standing(cy, table_id) == "WHEN_TARGETED"


def test_a_standing_answer_ends_with_the_game_and_the_older_setting_does_not(site):
    table_id, ann, cy, bob = seated(site, crossfire())
    choose(ann, table_id, "WHEN_TARGETED")
    choose(cy, table_id, "NOT_UNTIL_MY_TURN")
    bob.do("setAskOnlyWhenAimedAt", tableId=table_id, enabled=True)
    bob.do("concede", tableId=table_id)
    cy.do("concede", tableId=table_id)
    assert ann.refusal("setStandingAnswer", tableId=table_id, answer="WHEN_TARGETED")
    for table in (table_id, ann.do("rematch", tableId=table_id)["id"]):
        answers = [standing(player, table) for player in (ann, cy, bob)]
        assert answers == ["ALWAYS_ASK", "ALWAYS_ASK", "WHEN_TARGETED"]


def test_at_a_sealed_table_others_see_neither_the_answer_nor_the_hand_behind_it(site):
    seen = []
    for hand in ("temporal_flux", "spacedock"):
        table_id, ann, cy, bob = seated(site, crossfire(hand, SEALED))
        others = ann, bob, Client(site)
        fire_at(1, ann, table_id)
        before = [other.table(table_id, EVERYTHING) for other in others]
        choose(cy, table_id, "NOT_UNTIL_MY_TURN")
        assert [other.table(table_id, EVERYTHING) for other in others] == before
        bob.play(table_id, "PASS")
        fire_at(1, ann, table_id)
        assert cy.decision(table_id) is None
        game = str(bob.play(table_id, "PASS")["game"]).replace(table_id, "")
        seen.append((game, ann.happened(table_id)))
    assert seen[0] == seen[1]
