"""What a commit decides: the pure step from a transaction to all that must be stored."""

from typing import NamedTuple

from api import bounds
from api.settings import Settings
from api.tables.model import clocks, entrants, orders, pausing, standing_answers
from api.tables.model.cursors import mark_at
from api.tables.model.table import Status, Table
from api.tables.model.transaction import TableTransaction
from engine.game import Game


class CommitPlan(NamedTuple):
    """What is stored beside the transaction. Times are milliseconds since 1970."""

    expires_at: int
    # When a worker must next look at the table: for a clock, a bot, its end or its expiry.
    due_at: int
    # Its place in the public list, or None if it is not listed.
    listed_at: int | None
    players_to_wake: list[str]


def plan_commit(tx: TableTransaction, before: Game | None, settings: Settings) -> CommitPlan:
    """Completes `tx` with what follows from any change. `before` is the game that it began with."""
    table = tx.table
    standing_answers.pass_for_them(tx)
    orders.settle(tx)
    entrants.drop_those_who_never_came(table)
    entrants.settle_removals(table)
    if table.pause and table.status is Status.FINISHED:
        table.pause = None
    table.log_length += len(tx.events)
    if tx.events:
        table.mark = mark_at(tx.now)
    table.revision += 1
    was_due = table.clock.bots_move_at is not None
    clocks.update(tx)
    if table.status is Status.OPEN:
        table.moved_at, lasts = tx.now, settings.open_table_seconds
    elif table.scenario and table.scenario.closed:
        lasts = min(settings.table_seconds, bounds.CLOSED_SCENARIO_SECONDS)
    else:
        lasts = settings.table_seconds + (bounds.PAUSE_KEPT_SECONDS if table.pause else 0)
    expires_at = (
        1 if tx.deletes_table else max(table.moved_at + int(lasts * 1000), table.kept_until)
    )
    listed = table.options.public and table.host and table.status is not Status.FINISHED
    due_at = tx.now if table.needs_finishing else clocks.next_due(table, tx.game)
    # Cancelling orders that run is no move, but gives the decision back to their player.
    cancelled = was_due and table.clock.bots_move_at is None and not (tx.events or tx.movers)
    if cancelled or pausing.has_just_ended(tx):
        before = None  # Every open decision is asked anew.
    return CommitPlan(
        expires_at=expires_at,
        due_at=min(due_at or expires_at + 1, expires_at + 1),
        listed_at=table.created_at if listed and not table.deserted else None,
        players_to_wake=[] if table.scenario else _newly_asked(table, before, tx.game),
    )


def _newly_asked(table: Table, before: Game | None, after: Game | None) -> list[str]:
    return [
        player
        for seat in (after.waiting_for() if after else ())
        if (player := table.seats[seat].player)
        and not (before and after and before.decision_key(seat) == after.decision_key(seat))
    ]
