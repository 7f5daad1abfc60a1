"""Reading a stored table in any of its formats, and refusing one that cannot be played."""

from typing import Any

from api.i18n import N_
from api.refusals import RefusalCode, Refused, damaged
from api.storage.formats import Decoder
from api.tables.model.table import Table
from api.tables.model.upgrades import name_origin
from engine.cards import COMMAND_CARDS
from engine.pieces import Played
from engine.state import State
from engine.terms import Deck


class _TableDecoder(Decoder[Table]):
    def _upgraded(self, parsed: Any) -> Any:
        name_origin(super()._upgraded(parsed))
        return parsed


_decode_table = _TableDecoder(Table)


def read_table(data: bytes) -> Table:
    """Decode a table from Redis, and check that it describes a whole game."""
    table = _decode_table(data)
    if table.game and not table.game.decks.are_known():
        raise Refused(
            RefusalCode.UNREADABLE,
            N_("This game has cards that only a newer version of Mag Blast knows."),
        )
    if table.game and not _is_whole(table.game, len(table.seats)):
        raise damaged()
    return table


def _is_whole(game: State, seats: int) -> bool:
    cards = game.action_deck + game.action_discards
    cards += [frame.card for frame in game.frames if isinstance(frame, Played)]
    ships = game.ship_deck + game.ship_discards
    for fleet in game.fleets:
        cards += fleet.hand + fleet.squadrons_out + [hazard.card for hazard in fleet.hazards]
        cards += [hit.card for ship in (fleet.command_ship, *fleet.ships) for hit in ship.hits]
        ships += fleet.drawn + [ship.id for ship in fleet.ships]
    return (
        sorted(cards) == game.decks.ids(Deck.ACTION)
        and sorted(ships) == game.decks.ids(Deck.SHIP)
        and [fleet.seat for fleet in game.fleets] == list(range(seats))
        and all(fleet.command_ship.id in COMMAND_CARDS for fleet in game.fleets)
        and {game.active_seat, game.winner or 0, *game.exits, *(game.asked or ())}
        <= set(range(seats))
    )
