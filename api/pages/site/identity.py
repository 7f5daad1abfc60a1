"""The visitor's name, and taking their identity to another device."""

from starlette.responses import Response

from api.pages.request import PageRequest, get, post
from api.pages.site import forms
from api.pages.site.forms import ACCEPTED, Rejection
from api.pages.site.options import duration
from api.pages.site.sharing import Link, link_to
from api.players.guests import TRANSFER_SECONDS
from api.refusals import Refused
from api.text import clean_name
from api.web.addresses import transfer_path


async def profile(
    request: PageRequest, rejection: Rejection = ACCEPTED, link: Link | None = None
) -> Response:
    player = await forms.known_player(request)
    return request.page(
        "site/profile.html",
        rejection.status,
        here="/me",
        player=player,
        name=forms.suggested_name(player),
        saved="saved" in request.raw.query_params,
        rejection=rejection,
        link=link,
        lifetime=duration(TRANSFER_SECONDS, request.language),
    )


async def rename(request: PageRequest) -> Response:
    try:
        await forms.introduce(request, clean_name(await request.field("name")))
    except Refused as refused:
        return await profile(request, await forms.rejection(request, "name", refused))
    return request.redirect("/me?saved")


async def make_transfer(request: PageRequest) -> Response:
    try:
        code = await request.services.guests.transfer_code(request.caller)
    except Refused as refused:
        return await profile(request, await forms.rejection(request, "transfer", refused))
    return await profile(request, link=link_to(request, transfer_path(code)))


async def offer_transfer(request: PageRequest, rejection: Rejection = ACCEPTED) -> Response:
    """Only asks. Chat programs open links for a preview, and anyone can send a link."""
    return request.page("site/transfer.html", rejection.status, rejection=rejection)


async def accept_transfer(request: PageRequest) -> Response:
    code = request.raw.path_params["code"]
    try:
        request.sign_in(*await request.services.guests.redeem(code, request.caller.address))
    except Refused as refused:
        return await offer_transfer(request, await forms.rejection(request, "transfer", refused))
    return request.redirect("/me/tables")


ROUTES = [
    get("/me", profile),
    post("/me/name", rename),
    post("/me/transfer", make_transfer),
    get(transfer_path("{code}"), offer_transfer),
    post(transfer_path("{code}"), accept_transfer),
]
