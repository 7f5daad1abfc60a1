"""Joining and leaving a club, and what its founder may do. No I/O."""

from api import bounds
from api.clubs.model import Club, Member, Membership
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.text import distinct


def no_such_club() -> Refused:
    """Also for someone who is not a member, who must learn nothing of it."""
    return Refused(RefusalCode.NOT_FOUND, N_("There is no such club, or you are not in it."))


def must_be_member(club: Club, player: str) -> Member:
    if member := club.member_of(player):
        return member
    raise no_such_club()


def must_be_founder(club: Club, player: str) -> None:
    if must_be_member(club, player).number != club.founder:
        raise Refused(RefusalCode.NOT_FOUNDER, N_("Only the club's founder can do that."))


def check_admission(club: Club, player: str | None) -> None:
    entry = club.entry_of(player)
    if entry and entry.membership is Membership.ACTIVE:
        return
    if entry and entry.membership is Membership.REMOVED:
        raise Refused(RefusalCode.REMOVED, N_("The founder has removed you from this club."))
    if club.closed:
        raise Refused(RefusalCode.CLUB_CLOSED, N_("This club is closed to newcomers."))
    if len(club.active) >= bounds.MAX_MEMBERS_PER_CLUB:
        raise Refused(
            RefusalCode.CLUB_CLOSED,
            N_("This club is full: it has %(most)s members."),
            most=bounds.MAX_MEMBERS_PER_CLUB,
        )


def join(club: Club, player: str, name: str) -> None:
    check_admission(club, player)
    if club.member_of(player):
        return
    member = club.entry_of(player)
    if member:
        club.members.remove(member)
    else:
        member = Member(club.next_number, player, "")
        club.next_number += 1
    member.membership = Membership.ACTIVE
    club.members.append(member)
    rename(club, player, name)


def rename(club: Club, player: str, name: str) -> None:
    if member := club.member_of(player):
        member.name = distinct(name, [other.name for other in club.active if other is not member])


def leave(club: Club, member: Member, how: Membership = Membership.LEFT) -> None:
    """The founder's role passes to whoever has been a member for longest."""
    member.membership, member.name = how, ""
    club.members.remove(member)
    club.members.append(member)
    if member.number == club.founder and club.active:
        club.founder = club.active[0].number
    # Those who were removed go last, since forgetting one lets them back in.
    former = [each for each in club.members if each.membership is not Membership.ACTIVE]
    if len(former) > bounds.FORMER_MEMBERS_KEPT:
        _forget(club, min(former, key=lambda each: each.membership is Membership.REMOVED))


def remove(club: Club, number: int | None) -> None:
    member = _numbered(club, number)
    if number == club.founder:
        raise Refused(RefusalCode.INVALID_INPUT, N_("Choose another member."))
    if member.membership is not Membership.REMOVED:
        leave(club, member, Membership.REMOVED)


def let_back(club: Club, number: int | None) -> None:
    member = _numbered(club, number)
    if member.membership is Membership.REMOVED:
        member.membership = Membership.LEFT


def note_table(club: Club, evening_id: str, table_id: str) -> None:
    club.tables.pop(evening_id, None)
    club.tables[evening_id] = table_id
    club.tables = dict(list(club.tables.items())[-bounds.CLUB_TABLES_LISTED :])


def _numbered(club: Club, number: int | None) -> Member:
    for member in club.members:
        if member.number == number:
            return member
    raise Refused(RefusalCode.INVALID_INPUT, N_("There is no such member."))


def _forget(club: Club, member: Member) -> None:
    club.members.remove(member)
    for other in club.members:
        other.ahead_of.pop(member.number, None)
    for sample in club.samples:
        sample.ratings.pop(member.number, None)
