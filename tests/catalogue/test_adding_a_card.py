"""Follows the recipe in docs/architecture.md on a copy of the project, and tests that copy."""

import subprocess
import sys

from tests.catalogue.copies import ROOT, copy_project, edit, passes
from tests.harness.processes import clean_environment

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


def test_a_card_is_added_with_its_data_its_rule_and_its_texts(tmp_path):
    copy_project(tmp_path)
    add_the_card_and_a_ship(tmp_path)
    passes(tmp_path, "tests/catalogue/with_the_new_card.py")


def test_cards_that_no_deck_deals_change_no_bots_opinion(tmp_path):
    def opinions(root):
        command = [sys.executable, "-m", "tests.catalogue.admirals_opinions"]
        environment = clean_environment(PYTHONPATH=str(root))
        return subprocess.check_output(command, cwd=root, env=environment, text=True).splitlines()

    copy_project(tmp_path)
    add_the_card_and_a_ship(tmp_path, dealt=False)
    (cards, *before), (more_cards, *after) = opinions(ROOT), opinions(tmp_path)
    assert int(more_cards) == int(cards) + 5
    assert len(before) > 200 and after == before
