"""The questions of characters kept on this laptop, asked one character at a time."""

from PySide6.QtWidgets import QApplication

from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.sheet.controller import AnyCharacterController, CharacterController
from mm_desktop.desktop.sheet.question_dialog import QuestionDialog
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

_MAX_NAMES = 5


class PartyQuestions:
    """Asks the GM the questions that orders raise for characters played on this laptop."""

    def __init__(self, campaign: CampaignController) -> None:
        self._campaign = campaign
        self._characters: dict[str, AnyCharacterController] = {}
        self._asked: dict[str, str] = {}
        """For each character, the last order whose dialog has been shown."""

    def sync_controllers(self) -> None:
        """Keep a controller for each character that is changed from here."""
        campaign = self._campaign
        local = {each.id: each.opened for each in campaign.members if each.opened}
        for key, character in list(self._characters.items()):
            if local.get(key) is not character.opened:
                self._drop(key)
        for key, opened in local.items():
            if key not in self._characters:
                character = self._characters[key] = CharacterController(
                    campaign.host, campaign.workspace, opened, QuestionDialog, has_panel=False
                )
                character.changed.connect(campaign.changed)
                character.dialog_closed.connect(campaign.sent)

    def close(self) -> None:
        for key in list(self._characters):
            self._drop(key)

    def _drop(self, key: str) -> None:
        character = self._characters.pop(key)
        character.dialog_closed.disconnect(self._campaign.sent)
        character.detach()
        character.deleteLater()

    def ask_next(self) -> None:
        """Show one character's new question or receipt, unless a dialog is open."""
        if QApplication.activeModalWidget() or any(c.dialog for c in self._characters.values()):
            return
        for key, character in self._characters.items():
            document = character.opened.value
            if character.opened.request and character.opened.has_player:
                continue
            unseen = document.chronicle[-1] if character.has_unseen_receipt else None
            latest = document.pending or unseen
            ordered = latest and any(each.order == latest.id for each in document.receipts)
            if latest and ordered and self._asked.get(key) != latest.id:
                self._asked[key] = latest.id
                if character.opened.is_on_phone:
                    continue  # Its player is asked. The banner lets the GM answer for them.
                character.show_prompt_now()
                return

    def notices(self) -> list[Notice[MenuItem]]:
        """A banner that lists the characters whose questions are waiting."""
        items = [
            MenuItem(one_line(each.opened.value.name, 16), each.show_prompt)
            for each in self._characters.values()
            if each.opened.waiting and not each.opened.request
        ]
        text = "Their next commands wait behind them."
        if len(items) > _MAX_NAMES:
            text = f"And {len(items) - _MAX_NAMES} more. {text}"
        return (
            [Notice("Questions wait", text, Tone.AFFLICTION, items[:_MAX_NAMES])] if items else []
        )
