"""From each format of a stored club to the next. A released step never changes."""

from typing import Any

_FIRST_SKILL = 25


def from_1(club: dict[str, Any]) -> None:
    """Format 2 has no names of members, and knows who typed the club's name."""
    members, founder = club.get("members", []), club.get("founder", 0)
    for member in members:
        del member["name"]
        member["seen_at"] = max(club["founded_at"], club.get("last_game_at", 0))
        if skill := member.get("skill"):
            # The rating was the mean less three deviations. It keeps its value as the new mean.
            member["skill"] = [_FIRST_SKILL + skill[0] - 3 * skill[1], skill[1]]
            member["rated_games"] = member["games"]
    # Any founder may have typed it, and the role passed on only when its holder left.
    never_passed_on = founder == members[0]["number"] == 0
    club["named_by"] = [
        member["player"]
        for member in members
        if member["number"] in (0, founder) or ("membership" in member and not never_passed_on)
    ]
    club["unindexed"] = True
