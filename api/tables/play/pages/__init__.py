"""The game table: the page of a table that has started, and all that it asks and posts."""

from api.tables.play.pages import actions, sheets, updates
from api.tables.play.pages.page import game_page
from api.web.routing import get, post

__all__ = ["ROUTES", "game_page"]

_TABLE = "/tables/{table_id}"
ROUTES = [
    get(f"{_TABLE}/updates", updates.poll),
    post(f"{_TABLE}/move", actions.move),
    post(f"{_TABLE}/undo", actions.undo),
    post(f"{_TABLE}/standing-answer", actions.set_standing_answer),
    post(f"{_TABLE}/reclaim", actions.reclaim),
    post(f"{_TABLE}/concede", actions.concede),
    post(f"{_TABLE}/step-out", actions.leave),
    get(f"{_TABLE}/hint", sheets.hint),
    get(f"{_TABLE}/recap", sheets.recap),
    get(f"{_TABLE}/menu", sheets.menu),
    get(f"{_TABLE}/piles", sheets.piles),
    get(f"{_TABLE}/ships/{{number}}", sheets.ship),
    get(f"{_TABLE}/cards/{{number}}", sheets.card),
    get(f"{_TABLE}/noises/{{name}}", sheets.recording),
]
