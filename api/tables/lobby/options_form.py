"""Reading the lobby's form of options, and how the card sets differ."""

from api.tables.model.options import Options
from api.web.page_request import PageRequest
from engine.cards import COMMANDERS, Commander
from engine.options import CardSet


async def changes_in(request: PageRequest) -> dict[str, object]:
    """An empty value stands for a default, such as a clock's."""
    form, names = await request.form(), ("preset", "tempo", *Options.__struct_fields__)
    return {name: form[name] or None for name in names if await request.edited(name)}


def retunings() -> list[tuple[Commander, Commander]]:
    """The classic and the balanced figures of each command ship for which they differ."""
    balanced = COMMANDERS[CardSet.BALANCED]
    pairs = ((old, balanced[ability]) for ability, old in COMMANDERS[CardSet.CLASSIC].items())
    return [(old, new) for old, new in pairs if old != new]
