"""The Python names and attributes that a release offered. Add to these; never take one out."""

import pytest

from engine import bots
from engine.game import Game

NAMES = (
    "CARDS SHIPS Bot CardKind Decision DecisionKind Event Move MoveKind Phase View Zone forecast"
)
ATTRIBUTES = {
    "bot": "choose noise random",
    "view": "seat phase round hand drawn stack action_discards ship_discards fleets find",
    "fleet": "seat eliminated command_ship commander uses_left ships hand_size hazards",
    "commander": "ability",
    "ship": "id hull damage zone fired",
    "decision": "seat kind moves",
    "move": "kind card ship target seat zone cards",
    "card": "kind name damage turret resources",
    "ship card": "name ship_class turrets speed hull",
}
MEMBERS = {
    "MoveKind": "PLACE_SHIP DISCARD DRAW BUILD MANEUVER FIRE LAUNCH PLAY_CARD SWEEP USE_ABILITY "
    "TAKE_CARD RESPOND PASS END_PHASE",
    "DecisionKind": "DEPLOY TURN PLACE TAKE FOLLOW_UP RESPOND",
    "CardKind": "LASER_BLAST BEAM_BLAST MAG_BLAST FIGHTER BOMBER DIRECT_HIT CATASTROPHIC_DAMAGE "
    "BOARDING_PARTY CONCUSSIVE_BLAST BRIDGE_HIT REINFORCEMENTS STRATEGIC_ALLOCATION SPACEDOCK "
    "RAMMING_SPEED MINEFIELD ASTEROIDS EVASIVE_ACTION TEMPORAL_FLUX",
    "Phase": "SETUP DISCARD DRAW BUILD MANEUVER ATTACK OVER",
    "Zone": "YELLOW GREEN RED BLUE",
}


def test_every_released_name_is_still_offered():
    assert set(NAMES.split()) <= set(bots.__all__) <= set(vars(bots))


def test_every_released_attribute_is_still_there():
    class First(bots.Bot):
        def choose(self, view, decision, events):
            return decision.moves[0]

    game, _ = Game.start(2, seed="names")
    view, decision = game.view(0), game.decision(0)
    things = {
        "bot": First(1),
        "view": view,
        "fleet": view.fleets[0],
        "commander": view.fleets[0].commander,
        "ship": view.fleets[0].command_ship,
        "decision": decision,
        "move": decision.moves[0],
        "card": bots.CARDS[100],
        "ship card": bots.SHIPS[53],
    }
    for what, names in ATTRIBUTES.items():
        assert [name for name in names.split() if not hasattr(things[what], name)] == [], what


@pytest.mark.parametrize("enum", MEMBERS)
def test_every_released_member_keeps_its_value(enum):
    members = MEMBERS[enum].split()
    assert [getattr(bots, enum)[name].value for name in members] == members
