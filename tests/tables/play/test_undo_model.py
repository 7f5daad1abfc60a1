"""Undo on a stored table, with the time given. test_undo.py has it on a real server."""

from random import Random

import pytest
from msgspec.structs import replace

from api import bounds
from api.records.format import make_record
from api.records.verify import check_fairness
from api.refusals import Refused
from api.settings import Settings
from api.storage.formats import encode
from api.tables.model import clocks, pausing, undoing
from api.tables.model.commit import plan_commit
from api.tables.model.decoding import read_table
from api.tables.model.events import MoveUndone
from api.tables.model.options import Options
from api.tables.model.table import Seat, Table
from api.tables.model.transaction import TableTransaction
from api.tables.model.undone import without_undone
from engine.game import Game
from engine.moves import END_PHASE, MoveKind
from engine.replay import Replay
from tests.engine.position import BUILD, MANEUVER, fleet, position
from tests.engine.random_games import RandomGame


class StoredTable:
    """Each change is committed and read back, at a time in seconds."""

    def __init__(self, game, log=()):
        seats = [Seat(f"P{n}", n, f"p{n}") for n in range(len(game.state.fleets))]
        self.table, self.log = Table("t", Options(), 0, 0, seats, game=game.state), list(log)
        self.change(0, lambda tx: None)

    @property
    def game(self):
        return Game(self.table.game)

    @property
    def deadline(self):
        return clocks.deadline(self.table) / 1000

    def change(self, seconds, edit):
        tx = TableTransaction(read_table(encode(self.table)), seconds * 1000)
        edit(tx)
        plan_commit(tx, None, Settings())
        self.table = tx.table
        self.log += tx.events

    def play(self, seconds, seat, *moves):
        def play(tx):
            for move in moves:
                tx.apply(seat, move, "player", "pew")
            undoing.remember(tx, seat)

        self.change(seconds, play)

    def undo(self, seconds, seat=0):
        self.change(seconds, lambda tx: undoing.undo(tx, seat, None))


def building():
    return StoredTable(position(BUILD, ann=fleet(red="scout"), bob=fleet(red="scout")).game)


def without_counts(state):
    return replace(state, fleets=[replace(fleet, moves_made=0) for fleet in state.fleets])


@pytest.mark.parametrize(("number", "variants"), [(1, False), (2, False), (398, True), (248, True)])
@pytest.mark.slow
def test_a_game_with_undos_is_the_game_without_those_moves(number, variants):
    deal, chance = RandomGame(number, variants=variants), Random(number)
    stored, keys, kinds = StoredTable(deal.game, deal.events), set(), set()
    # The moves that stand, and the game before and after each when only those are made.
    standing, expected = [], [deal.game.copy()]
    while not (game := stored.game).over:
        able = [n for n in range(deal.players) if undoing.undo_id(stored.table, n, 0)]
        if able and chance.random() < 0.3:
            stored.undo(0, seat := chance.choice(able))
            last = max(n for n, (mover, _) in enumerate(standing) if mover == seat)
            kinds.add(standing.pop(last)[1].kind)
            del expected[last + 1 :]
            for mover, move in standing[len(expected) - 1 :]:
                expected.append(expected[-1].copy())
                expected[-1].apply(mover, move, "pew")
            assert without_counts(stored.table.game) == without_counts(expected[-1].state)
            continue
        if not able:
            standing, expected = [], [game.copy()]
        decision = game.decision(seat := chance.choice(game.waiting_for()))
        assert decision.key not in keys
        keys.add(decision.key)
        kind = chance.choice([*{move.kind: 0 for move in decision.moves}, *[MoveKind.FIRE] * 9])
        move = chance.choice([m for m in decision.moves if m.kind is kind] or decision.moves)
        stored.play(0, seat, move)
        standing.append((seat, move))

    assert kinds >= {MoveKind.DISCARD, MoveKind.MANEUVER, MoveKind.END_PHASE}
    assert kinds <= {MoveKind.DISCARD, MoveKind.MANEUVER, MoveKind.END_PHASE, MoveKind.PLACE_SHIP}
    log, replay = without_undone(stored.log), Replay(game.state.rules)
    for event in log:
        replay.apply(event)
    assert replay.view() == game.view() and len(log) == len(stored.log)
    check_fairness(make_record("t", game.state.rules, [("P", None)] * deal.players, log))


def test_an_ended_phase_comes_back_with_its_old_deadline():
    stored = building()
    stored.play(10, 0, END_PHASE)
    stored.play(30, 0, END_PHASE)
    assert stored.deadline == 120
    stored.undo(40)
    assert (stored.table.game.phase, stored.deadline) == (MANEUVER, 100)
    stored.undo(50)
    assert (stored.table.game.phase, stored.deadline) == (BUILD, 90)


def test_a_phase_whose_time_is_up_does_not_come_back():
    stored = building()
    stored.play(80, 0, END_PHASE)
    assert undoing.undo_id(stored.table, 0, 89_000) and not undoing.undo_id(stored.table, 0, 90_000)
    with pytest.raises(Refused, match="run out"):
        stored.undo(90)


def test_a_pause_is_not_charged_to_the_phase_that_comes_back():
    stored = building()
    stored.play(10, 0, END_PHASE)
    stored.change(20, lambda tx: pausing.pause(tx, 1))
    stored.change(1020, lambda tx: pausing.resume(tx, 1))
    stored.undo(1020)
    assert stored.deadline == 1090


def test_a_request_of_several_moves_is_taken_back_whole_or_not_at_all():
    stored = building()
    stored.play(1, 0, END_PHASE, END_PHASE)
    stored.undo(2)
    assert (stored.table.game.phase, stored.log[-1]) == (BUILD, MoveUndone(0, 2))
    stored.play(3, 0, END_PHASE, END_PHASE, END_PHASE)
    with pytest.raises(Refused, match="Someone else"):
        stored.undo(4)


def test_what_a_bot_did_for_a_player_is_final():
    stored = building()
    stored.play(1, 0, END_PHASE)
    stored.change(2, lambda tx: tx.apply(0, END_PHASE, "bot"))
    assert undoing.undo_id(stored.table, 0, 2000) is None


def test_undos_are_bounded():
    stored = building()
    stored.play(1, 0, END_PHASE)
    for _ in range(bounds.UNDO_DEPTH + 5):
        stored.play(1, 0, stored.game.decision(0).moves[0])
    assert len(stored.table.seats[0].undo_steps) == bounds.UNDO_DEPTH
    stored.table.seats[0].undos = bounds.MAX_UNDOS_PER_SEAT - 1
    stored.undo(1)
    with pytest.raises(Refused, match="no more"):
        stored.undo(1)
