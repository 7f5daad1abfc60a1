"""The visitor's name and devices, and being forgotten."""

from starlette.responses import Response

from api.players.guests import TRANSFER_SECONDS
from api.tables.narration.options import duration
from api.text import clean_name
from api.web import forms
from api.web.addresses import transfer_path
from api.web.page_request import PageRequest
from api.web.routing import despite_ban, get, post
from api.web.sharing import link_to


async def profile(request: PageRequest) -> Response:
    player, code = await forms.known_player(request), request.flash.results.get("transfer")
    return request.page(
        "players/profile.html",
        here="/me",
        player=player,
        name=forms.suggested_name(player),
        link=code and link_to(request, transfer_path(code)),
        lifetime=duration(TRANSFER_SECONDS, request.language),
        **(await request.context_for("profile") if player else {}),
    )


async def rename(request: PageRequest) -> Response:
    clean_name(await request.field("name"))
    await forms.introduce(request)
    return request.redirect("/me", done="renamed")


async def rename_at_table(request: PageRequest) -> None:
    if await request.edited("name"):
        await request.services.seats.rename(request.caller, await request.field("name"))


async def sign_out(request: PageRequest) -> Response:
    await request.services.guests.sign_out(request.caller)
    return await _signed_out(request, "signed-out")


async def take_own_token(request: PageRequest) -> Response:
    """For the app on a home screen, to which Safari gives a copy of its own cookie."""
    request.sign_in(*await request.services.guests.another_token(request.caller))
    return Response(status_code=204)


async def sign_out_elsewhere(request: PageRequest) -> Response:
    await request.services.guests.sign_out_elsewhere(request.caller)
    return request.redirect("/me", done="signed-out-elsewhere")


async def export(request: PageRequest) -> Response:
    data = await request.services.stored_data.export(request.caller)
    return request.download("magblast-data.json", "application/json", data)


async def forget(request: PageRequest) -> Response:
    await request.services.stored_data.forget(request.caller)
    return await _signed_out(request, "forgotten")


async def _signed_out(request: PageRequest, what: str) -> Response:
    request.sign_out()
    # Otherwise this browser's next form could be handed the guest that it has just left.
    await request.services.idempotency.release(forms.new_guest_key(request))
    return request.redirect("/me", done=what)


async def make_transfer(request: PageRequest) -> Response:
    code = await request.services.guests.transfer_code(request.caller)
    return request.redirect("/me", transfer=code)


async def offer_transfer(request: PageRequest) -> Response:
    """Only asks. Chat programs open links for a preview, and anyone can send a link."""
    owner = await request.services.guests.transfer_owner(request.raw.path_params["code"])
    own = owner is not None and owner.id == request.caller.id
    return request.page("players/transfer.html", valid=owner is not None, own=own)


async def accept_transfer(request: PageRequest) -> Response:
    code = request.raw.path_params["code"]
    owner = await request.services.guests.transfer_owner(code)
    # A browser that is this player already leaves the link for the device that it was made for.
    if not (owner and owner.id == request.caller.id):
        request.sign_in(*await request.services.guests.redeem(request.caller, code))
    return request.redirect("/me/tables")


_TRANSFER = transfer_path("{code}")
ROUTES = [
    *despite_ban(
        get("/me", profile),
        get("/me/data.json", export),
        post("/me/forget", forget, page="/me"),
    ),
    post("/me/name", rename, page="/me", slot="name"),
    post("/me/transfer", make_transfer, page="/me", slot="transfer"),
    post("/me/sign-out", sign_out, page="/me"),
    post("/me/sign-out-elsewhere", sign_out_elsewhere, page="/me"),
    post("/me/own-token", take_own_token),
    post("/tables/{table_id}/name", rename_at_table, slot="rename"),
    get(_TRANSFER, offer_transfer),
    post(_TRANSFER, accept_transfer, page=_TRANSFER, slot="transfer"),
]
