"""The GM's whispers: a conversation with each player at the live table."""

from mm_desktop.desktop.conversation import ConversationView
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, fill, row
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.engine.values import Refused
from mm_desktop.play import phone_seats
from mm_desktop.play.member import Member
from mm_desktop.storage.whispers import unread
from mm_desktop.table.whispers import Conversation


class WhispersDialog(Dialog):
    """The players down one side, and the conversation with the chosen one."""

    def __init__(self, controller: CampaignController, member_id: str = "") -> None:
        campaign = controller.opened
        talked = {each.partner for each in campaign.value.whispers}
        members = [
            e for e in controller.members if phone_seats.has_seat(campaign, e) or e.id in talked
        ]
        if not members:
            raise Refused("Whispers are for players who have joined the live table.")
        super().__init__(controller.host, "Whispers", width=720)
        self._campaign, self._members = campaign, members
        self._drafts: dict[str, str] = {}
        waiting = [each.partner for each in unread(campaign.value.whispers)]
        ids = [each.id for each in members]
        self._chosen = next(
            each for each in (member_id, *waiting, *controller.selected, *ids) if each in ids
        )
        self.list, self.view = Grid("Players", [Column("", 150, 1)], (46, 46)), ConversationView()
        names = Panel(column(self.list, margin=6))
        names.setFixedWidth(px(200))
        self.add((row(names, (self.view, 1), gap=12), 1))
        fill(self.footer, [None, Button("Close", self.reject)])
        # Later, since reading changes the campaign, which may be in the midst of a change.
        self._timer = timer(self, 0, self._refresh)
        controller.changed.connect(self._timer.start)
        self._refresh()
        self.list.set_current(ids.index(self._chosen))
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.present(460)
        self.view.setFocus()

    def _choose(self) -> None:
        """What was typed for one player is never left in the field for another."""
        if (at := self.list.current_row) is not None:
            self._drafts[self._chosen], self._chosen = self.view.field.text(), self._members[at].id
            self.view.field.setText(self._drafts.get(self._chosen, ""))
            self._refresh()

    def _refresh(self) -> None:
        party = self._campaign.party
        self._members = [party.member(each.id) or each for each in self._members]
        member = next(each for each in self._members if each.id == self._chosen)
        conversation = Conversation(self._campaign, member.id)
        conversation.mark_read()
        is_seated = phone_seats.has_seat(self._campaign, member)
        obstacle = "" if is_seated else "They have no seat at the live table."
        self.view.display(conversation, member.name, obstacle)
        self.list.show_rows([[self._cell(each)] for each in self._members])

    def _cell(self, member: Member) -> TextCell:
        if count := len(unread(self._campaign.value.whispers, member.id)):
            return TextCell(member.name, f"{count} unread", TextStyle(15, "accent", True))
        phone = self._campaign.value.seat(member.id).phone
        is_here = member.connected or phone in self._campaign.devices_here
        return TextCell(member.name, "Here" if is_here else "Away", TextStyle(15))
