"""The engine's face: start a game, ask for a decision, apply a move, take a view."""

from engine.cards import Decks
from engine.chance import new_seed
from engine.events import Event
from engine.moves import Decision, IllegalMove, Move
from engine.options import Rules
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS
from engine.rules import commanders, conceding, legal, perform, preparation, revealing, setup
from engine.stacking import StackedDecks
from engine.state import State
from engine.variant import variant_of
from engine.view import View


class Game:
    """Changes `state` in place. Change it through this class alone, which caches decisions."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._decisions: dict[int, Decision] = {}
        self._own_states: dict[int, State] = {}

    @classmethod
    def start(
        cls,
        players: int,
        rules: Rules | None = None,
        seed: str | None = None,
        stacked: StackedDecks | None = None,
        decks: Decks | None = None,
    ) -> tuple["Game", list[Event]]:
        """`decks` are for dealing an earlier game again. A new one takes its card set's."""
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ValueError(f"a game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
        rules = variant_of(rules or Rules()).rules_for(players)
        game = cls(State(rules, seed=new_seed() if seed is None else seed))
        game.state.decks = decks or game.state.variant.decks
        setup.deal(game.state, players, stacked)
        return game, game._changed()

    @property
    def over(self) -> bool:
        return self.state.winner is not None

    def waiting_for(self) -> list[int]:
        """The seats that have a decision. Secret while a card waits for answers."""
        return legal.waiting_for(self.state)

    def preparing(self) -> tuple[int, ...]:
        """The seats that are still preparing in secret, or choosing their command ship."""
        state = self.state
        if state.is_preparing:
            return tuple(preparation.preparing(state))
        return () if state.turn else tuple(commanders.choosing(state))

    def state_for(self, seat: int | None) -> State:
        """With the seat's secret preparation in it, if it has one. It is not for changing."""
        if seat is None or self.state.fleet_at(seat).preparation is None:
            return self.state
        if seat not in self._own_states:
            self._own_states[seat] = revealing.own_copy(self.state, seat)
        return self._own_states[seat]

    def decision_key(self, seat: int) -> str | None:
        """The key of the seat's decision, without the cost of listing its moves."""
        state = self.state
        if seat not in legal.waiting_for(state):
            return None
        return f"{seat}-{state.fleets[seat].moves_made}-{state.stack_changes}"

    def decision(self, seat: int) -> Decision | None:
        decision = self._decisions.get(seat)
        if decision is None and (key := self.decision_key(seat)):
            state = self.state_for(seat)
            kind, moves = legal.offer(state, state.fleets[seat])
            decision = self._decisions[seat] = Decision(key, seat, kind, tuple(moves))
        return decision

    def next_decision(self) -> Decision:
        """That of the first seat that the game waits for. It must not be over."""
        decision = self.decision(self.waiting_for()[0])
        assert decision is not None
        return decision

    def reuse_decisions(self, twin: "Game") -> None:
        """Saves listing the moves again that a game in the very same state has listed."""
        self._decisions.update(twin._decisions)

    def apply(self, seat: int, move: Move, noise: str | None = None) -> list[Event]:
        decision = self.decision(seat)
        if decision is None or move not in decision.moves:
            raise IllegalMove(f"seat {seat} is not offered {move}")
        return self._perform(seat, move, noise)

    def recordable_moves(self, seat: int) -> tuple[Move, ...]:
        """Those of the seat's decision, and those that are withheld for its teammates' sake."""
        if (decision := self.decision(seat)) is None:
            return ()
        return (*decision.moves, *legal.withheld(self.state, self.state.fleets[seat]))

    def apply_recorded(self, seat: int, move: Move, noise: str | None = None) -> list[Event]:
        """For playing a record again, whose table may have offered more than one does today."""
        if move not in self.recordable_moves(seat):
            raise IllegalMove(f"seat {seat} is not offered {move}")
        return self._perform(seat, move, noise)

    def concede(self, seat: int) -> list[Event]:
        """Open to a living player at any time, so it is not one of a decision's moves."""
        if self.over or seat not in (fleet.seat for fleet in self.state.living()):
            raise IllegalMove(f"seat {seat} is not in the game")
        conceding.concede(self.state, self.state.fleets[seat])
        perform.settle(self.state)
        return self._changed()

    def view(self, seat: int | None = None) -> View:
        """The game as a seat sees it; with no seat, as a spectator does."""
        state = self.state_for(seat)
        cards, ships = len(state.action_deck), len(state.ship_deck)
        hidden = not state.turn and state.winner is None
        return state.view(seat, self.preparing(), cards, ships, hidden)

    def copy(self) -> "Game":
        return Game(self.state.copy())

    def _perform(self, seat: int, move: Move, noise: str | None) -> list[Event]:
        state = self.state
        if not state.is_preparing:
            perform.perform(state, state.fleets[seat], move, noise)
            return self._changed()
        revealing.prepare(state, self.state_for(seat), move)
        del self._decisions[seat]
        return self._changed() if state.outbox else []

    def _changed(self) -> list[Event]:
        self._decisions.clear()
        self._own_states.clear()
        events, self.state.outbox = self.state.outbox, []
        return events
