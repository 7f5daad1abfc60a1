"""All that clients see of the operator. Their actions are not in the API, which takes tokens."""

from api.web.graphql.context import Info
from api.web.graphql.declare import node, resolver


@node
class AdminQueries:
    @resolver
    async def site_notice(self, info: Info) -> str | None:
        """What the operator tells everyone just now, as before a restart."""
        notice = info.services.notice.current
        return notice.text if notice else None
