"""What a player posts."""

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import Response

from api.tables.model.standing_answers import StandingAnswer
from api.tables.play.pages.follow_on import FOLLOW_ONS
from api.tables.play.pages.updates import reply_with_update
from api.web.page_request import PageRequest


async def move(request: PageRequest) -> Response | None:
    """`moves` are `Move.key`s with spaces between, and `then` names what should follow them."""
    keys, follow_on = (await request.field("moves")).split(), await request.field("then")
    if not keys or follow_on not in FOLLOW_ONS:
        raise HTTPException(400)
    recording = await recording_in(request)
    decision, noise = await request.field("decision"), await request.field("noise")
    change = request.services.play.move(
        request.caller, request.table_id, decision, keys, noise, recording, FOLLOW_ONS[follow_on]
    )
    return await reply_with_update(request, change)


async def recording_in(request: PageRequest) -> bytes | None:
    upload = (await request.form()).get("recording")
    if not isinstance(upload, UploadFile):
        return None
    recording = await upload.read()
    await upload.close()
    return recording


async def undo(request: PageRequest) -> None:
    undo_id = await request.field("undo_id") or None
    await request.services.play.undo(request.caller, request.table_id, undo_id)


async def set_standing_answer(request: PageRequest) -> None:
    try:
        answer = StandingAnswer(await request.field("answer"))
    except ValueError:
        raise HTTPException(400) from None
    await request.services.play.set_standing_answer(request.caller, request.table_id, answer)


async def reclaim(request: PageRequest) -> None:
    await request.services.seats.reclaim(request.caller, request.table_id)


async def concede(request: PageRequest) -> None:
    await request.services.play.concede(request.caller, request.table_id)


async def leave(request: PageRequest) -> Response:
    await request.services.lobby.leave(request.caller, request.table_id)
    return request.redirect("/")
