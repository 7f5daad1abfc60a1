"""The recipe for a card in docs/architecture.md."""

from tests.catalogue.copies import edit

DATA = """
[[action]]
kind = "DAMAGE_CONTROL"
name = "Damage Control"
text = "Discard every Blast from under one of your fleet ships."
plain = [101, 102, 103]
resources = { 104 = "S" }
target = "OWN_SHIP"
icon = "card-spacedock"
worth = 1.8

[[class]]
kind = "CRUISER"
turrets = ["BEAM"]
ships = [[64, "Encore", 1, 7]]
"""
RULE = """
from engine.events import BlastRemoved
from engine.moves import Move, MoveKind
from engine.rules import stack

def offers(state, fleet, card):
    return [Move(MoveKind.PLAY_CARD, card, ship.id) for ship in fleet.ships if ship.hits]

def resolve(state, played):
    stack.spend(state, played)
    fleet = state.fleets[played.seat]
    for hit in fleet.ship(played.ship).hits:
        fleet.remove_hit(played.ship, hit.card)
        state.action_discards.append(hit.card)
        state.emit(BlastRemoved(played.seat, hit.card, played.ship, hit.damage))
"""
ENTRY = """
from engine.rules import damage_control
TACTICS[CardKind.DAMAGE_CONTROL] = Tactic(damage_control.offers, damage_control.resolve)
"""
GERMAN = """
msgid "Damage Control"
msgstr "Leckabwehr"

msgid "Discard every Blast from under one of your fleet ships."
msgstr "Wirf alle Blasts unter einem deiner Flottenschiffe ab."
"""


def add_the_card_and_a_ship(copy, dealt=True):
    kind, cards = "    TEMPORAL_FLUX = auto()\n", copy / "engine/cards.toml"
    edit(copy / "engine/terms.py", kind, kind + "    DAMAGE_CONTROL = auto()\n")
    edit(cards, None, DATA)
    if dealt:
        edit(cards, "[[0, 100]]", "[[0, 104]]")
        edit(cards, "[[0, 53]]", "[[0, 53], [64, 64]]")
    else:
        # One more of a kind that Admiral counts.
        edit(cards, "45, 46]", "45, 46, 105]")
    (copy / "engine/rules/damage_control.py").write_text(RULE)
    edit(copy / "engine/rules/tactics.py", None, ENTRY)
    edit(copy / "api/locale/de.po", None, GERMAN)
