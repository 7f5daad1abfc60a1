"""Counts what an opponent holds in a duel: python scripts/fit_hands.py

From the second round of games between Captains, it compares the cards in a hand that were not
shown with an even deal from those cards and the deck together. It looks at the waiting player as a
turn begins, and at the active one when the other may answer. It takes about a minute.
"""

from collections import defaultdict
from pathlib import Path

from engine.bots.duel import hands
from engine.bots.search.rollout import NOISE
from engine.bots.tactics import best_option
from engine.cards import CARDS
from engine.game import Game
from engine.traits import has_carrier, turrets_of

GAMES = 3000
# No card is ruled out, since a person may keep what Captain never would.
LEAST_ODDS = 0.02


def main() -> None:
    held: dict[tuple[str, str], float] = defaultdict(float)
    even: dict[tuple[str, str], float] = defaultdict(float)
    for number in range(GAMES):
        game, events = Game.start(2, seed=f"hands:{number}")
        state, turn = game.state, 0
        while not game.over:
            seat = game.waiting_for()[0]
            if state.round > 1 and (state.turn != turn or seat != state.active_seat):
                fleet = state.fleets[1 - seat]
                table = "waiting" if seat == state.active_seat else "active"
                hidden = set(fleet.hand) - hands.shown_cards(events, fleet.seat)
                unseen = [*hidden, *state.action_deck]
                arms = frozenset(turrets_of(fleet.ships)), has_carrier(fleet)
                for card in unseen:
                    name = hands.card_name(CARDS[card], *arms)
                    held[table, name] += card in hidden
                    even[table, name] += len(hidden) / len(unseen)
            turn = state.turn
            move = best_option(game.view(seat), game.decision(seat)).move
            events += game.apply(seat, move, NOISE)
    lines = ["# Written by scripts/fit_hands.py: how likely a card is to be held, where even is 1."]
    for table in ("waiting", "active"):
        lines += ["", f"[{table}]"]
        for name in sorted({name for _, name in even}):
            lines.append(f"{name} = {max(LEAST_ODDS, held[table, name] / even[table, name]):.2f}")
    Path(hands.__file__).with_name("hands.toml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
