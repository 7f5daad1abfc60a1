"""The front page: the ways into a game, and the choice of language."""

import re

from starlette.responses import Response

from api.i18n import LANGUAGES
from api.pages.site import forms
from api.pages.site.forms import ACCEPTED, Rejection
from api.pages.visit import Visit, get, post
from api.refusals import Refused
from api.web import visitors
from engine.pieces import MAX_PLAYERS
from engine.terms import BotLevel

_BOT_COUNTS = {str(count): count for count in range(1, MAX_PLAYERS)}
_INVITATION = re.compile(r"/tables/([^/?#\s]+)")
# Browsers read a second slash, or a backslash, as the start of another host's name.
_LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]{0,2000}")


async def home(visit: Visit, rejection: Rejection = ACCEPTED) -> Response:
    player = await forms.known_player(visit)
    token = visit.request.cookies.get(visitors.TOKEN_COOKIE)
    if player and token and token == visitors.token_of(visit.request, trust_cookie=True):
        visit.sign_in(player, token)
    tables = await visit.hall.listing.mine(visit.caller) if player else []
    return visit.page(
        "site/home.html",
        rejection.status,
        rejection=rejection,
        name=forms.suggested_name(player),
        bot_counts=_BOT_COUNTS,
        levels=BotLevel,
        waiting=[sight for sight in tables if sight.decision_key],
    )


async def play_against_bots(visit: Visit) -> Response:
    try:
        count = forms.chosen(await visit.field("bots") or "1", _BOT_COUNTS)
        level = forms.chosen(await visit.field("level") or BotLevel.CAPTAIN, BotLevel.__members__)
        return await _open_table(visit, [level] * count)
    except Refused as refused:
        return await home(visit, await forms.rejection(visit, "play", refused))


async def create_table(visit: Visit) -> Response:
    try:
        return await _open_table(visit, [])
    except Refused as refused:
        return await home(visit, await forms.rejection(visit, "play", refused))


async def _open_table(visit: Visit, bots: list[BotLevel]) -> Response:
    await forms.introduce(visit, await visit.field("name"))
    sight = await visit.hall.lobby.create(visit.caller, {}, bots, start=bool(bots))
    return visit.redirect(f"/tables/{sight.id}")


async def find_table(visit: Visit) -> Response:
    typed = visit.request.query_params.get("code", "")
    link = _INVITATION.search(typed)
    try:
        sight = await visit.hall.look(visit.caller, link[1] if link else typed)
    except Refused as refused:
        return await home(visit, await forms.rejection(visit, "code", refused))
    return visit.redirect(f"/tables/{sight.id}")


async def choose_language(visit: Visit) -> Response:
    language = forms.chosen(await visit.field("language"), {code: code for code in LANGUAGES})
    path = await visit.field("next")
    response = visit.redirect(path if _LOCAL_PATH.fullmatch(path) else "/")
    visit.set_cookie(response, visitors.LANGUAGE_COOKIE, language)
    return response


ROUTES = [
    get("/", home),
    post("/play", play_against_bots),
    post("/tables", create_table),
    get("/join", find_table),
    post("/language", choose_language),
]
