"""Which device's browser plays which of the party's characters on the GM's laptop."""

from collections.abc import Collection

from mm_desktop.engine.values import Refused
from mm_desktop.play.member import Member, Presence
from mm_desktop.play.open_campaign import OpenCampaign


def playable(campaign: OpenCampaign) -> list[Member]:
    """The party's characters whose rules this laptop runs, and that no other laptop owns."""
    return [each for each in campaign.party.members if each.opened and not each.is_stand_in]


def unclaimed(campaign: OpenCampaign) -> list[Member]:
    """The characters that a browser may take."""
    return [each for each in playable(campaign) if not campaign.value.seat(each.id).phone]


def find(campaign: OpenCampaign, device_id: str) -> Member | None:
    """The character that a device's browser plays. Its `opened` is never None."""
    seat = campaign.value.seat
    return next((each for each in playable(campaign) if seat(each.id).phone == device_id), None)


def presence(campaign: OpenCampaign, member: Member) -> Presence | None:
    """Whether a character's player is at the table. None if the GM's laptop alone has it."""
    if not member.opened:
        return member.presence
    phone = campaign.value.seat(member.id).phone
    if not phone or member.is_stand_in:
        return None
    return member.presence if phone in campaign.devices_here else "away"


def take(campaign: OpenCampaign, device_id: str, member_id: str) -> Member:
    """Give a browser a character that nobody has, in place of any that it had."""
    member = next((each for each in playable(campaign) if each.id == member_id), None)
    if member is None:
        raise Refused("That character is no longer on offer.")
    seat = campaign.value.seat(member_id)
    if seat.phone == device_id:
        return member
    if seat.phone:
        raise Refused(f"Someone else has just taken {member.name}.")
    seats = {
        key: each.but(phone="") if each.phone == device_id else each
        for key, each in campaign.value.seats.items()
    }
    seat = seat.but(phone=device_id, was_on_phone=True, is_free=False)
    seated = campaign.value.but(seats=seats).with_seat(member_id, seat)
    campaign.change_seats(seated, f"{member.name} is now played on a phone.")
    return member


def free(campaign: OpenCampaign, member_id: str) -> None:
    """Offer a character again. The browser that had it goes back to choosing."""
    seat = campaign.value.seat(member_id)
    if seat.phone:
        name = campaign.names.get(member_id)
        news = f"{name} is no longer played on a phone." if name else ""
        campaign.change_seats(campaign.value.with_seat(member_id, seat.but(phone="")), news)


def follow_devices(campaign: OpenCampaign, let_in: Collection[str], here: frozenset[str]) -> None:
    """Note which devices are connected, and free the seats of those that are no longer let in."""
    was, campaign.devices_here = campaign.devices_here, here
    phones = {key: seat.phone for key, seat in campaign.value.seats.items() if seat.phone}
    for member_id, device_id in phones.items():
        if device_id not in let_in:
            free(campaign, member_id)
    if (was ^ here).intersection(phones.values()):
        campaign.announce()


def has_seat(campaign: OpenCampaign, member: Member) -> bool:
    """Whether a character is played at the live table, on a laptop or a phone."""
    return member.has_device or bool(campaign.value.seat(member.id).phone)
