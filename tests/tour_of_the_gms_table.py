"""The screens of requests, of getting in, and of a live table on the GM's side."""

from PySide6.QtWidgets import QLabel

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.desktop.table.display_link import DisplayLinkDialog
from mm_desktop.desktop.table.invitation import InvitationDialog
from mm_desktop.desktop.table.join import JoinDialog
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.storage.document import decode
from mm_desktop.table.network.addresses import Destination
from tests.loopback import Heard, Room
from tests.making import (
    BRAMBLE,
    BRANNOCH,
    ILSE,
    ODO,
    document,
    sample,
)
from tests.players import Players


def requests(user, window):
    """What the GM asks for, as the player and the GM see it."""
    for path, game in ((ILSE, ""), (BRAMBLE, "faunae-")):
        sheet = decode(path.read_bytes())
        opened = user.workspace.library.duplicate(sheet)
        window.show_sheet(opened)
        gm = user.start(gm=True)
        gm._new("Ashfall")
        gm.dropped([opened.path])
        user.pause()
        for item, verb in (("Call a check", "Roll"), ("Rest…", "Rest")):
            user.menu(item)
            user.fill("Why", "The bridge gives way" if verb == "Roll" else "A night at the inn")
            name = f"{game}request-{verb.lower()}"
            user.click(verb)
            yield name, window
            if verb == "Roll":
                yield f"{name}-gm", gm
            if opened.presenter.request_form(opened.character, opened.waiting.command):
                user.click("Choose how", window)
                yield f"{name}-choices", user.dialog
                user.dialog.reject()
            gm.campaign.undo()


def getting_in(user, window):
    with Room(user.workspace.folders.spare) as room:
        host, _ = room.open()
        guests = [room.join(name, host.link)[0] for name in ("Brannoch Vey", "Ilse")]
        room.until(lambda: all(guest.device_id for guest in guests))
        guests[1].close()
        laptop = room.laptop("Odo")
        joining = JoinDialog(window, laptop, lambda to: laptop.join("odo", "Odo", Heard(), to))
        joining.show_tables((Destination((host.address,), name=host.name),))
        user.click("Join Friday")
        room.until(lambda: host.knocks and not host.is_connected(guests[1].device_id))
        room.until(lambda: any(label.text().startswith("Waiting") for label in user.shown(QLabel)))
        yield "join-a-table", joining
        joining.hide()
        inviting = InvitationDialog(window, host)
        yield "invitation", inviting
        user.click("Can’t connect?")
        yield "cannot-connect", user.dialog
        for dialog in (user.dialog, inviting, joining):
            dialog.reject()
        linking = DisplayLinkDialog(window, host)
        yield "display-link", linking
        linking.reject()


def gm_table(user, size):
    for name, samples in (("gm-table", (ILSE, ODO, BRANNOCH)), ("faunae-gm-table", (BRAMBLE,))):
        window = user.start(gm=True)
        window.resize(*size)
        window._new("The Salt Works")
        yield f"{name}-closed", window
        with Players(user, user.workspace.folders.spare / name) as players:
            first, *others = [players.join(sample(path)) for path in samples]
            if others:
                players.leave(others[0])
                first.workspace.roller.real_dice = True
                hit = commands.Hit(Track.WOUNDS, "9")
                window.campaign.run(
                    GiveOrders("a hit", {each.id: hit for each in (first, others[0])})
                )
                players.until(lambda: first.member.question)  # noqa: B023
                players.knock(document(name="Tamsin"))
            yield name, window
            if others:
                user.click("Settle it for")
                yield "settle-a-question", user.dialog
                user.dialog.reject()
            window.open_sheet(first.id)
            sheet = user.app.windows[-1]
            sheet.resize(*size)
            for at, title in enumerate(sheet.tabs.titles):
                sheet.tabs.show_page(at)
                yield f"{name}-their-{title.lower()}", sheet
            window.close()
        user.workspace.save_settings(user.workspace.settings.but(campaign=""))
