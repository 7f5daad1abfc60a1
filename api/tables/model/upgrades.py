"""From each format of a stored table to the next. A released step never changes."""

from collections.abc import Iterable
from typing import Any

from api.storage.formats import Upgrade, only_additions
from engine.events import Fact, PlayerEliminated
from engine.state import State


def _from_2(table: dict[str, Any]) -> None:
    """Format 3 keeps people's words beside the log. Moving them takes the log: see old_words.py."""
    table["words_in_log"] = True
    for listener in (*table.get("seats", ()), *table.get("bystanders", {}).values()):
        listener["muted"] = dict.fromkeys(map(str, listener.get("muted", ())), "Anon")
    if table.get("game"):
        _name_entrants(table)
    for seat in table.get("seats", ()):
        _join_standing_answers(seat)
    table["owner"] = table.pop("idle_host", None) or table.get("host")
    lobby, game = table.pop("next_table", None), table.pop("rematch", None)
    table["next_id"] = table.pop("planned_rematch", None) or lobby or game
    table["next_status"] = "PLAYING" if game else "OPEN" if lobby else None


def _join_standing_answers(seat: dict[str, Any]) -> None:
    targeted = seat.pop("only_when_aimed_at", False) | seat.pop("only_when_targeted", False)
    later = "LATER_" if seat.pop("passes_until_turn", False) else ""
    seat["asking"] = later + ("WHEN_TARGETED" if targeted else "ALWAYS")


def _name_entrants(table: dict[str, Any]) -> None:
    """A seat's first holder sat down, unless they never came to a rematch that a bot played."""
    table["started_at"] = table["created_at"]
    for seat in table["seats"]:
        unasked = bool(table.get("evening") and seat.get("yet_to_act"))
        if seat.get("player") and not (unasked and seat.get("absence")):
            seat["entrant"] = (seat.get("former_players") or [seat["player"]])[0]
            seat["unasked"] = unasked


TABLE_UPGRADES: tuple[Upgrade, ...] = (only_additions, _from_2)


def name_origin(table: dict[str, Any]) -> None:
    """Tables of formats 2 and 3 may hold a club's bare id, where they now have an origin."""
    for old, new in (("club", "origin"), ("reported_to", "reported_to")):
        if old in table and isinstance(table[old], str):
            table[new] = {"kind": "club", "id": table.pop(old)}


def restore_exits(game: State, log: Iterable[Fact]) -> None:
    """Format 1 stored who is out, but not in which order. Only its log has that."""
    if len(game.exits) >= len(game.fleets) - len(game.living()):
        return
    exits = [event for event in log if isinstance(event, PlayerEliminated)]
    game.exits = tuple(event.seat for event in exits)
    if exits and game.winner is not None:
        game.outcome = game.variant.outcome(game.fleets, game.exits, exits[-1].by_seat is None)
