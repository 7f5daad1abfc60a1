"""Reading the lobby's form of options, and how the card sets differ."""

from msgspec.structs import replace

from api.tables.model.options import Options
from api.web.page_request import PageRequest
from engine.cards import Commander, commanders_for
from engine.options import CardSet, Rules


async def changes_in(request: PageRequest) -> dict[str, object]:
    """An empty value stands for a default, such as a clock's."""
    form, names = await request.form(), ("preset", "tempo", *Options.__struct_fields__)
    return {name: form[name] or None for name in names if await request.edited(name)}


def retunings(rules: Rules) -> list[tuple[Commander, Commander]]:
    """The classic and the balanced figures of each command ship for which they differ."""
    classic, balanced = (commanders_for(replace(rules, card_set=each)) for each in CardSet)
    return [
        (old, balanced[ability]) for ability, old in classic.items() if old != balanced[ability]
    ]
