"""The visitor's name, and taking their identity to another device."""

from starlette.responses import Response

from api.pages.site import forms
from api.pages.site.forms import ACCEPTED, Rejection
from api.pages.site.options import duration
from api.pages.site.sharing import Link, link_to
from api.pages.visit import Visit, get, post
from api.refusals import Refused
from api.tables.guests import TRANSFER_SECONDS
from api.tables.text import clean_name
from api.web.addresses import transfer_path


async def profile(
    visit: Visit, rejection: Rejection = ACCEPTED, link: Link | None = None
) -> Response:
    player = await forms.known_player(visit)
    return visit.page(
        "site/profile.html",
        rejection.status,
        here="/me",
        player=player,
        name=forms.suggested_name(player),
        saved="saved" in visit.request.query_params,
        rejection=rejection,
        link=link,
        lifetime=duration(TRANSFER_SECONDS, visit.language),
    )


async def rename(visit: Visit) -> Response:
    try:
        await forms.introduce(visit, clean_name(await visit.field("name")))
    except Refused as refused:
        return await profile(visit, await forms.rejection(visit, "name", refused))
    return visit.redirect("/me?saved")


async def make_transfer(visit: Visit) -> Response:
    try:
        code = await visit.hall.guests.transfer_code(visit.caller)
    except Refused as refused:
        return await profile(visit, await forms.rejection(visit, "transfer", refused))
    return await profile(visit, link=link_to(visit, transfer_path(code)))


async def offer_transfer(visit: Visit, rejection: Rejection = ACCEPTED) -> Response:
    """Only asks. Chat programs open links for a preview, and anyone can send a link."""
    return visit.page("site/transfer.html", rejection.status, rejection=rejection)


async def accept_transfer(visit: Visit) -> Response:
    code = visit.request.path_params["code"]
    try:
        visit.sign_in(*await visit.hall.guests.redeem(code, visit.caller.address))
    except Refused as refused:
        return await offer_transfer(visit, await forms.rejection(visit, "transfer", refused))
    return visit.redirect("/me/tables")


ROUTES = [
    get("/me", profile),
    post("/me/name", rename),
    post("/me/transfer", make_transfer),
    get(transfer_path("{code}"), offer_transfer),
    post(transfer_path("{code}"), accept_transfer),
]
