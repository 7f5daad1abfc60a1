"""What all the views of a snapshot share that have one language, and mute alike."""

import zlib
from collections.abc import Mapping

from api.storage.formats import encode
from api.tables.model import clocks
from api.tables.storage.snapshot import Snapshot
from api.tables.views.seats import seats_of
from api.tables.views.text_filter import TextFilter


class SharedView:
    """`TableView` says what each part means."""

    def __init__(self, snapshot: Snapshot, muted: Mapping[int, str], language: str) -> None:
        table, game = snapshot.table, snapshot.game
        self.muted = tuple(muted)
        self.filter_text = TextFilter(table, snapshot.words, muted, language)
        names = self.filter_text.seat_names
        self.seats = seats_of(table, snapshot.present, names)
        fleets = game.state.fleets if game else ()
        self.command_ships = tuple([fleet.command_ship.id for fleet in fleets])
        self.reactions = tuple(
            (number, seat.reaction)
            for number, seat in enumerate(table.seats)
            if seat.reaction and seat.author not in muted
        )
        ends = clocks.deadline(table)
        self.deadline = ends and ends + snapshot.given_back
        alone = table.people <= 1
        self.time_limits = table.options.phase_limit(alone), table.options.response_limit(alone)
        # One bit for each seat.
        self.preparing = sum([1 << seat for seat in game.preparing()]) if game else 0
        filtered = zlib.crc32(encode((names, self.command_ships, self.muted, table.erasures)))
        self.filter_version = f"{filtered:x}"
        origin = table.origin and table.origin.kind
        # Of all that can change here without an event.
        shown = self.deadline, self.seats, self.reactions, origin, table.bots_open, table.next_table
        self.checksum = zlib.crc32(encode(shown), filtered)


def shared_view_of(snapshot: Snapshot, muted: Mapping[int, str], language: str) -> SharedView:
    key = (language, *muted.items())
    shared: SharedView | None = snapshot.memo.get(key)
    if shared is None:
        shared = snapshot.memo[key] = SharedView(snapshot, muted, language)
    return shared
