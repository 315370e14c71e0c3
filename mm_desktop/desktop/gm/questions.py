"""The questions of characters kept on this laptop, asked one character at a time."""

from PySide6.QtWidgets import QApplication

from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.banners import Notice
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.views.english import one_line
from mm_desktop.views.presenter import Tone

_MOST_NAMES = 5


class PartyQuestions:
    def __init__(self, controller: CampaignController) -> None:
        self.controller = controller
        self.controllers: dict[str, CharacterController] = {}
        self._asked: dict[str, str] = {}
        """For each character, the last order whose dialog has been shown."""

    def follow(self) -> None:
        """Keep a seat at each character that is changed from here."""
        held = {each.id: each.opened for each in self.controller.members if each.opened}
        for key, controller in list(self.controllers.items()):
            if held.get(key) is not controller.opened:
                self._leave(key)
        for key, opened in held.items():
            if key not in self.controllers:
                controller = self.controllers[key] = CharacterController(
                    self.controller.host, self.controller.workspace, opened, panel=False
                )
                controller.changed.connect(self.controller.changed)
                controller.dismissed.connect(self.controller.sent)

    def close(self) -> None:
        for key in list(self.controllers):
            self._leave(key)

    def _leave(self, key: str) -> None:
        controller = self.controllers.pop(key)
        controller.dismissed.disconnect(self.controller.sent)
        controller.detach()
        controller.deleteLater()

    def ask_next(self) -> None:
        if QApplication.activeModalWidget() or any(
            controller.dialog for controller in self.controllers.values()
        ):
            return
        for key, controller in self.controllers.items():
            document = controller.opened.value
            latest = document.pending or (document.chronicle[-1] if controller.has_news else None)
            ordered = latest and any(each.order == latest.id for each in document.receipts)
            if latest and ordered and self._asked.get(key) != latest.id:
                self._asked[key] = latest.id
                controller.show_prompt_now()
                return

    def notices(self) -> list[Notice]:
        waiting = [
            controller for controller in self.controllers.values() if controller.opened.waiting
        ]
        acts = [
            MenuItem(one_line(controller.opened.value.name, 16), controller.show_prompt)
            for controller in waiting
        ]
        more = f"And {len(acts) - _MOST_NAMES} more. " * (len(acts) > _MOST_NAMES)
        text = f"{more}Their next commands wait behind them."
        return [Notice("Questions wait", text, Tone.AFFLICTION, acts[:_MOST_NAMES])] * bool(acts)
