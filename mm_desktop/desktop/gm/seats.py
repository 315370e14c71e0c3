"""The items of a row's menu that say who plays a character."""

from functools import partial

from mm_desktop.desktop.gm.deciding import SETTLE, settle
from mm_desktop.desktop.gm.live_table import LiveTable
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.window import Window
from mm_desktop.play import phone_seats
from mm_desktop.play.member import Member
from mm_desktop.play.stand_ins import hand_back, play_for_owner
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone


def seat_items(window: Window, live: LiveTable, member: Member) -> list[MenuItem]:
    if member.is_stand_in:
        return [MenuItem("Hand back to their player", partial(_hand_back, window, live, member))]
    if member.opened:
        return _phone_items(window, live, member)
    items = []
    if member.connected and member.question:
        items.append(MenuItem(SETTLE, partial(settle, window, live, member.id)))
    play = None if member.connected else partial(_play_for_them, window, live, member)
    items += [
        MenuItem("Play for them", play),
        MenuItem("Free the seat for a new laptop…", partial(_ask_to_free, window, live, member)),
    ]
    if member.has_device:
        items.append(
            MenuItem("Remove their device…", partial(_ask_to_remove, window, live, member))
        )
    return items


def _phone_items(window: Window, live: LiveTable, member: Member) -> list[MenuItem]:
    seat, items = live.campaign.value.seat(member.id), []
    if seat.phone:
        items += [
            MenuItem("Free the phone’s seat", partial(_free_phone, window, live, member)),
            MenuItem("Remove their device…", partial(_ask_to_remove, window, live, member)),
        ]
    if seat.was_on_phone:
        ask = partial(_ask_to_free, window, live, member)
        items.append(MenuItem("Free the seat for a new laptop…", ask))
    return items


def _free_phone(window: Window, live: LiveTable, member: Member) -> None:
    phone_seats.free(live.campaign, member.id)
    window.show_message(f"Any phone at the table can now take {member.name[:80]}.")


def returned_notices(window: Window, live: LiveTable) -> list[Notice[MenuItem]]:
    """A banner while a player is at the table, and the GM still plays their character."""
    campaign = live.campaign
    back = [e for e in campaign.party.members if e.is_stand_in and e.id in campaign.sheets.live]
    items = [
        MenuItem(f"Hand back {one_line(each.name, 16)}", partial(_hand_back, window, live, each))
        for each in back[:3]
    ]
    text = "You are still playing their character."
    return [Notice("A player is back", text, Tone.ACCENT, items)] if back else []


def _play_for_them(window: Window, live: LiveTable, member: Member) -> None:
    play_for_owner(live.campaign, member.id)
    window.show_message(f"You play {member.name[:80]} until you hand them back, in the same menu.")


def _hand_back(window: Window, live: LiveTable, member: Member) -> None:
    hand_back(live.campaign, member.id)
    # Whatever was played on the stand-in from now on would reach nobody.
    if sheet := window.app.window_with(member.path):
        sheet.close()
    window.workspace.forget(member.path)
    window.show_message(f"All that you played goes to {member.name[:80]}’s own sheet.")


def _ask_to_free(window: Window, live: LiveTable, member: Member) -> None:
    inform(
        window,
        "Free the seat?",
        f"The next laptop that brings {member.name[:80]} takes the seat, and its copy replaces "
        "the one on your board, even if it is older. Do this when a laptop is lost or replaced.",
        MenuItem("Free the seat", partial(live.campaign.free_seat, member.id)),
        close="Cancel",
    )


def _ask_to_remove(window: Window, live: LiveTable, member: Member) -> None:
    host, seat = live.require_table().host, live.campaign.value.seat(member.id)
    then = "Free the seat when a laptop should play them again."
    if member.opened:
        then = "Another phone can take them."
    inform(
        window,
        "Remove their device?",
        f"The device that plays {member.name[:80]} is shut out, and the invitation is renewed so "
        "that the old link cannot bring it back. The character stays on your board. " + then,
        MenuItem("Remove the device", partial(host.remove, seat.device or seat.phone)),
        close="Cancel",
    )
