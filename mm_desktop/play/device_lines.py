"""The devices of an open table, as the GM's invitation lists them."""

from datetime import datetime, timedelta

from mm_desktop.engine.values import Value
from mm_desktop.play import phone_seats
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.table.network.host import Host
from mm_desktop.table.network.keys import Device
from mm_desktop.views.english import counted, one_line


class DeviceLine(Value, frozen=True):
    """One device that has been let in."""

    id: str
    name: str
    """Of the character that it plays, or else its own."""
    kind: str
    away: str
    """Such as `Away 4 min`. Empty while it is here."""
    phone_plays: str = ""
    """The id of the character that its browser has taken."""
    own_name: str = ""
    """The device's, where `name` is that character's."""


def device_lines(host: Host, campaign: OpenCampaign | None, now: datetime) -> list[DeviceLine]:
    """In the order in which they were let in, so that no line moves under the pointer."""
    return [
        _line(each, campaign, "" if host.is_connected(each.id) else away_for(each.last_seen, now))
        for each in host.devices
    ]


def away_for(last_seen: datetime | None, now: datetime) -> str:
    minutes = (now - last_seen) // timedelta(minutes=1) if last_seen else 0
    if minutes < 1:
        return "Away"
    if minutes < 60:
        return f"Away {minutes} min"
    hours = minutes // 60
    return f"Away {counted(hours, 'hour') if hours < 48 else counted(hours // 24, 'day')}"


def _line(device: Device, campaign: OpenCampaign | None, away: str) -> DeviceLine:
    if device.is_display:
        return DeviceLine(device.id, device.name, "Only shows the display", away)
    if campaign is None:
        return DeviceLine(device.id, device.name, "", away)
    if member := phone_seats.find(campaign, device.id):
        name = one_line(member.name, 60)
        return DeviceLine(device.id, name, "Phone", away, member.id, device.name)
    is_laptop = any(seat.device == device.id for seat in campaign.value.seats.values())
    return DeviceLine(device.id, device.name, "Laptop" if is_laptop else "No character", away)
