"""The page on which the GM edits an evening's recap, and sends it on its way."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.sheet.notes import SavedBox
from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.dialogs import ask_where, inform
from mm_desktop.desktop.widgets.fields import ComboBox
from mm_desktop.desktop.widgets.layout import column, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import ElidedLabel, show_message
from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk
from mm_desktop.storage.campaign import Campaign
from mm_desktop.views import evenings, recap


class RecapPage(LiveWidget[CampaignController]):
    """A recap follows the log until it is edited. From then on the campaign keeps it."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self.opened, self._key = controller.opened, ""
        self.evening: ComboBox[int] = ComboBox("Evening", (), self.refresh)
        self.secrets = CheckBox("Include what only you may see", False, self.refresh)
        self.afresh = Button("Start again from the log…", self._ask_afresh)
        self.box = SavedBox("Recap", "A recap appears here once the log has something.", self._keep)
        self.standing = ElidedLabel(role="muted")
        self._senders = [
            Button("Save as Markdown…", partial(self._ask_where, ".md")),
            Button("Save as PDF…", partial(self._ask_where, ".pdf")),
            Button("Copy as text", self._copy, "primary"),
        ]
        tools = row((self.evening, 1), self.secrets, None, self.afresh)
        self.setLayout(column(tools, (self.box, 1), row((self.standing, 1), *self._senders)))

    def refresh(self) -> None:
        campaign, with_secrets = self.opened.value, self.secrets.isChecked()
        found = evenings.evenings(campaign.log)
        dates = [(at, evenings.heading(campaign.log, each)) for at, each in enumerate(found)]
        self.evening.set_options(reversed(dates))
        self._key, text = "", ""
        if found:
            evening = found[self.evening.value]
            self._key = recap.key_of(campaign, evening, with_secrets)
            if self._key in campaign.recaps:
                text = campaign.recaps[self._key]
            else:
                text = recap.draft(campaign, evening, self.opened.names, with_secrets)
        self.box.show_saved(text)
        is_edited = self._key in campaign.recaps
        for widget in (self.evening, self.secrets, self.box, *self._senders):
            widget.setEnabled(bool(found))
        self.afresh.setEnabled(is_edited)
        if with_secrets:
            self.standing.setText("It has your secrets. Do not send it to the players.")
        elif is_edited:
            self.standing.setText("Your edits are saved. Later lines of the log are not added.")
        else:
            self.standing.setText("It leaves out your secrets. Edit it as you like.")

    def _keep(self, typed: str) -> None:
        self.opened.record_typing(lambda was: was.but(recaps=was.recaps | {self._key: typed}))

    def _ask_afresh(self) -> None:
        key = self._key

        def without_edits(was: Campaign) -> Campaign:
            return was.but(recaps={at: text for at, text in was.recaps.items() if at != key})

        discard = MenuItem("Discard my edits", partial(self.opened.record_typing, without_edits))
        text = "The recap is written again from the log, and your edits to it are lost."
        inform(self, "Start again?", text, discard, close="Cancel")

    def _text(self) -> str:
        if not self.box.clean_text.strip():
            raise Refused("The recap is empty.")
        return self.box.clean_text

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text())
        show_message(self, "The recap is copied.")

    def _ask_where(self, suffix: str) -> None:
        title, _ = recap.title_and_body(self._text())
        ask_where(self, "Save the recap", disk.safe_stem(title) + suffix, self._save)

    def _save(self, path: Path) -> None:
        if self.secrets.isChecked():
            self.opened.require_safe_for_copy(disk.real(path))
        if path.suffix.lower() == ".pdf":
            from mm_desktop.pdf import export
            from mm_desktop.pdf.recap import compose_recap

            paper = self.controller.workspace.settings.paper or export.local_paper()
            printout = compose_recap(paper, self.opened.game, self._text())
            export.save(printout, path)
            if warning := export.font_warning(printout):
                inform(self, "Some letters are missing", warning)
        else:
            try:
                disk.write(path, recap.as_markdown(self._text()).encode())
            except OSError as error:
                raise Refused(f"{path.name} was not written. {disk.cause_of(error)}") from error
        show_message(self, f"{path.name} is saved.")
