"""The moves of bots and stand-ins, and players' orders."""

import logging
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from api import metrics
from api.tables.model import clocks, orders
from api.tables.model.events import LogEvent
from api.tables.model.table import Table
from api.tables.model.transaction import TableTransaction
from api.tables.scenarios.rules import rules_of
from engine.bots.levels import make_bot, needs_thought, planned_moves
from engine.events import Event
from engine.game import Game
from engine.moves import END_PHASE, PASS, Decision, Move, MoveKind
from engine.terms import BotLevel, Zone
from engine.view import View

log = logging.getLogger(__name__)

# Even with no pause, a table gives way after this many moves. A plan counts as one.
MAX_MOVES_PER_COMMIT = 25
FALLBACK_NOISE = "Pew!"


class BotInput(NamedTuple):
    """All that a bot is told."""

    level: BotLevel
    view: View
    decision: Decision
    events: list[Event]
    # Set at a practice table, so that the same moves get the same answers.
    seed: int | None = None
    # The move that a lesson or a puzzle prescribes. The bot then only makes its noise.
    scripted: Move | None = None

    @property
    def is_hard(self) -> bool:
        try:
            return not self.scripted and needs_thought(self.level, self.view, self.decision)
        except Exception:
            return False  # Then choosing fails too, and falls back.


class BotChoice(NamedTuple):
    decision_key: str
    move: Move
    noise: str | None
    # The rest of a deployment, of a discard or of a formation.
    then: tuple[Move, ...] = ()


def has_active_player(table: Table) -> bool:
    """Whether a person still plays. Otherwise the bots would move without end, for nobody."""
    fleets = table.game.fleets if table.game else ()
    return not table.overlong and any(
        seat.player and not seat.absence and not fleet.eliminated
        for seat, fleet in zip(table.seats, fleets, strict=False)
    )


def next_question(table: Table, game: Game | None, recent: Sequence[LogEvent]) -> BotInput | None:
    if orders.running_seat(table, game) is not None:
        return None
    for seat in game.waiting_for() if game else ():
        if game and (level := table.bot_at(seat)) and (decision := game.decision(seat)):
            seen = [event.seen_by(seat) for event in recent if isinstance(event, Event)]
            seed = (
                zlib.crc32(f"{game.state.seed}:{decision.key}".encode()) if table.practice else None
            )
            scenario = rules_of(table) if table.seats[seat].bot else None
            scripted = scenario.reply(table, game, seat) if scenario else None
            return BotInput(level, game.view(seat), decision, seen, seed, scripted)
    return None


def ask(question: BotInput, think_seconds: float = 0) -> BotChoice:
    """Runs in the thinking pool too, so it takes and gives plain data."""
    bot = make_bot(question.level, question.seed, think_seconds)
    move = question.scripted or bot.choose(question.view, question.decision, question.events)
    if move not in question.decision.moves:
        raise ValueError("the bot chose a move that it was not offered")
    noise = bot.noise(question.view, move) if move.kind is MoveKind.FIRE else None
    return BotChoice(question.decision.key, move, noise, planned_moves(bot))


def ask_or_fall_back(question: BotInput, table_id: str) -> BotChoice:
    try:
        return ask(question)
    except Exception:
        return fall_back(question, table_id)


def fall_back(question: BotInput, table_id: str) -> BotChoice:
    """Call it while handling the bot's exception. The move is one that gets the game on."""
    log.exception("a bot failed, so it makes a plain move", extra={"table": table_id})
    metrics.BOT_FAILURES.inc()
    decision = question.decision
    # A Manoeuvre phase can always end once every ship is back where it began.
    ships = question.view.fleets[decision.seat].ships
    homes: dict[int | None, Zone | None] = {ship.id: ship.moved_from for ship in ships}
    move = next(
        (
            move
            for move in reversed(decision.moves)
            if move in (END_PHASE, PASS)
            or (move.kind is MoveKind.MANEUVER and move.zone is homes[move.ship])
        ),
        decision.moves[0],
    )
    return BotChoice(decision.key, move, FALLBACK_NOISE)


def run_due(
    tx: TableTransaction, thought: BotChoice | None, max_moves: int = MAX_MOVES_PER_COMMIT
) -> None:
    """Enforce the clocks, then let bots move until there is something to see or to ponder."""
    table = tx.table
    clocks.enforce(tx)
    if (table.clock.bots_move_at or tx.now + 1) > tx.now or orders.play_next(tx):
        return
    for _ in range(max_moves):
        if clocks.bot_pause(tx) and clocks.worth_a_pause(tx.events):
            return
        question = next_question(table, tx.game, [e.event for e in tx.tail] + tx.events)
        if question is None:
            return
        if thought and thought.decision_key == question.decision.key:
            answer = thought
        elif question.is_hard:
            return
        else:
            answer = ask_or_fall_back(question, table.id)
        seat = question.decision.seat
        tx.apply(seat, answer.move, "bot", answer.noise)
        for move in answer.then:
            decision = tx.running_game().decision(seat)
            if decision is None or move not in decision.moves:
                break
            tx.apply(seat, move, "bot")
