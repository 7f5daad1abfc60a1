"""Who is matched with whom, and when."""

from pathlib import Path

import pytest

from api import bounds
from api.quick_match.model import GATHER_MS, HERE_MS, Queue, Ticket
from api.refusals import Refused
from api.storage.formats import Decoder


class Hall:
    """A queue whose players ask once a second, for as long as they are there."""

    def __init__(self, *apart):
        self.queue, self.now, self.there = Queue(), 0, []
        self.apart = {frozenset(pair) for pair in apart}

    def come(self, *players, **wishes):
        for player in players:
            self.queue.enter(player, self.now, **wishes)
            self.there.append(player)
            self._ask(player)
        return self

    def wait(self, ms):
        for _ in range(ms // 1000):
            self.now += 1000
            for player in self.there:
                self._ask(player)
        return self

    def tables(self):
        tables = {ticket.table for ticket in self.queue.tickets} - {None}
        return sorted("".join(t.player for t in self.queue.matched_at(each)) for each in tables)

    def _ask(self, player):
        if (ticket := self.queue.ticket_of(player)).table is None:
            self.queue.ask(ticket, self.now, self.apart, lambda: f"{player}{self.now}")


def test_two_wait_a_moment_for_more():
    hall = Hall().come("a").wait(60_000).come("b").wait(GATHER_MS - 1000).come("c")
    assert hall.tables() == []
    assert hall.wait(1000).tables() == ["abc"]


def test_a_full_table_starts_at_once_and_the_rest_get_the_next():
    hall = Hall().come(*"abcdefghij")
    assert hall.tables() == ["abcdefgh"]
    assert hall.wait(GATHER_MS).tables() == ["abcdefgh", "ij"]


def test_someone_who_goes_at_the_last_second_is_not_matched():
    hall = Hall().come(*"abc").wait(GATHER_MS - 1000)
    hall.there.remove("b")
    assert hall.wait(HERE_MS - 1000).tables() == []
    assert hall.wait(1000).tables() == ["ac"]


def test_someone_who_comes_back_has_kept_their_place():
    hall = Hall().come("a")
    hall.there.clear()
    assert hall.wait(60_000).come("b").wait(60_000).tables() == []
    hall.there.append("a")
    assert hall.wait(GATHER_MS).tables() == []
    assert hall.wait(1000).tables() == ["ab"]


def test_a_program_meets_only_those_who_agree():
    hall = Hall().come("p", program=True).come("a").wait(60_000)
    assert hall.tables() == []
    assert hall.come("b", with_programs=True).wait(GATHER_MS).tables() == ["pb"]


def test_a_pair_that_is_kept_apart_never_shares_a_table():
    hall = Hall("ab").come(*"ab").wait(60_000)
    assert hall.tables() == []
    assert hall.come("c").wait(GATHER_MS).come("d").wait(GATHER_MS).tables() == ["ac", "bd"]


def test_a_full_queue_drops_only_those_who_are_not_there():
    queue = Queue()
    for number in range(bounds.MAX_QUICK_MATCH_TICKETS):
        queue.enter(str(number), number)
    with pytest.raises(Refused):
        queue.enter("late", 1000)
    queue.enter("late", HERE_MS)
    assert queue.ticket_of("0") is None and len(queue.tickets) == bounds.MAX_QUICK_MATCH_TICKETS


def test_programs_that_suit_nobody_leave_room_for_people():
    queue = Queue()
    for number in range(bounds.MAX_QUICK_MATCH_PROGRAMS):
        queue.enter(str(number), 0, program=True)
    queue.enter("0", 0, program=True)
    queue.enter("ann", 0)
    for player in ("late", "ann"):
        with pytest.raises(Refused):
            queue.enter(player, 0, program=True)
    queue.enter("late", HERE_MS, program=True)
    assert sum(ticket.program for ticket in queue.tickets) == bounds.MAX_QUICK_MATCH_PROGRAMS


def test_format_1_is_read():
    queue = Decoder(Queue)(Path(__file__).with_name("format-1.json").read_bytes())
    assert queue.tickets == [Ticket("p1", 1, 2, 3, True, True, "abcd2345"), Ticket("p2", 4, 5, 6)]
