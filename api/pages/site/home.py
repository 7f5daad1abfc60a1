"""The front page: the ways into a game, and the choice of language."""

import re

from starlette.responses import Response

from api.i18n import LANGUAGES
from api.pages.request import PageRequest, get, post
from api.pages.site import forms
from api.pages.site.forms import ACCEPTED, Rejection
from api.refusals import Refused
from api.web import requests
from engine.pieces import MAX_PLAYERS
from engine.terms import BotLevel

_BOT_COUNTS = {str(count): count for count in range(1, MAX_PLAYERS)}
_INVITATION = re.compile(r"/tables/([^/?#\s]+)")
# Browsers read a second slash, or a backslash, as the start of another host's name.
_LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]{0,2000}")


async def home(request: PageRequest, rejection: Rejection = ACCEPTED) -> Response:
    player = await forms.known_player(request)
    token = request.raw.cookies.get(requests.TOKEN_COOKIE)
    if player and token and token == requests.token_of(request.raw, trust_cookie=True):
        request.sign_in(player, token)
    tables = await request.services.listing.mine(request.caller) if player else []
    return request.page(
        "site/home.html",
        rejection.status,
        rejection=rejection,
        name=forms.suggested_name(player),
        bot_counts=_BOT_COUNTS,
        levels=BotLevel,
        waiting=[table_view for table_view in tables if table_view.decision_key],
    )


async def play_against_bots(request: PageRequest) -> Response:
    try:
        count = forms.chosen(await request.field("bots") or "1", _BOT_COUNTS)
        level = forms.chosen(await request.field("level") or BotLevel.CAPTAIN, BotLevel.__members__)
        return await _open_table(request, [level] * count)
    except Refused as refused:
        return await home(request, await forms.rejection(request, "play", refused))


async def create_table(request: PageRequest) -> Response:
    try:
        return await _open_table(request, [])
    except Refused as refused:
        return await home(request, await forms.rejection(request, "play", refused))


async def _open_table(request: PageRequest, bots: list[BotLevel]) -> Response:
    await forms.introduce(request, await request.field("name"))
    table_view = await request.services.lobby.create(request.caller, {}, bots, start=bool(bots))
    return request.redirect(f"/tables/{table_view.id}")


async def find_table(request: PageRequest) -> Response:
    typed = request.raw.query_params.get("code", "")
    link = _INVITATION.search(typed)
    try:
        table_view = await request.services.view(request.caller, link[1] if link else typed)
    except Refused as refused:
        return await home(request, await forms.rejection(request, "code", refused))
    return request.redirect(f"/tables/{table_view.id}")


async def choose_language(request: PageRequest) -> Response:
    language = forms.chosen(await request.field("language"), {code: code for code in LANGUAGES})
    path = await request.field("next")
    response = request.redirect(path if _LOCAL_PATH.fullmatch(path) else "/")
    request.set_cookie(response, requests.LANGUAGE_COOKIE, language)
    return response


ROUTES = [
    get("/", home),
    post("/play", play_against_bots),
    post("/tables", create_table),
    get("/join", find_table),
    post("/language", choose_language),
]
