"""Counts what a waiting player holds in a duel: python scripts/fit_hands.py

From the second round of games between Captains, it compares the cards in that hand with an even
deal from the hand and the deck together. It takes under a minute.
"""

from collections import defaultdict
from pathlib import Path

from engine.bots.duel import hands
from engine.bots.search.rollout import finish_turn
from engine.cards import CARDS
from engine.game import Game
from engine.traits import has_carrier

GAMES = 2000
# No card is ruled out, since a person may keep what Captain never would.
LEAST_ODDS = 0.02


def main() -> None:
    held: dict[tuple[bool, str], float] = defaultdict(float)
    even: dict[tuple[bool, str], float] = defaultdict(float)
    for number in range(GAMES):
        game, _ = Game.start(2, seed=f"hands:{number}")
        state = game.state
        while not game.over:
            if state.round > 1:
                fleet = state.fleets[1 - state.active_seat]
                carrier, unseen = has_carrier(fleet), fleet.hand + state.action_deck
                for card in unseen:
                    held[carrier, CARDS[card].kind] += card in fleet.hand
                    even[carrier, CARDS[card].kind] += len(fleet.hand) / len(unseen)
            finish_turn(game, state.turn)
    lines = ["# Written by scripts/fit_hands.py: how likely a card is to be held, where even is 1."]
    for carrier in (False, True):
        lines += ["", f"[{hands.fleet_kind(carrier)}]"]
        for kind in sorted({kind for _, kind in even}):
            odds = max(LEAST_ODDS, held[carrier, kind] / even[carrier, kind])
            lines.append(f"{kind} = {odds:.2f}")
    Path(hands.__file__).with_name("hands.toml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
