"""The front page: the ways into a game, and the choice of language."""

import re

from starlette.responses import Response

from api.features import installed
from api.i18n import LANGUAGES
from api.tables.lists.pages import waiting_for
from api.tables.model.codes import table_id_in
from api.web import forms, requests
from api.web.page_request import PageRequest
from api.web.routing import COOKIES_PATH, despite_ban, get, post
from engine.pieces import MAX_PLAYERS
from engine.presets import Preset
from engine.terms import BotLevel

_BOT_COUNTS = {str(count): count for count in range(1, MAX_PLAYERS)}
_FORMATS = {str(each): each for each in (Preset.FRIENDLY, Preset.CLASSIC)}
_INVITATION = re.compile(r"/tables/([^/?#\s]+)")
# Browsers read a second slash, or a backslash, as the start of another host's name.
_LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]{0,2000}")


async def home(request: PageRequest) -> Response:
    player = await forms.known_player(request)
    token = request.raw.cookies.get(requests.TOKEN_COOKIE)
    if player and token and token == requests.token_of(request.raw, trust_cookie=True):
        request.sign_in(player, token)
    return request.page(
        "site/home.html",
        name=forms.suggested_name(player),
        bot_counts=_BOT_COUNTS,
        levels=BotLevel,
        formats=_FORMATS.values(),
        waiting=await waiting_for(request),
        **await request.context_for("home"),
    )


async def play_against_bots(request: PageRequest) -> Response:
    count = forms.chosen(await request.field("bots") or "1", _BOT_COUNTS)
    if typed := await request.field("level"):
        level = forms.chosen(typed, BotLevel.__members__)
    else:
        level = (await request.context_for("home")).get("usual_level", BotLevel.CAPTAIN)
    # Among several bots, the printed game often puts a new player out within a round or two.
    preset = forms.chosen(await request.field("format") or Preset.FRIENDLY, _FORMATS)
    return await _open_table(request, [level] * count, {"preset": preset} if count > 1 else {})


async def create_table(request: PageRequest) -> Response:
    return await _open_table(request, [], {})


async def _open_table(
    request: PageRequest, bots: list[BotLevel], options: dict[str, object]
) -> Response:
    await forms.introduce(request)
    table_view = await request.services.lobby.create(
        request.caller, options, bots, start=bool(bots)
    )
    return request.redirect(f"/tables/{table_view.id}")


async def find_table(request: PageRequest) -> Response:
    typed = request.raw.query_params.get("code", "")
    for pattern in (each for feature in installed() for each in feature.links):
        if found := re.search(pattern, typed):
            return request.redirect(found[0])
    link = _INVITATION.search(typed)
    table_id = table_id_in(link[1] if link else typed) or ""
    table_view = await request.services.view(request.caller, table_id)
    return request.redirect(f"/tables/{table_view.id}")


async def choose_language(request: PageRequest) -> Response:
    language = forms.chosen(await request.field("language"), {code: code for code in LANGUAGES})
    response = request.redirect(_local(await request.field("next")))
    request.set_cookie(response, requests.LANGUAGE_COOKIE, language)
    return response


async def cookies_needed(request: PageRequest) -> Response:
    """Where a form lands that came with no cookie. The redirect has tried to set one again."""
    return request.page(
        "web/cookies.html",
        kept=requests.BROWSER_COOKIE in request.raw.cookies,
        back=_local(request.raw.query_params.get("next", "")),
    )


def _local(path: str) -> str:
    return path if _LOCAL_PATH.fullmatch(path) else "/"


ROUTES = [
    get("/", home),
    post("/play", play_against_bots, slot="play"),
    post("/tables", create_table, slot="play"),
    get("/join", find_table, slot="code"),
    *despite_ban(post("/language", choose_language)),
    get(COOKIES_PATH, cookies_needed),
]
