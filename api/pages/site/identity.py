"""The visitor's name, and taking their identity to another device."""

from starlette.responses import Response

from api.pages.request import PageRequest, get, post
from api.pages.site import forms
from api.pages.site.sharing import link_to
from api.players.guests import TRANSFER_SECONDS
from api.text import clean_name
from api.web.addresses import transfer_path
from api.words.options import duration


async def profile(request: PageRequest) -> Response:
    player, code = await forms.known_player(request), request.flash.results.get("transfer")
    return request.page(
        "site/profile.html",
        here="/me",
        player=player,
        name=forms.suggested_name(player),
        link=code and link_to(request, transfer_path(code)),
        lifetime=duration(TRANSFER_SECONDS, request.language),
    )


async def rename(request: PageRequest) -> Response:
    clean_name(await request.field("name"))
    await forms.introduce(request)
    return request.redirect("/me", saved="name")


async def make_transfer(request: PageRequest) -> Response:
    code = await request.services.guests.transfer_code(request.caller)
    if request.keyed:
        return request.redirect("/me", transfer=code)
    # A script reads the link from this reply.
    request.flash.results["transfer"] = code
    return await profile(request)


async def offer_transfer(request: PageRequest) -> Response:
    """Only asks. Chat programs open links for a preview, and anyone can send a link."""
    return request.page("site/transfer.html")


async def accept_transfer(request: PageRequest) -> Response:
    code = request.raw.path_params["code"]
    request.sign_in(*await request.services.guests.redeem(code, request.caller.address))
    return request.redirect("/me/tables")


_TRANSFER = transfer_path("{code}")
ROUTES = [
    get("/me", profile),
    post("/me/name", rename, page="/me", slot="name"),
    post("/me/transfer", make_transfer, page="/me", slot="transfer"),
    get(_TRANSFER, offer_transfer),
    post(_TRANSFER, accept_transfer, page=_TRANSFER, slot="transfer"),
]
