"""The Story page: the profile, which the GM may read, the private journal, and any handouts."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.handouts import HandoutsPanel
from mm_desktop.desktop.sheet.journal import JournalPanel
from mm_desktop.desktop.sheet.notes import SavedBox, SavedLine
from mm_desktop.desktop.widgets.buttons import Toggle
from mm_desktop.desktop.widgets.layout import (
    ScrollArea,
    as_widget,
    column,
    fill,
    row,
    section,
    start_focus_at,
)
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.play import story
from mm_desktop.views import profile
from mm_desktop.views.profile import ProfileField

_MIN_WIDTH_FOR_TWO, _MIN_WIDTH_FOR_THREE = 900, 1300


class _ProfilePanel(LiveWidget[AnyCharacterController]):
    """The profile's fields."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self.fields: dict[ProfileField, SavedLine | SavedBox] = {}
        short = row()
        whole = column(short, gap=4)
        for field in profile.SHORT_FIELDS:
            line = SavedLine(field.label, field.hint, partial(self._save, field))
            self.fields[field] = line
            fill(short, [column(Label(field.label, "bold"), line, gap=3)])
        for field in profile.LONG_FIELDS:
            box = SavedBox(field.label, field.hint, partial(self._save, field))
            box.setMinimumHeight(px(52))
            self.fields[field] = box
            share = 2 if field is profile.BACKSTORY else 1
            fill(whole, [Label(field.label, "bold"), (box, share)])
        readers = Label(profile.READERS, "muted")
        self.setLayout(column(section("Profile", [readers], (ScrollArea(whole), 1))))
        start_focus_at(self, self.fields[profile.PLAYER])

    def refresh(self) -> None:
        for field, widget in self.fields.items():
            widget.show_saved(field.read(self.controller.opened.value.profile))

    def _save(self, field: ProfileField, typed: str) -> None:
        story.type_in_profile(self.controller.opened, lambda held: field.write(held, typed))


class StoryPage(QWidget):
    """The panels side by side, or where there is no room for that, one at a time."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__()
        self.profile, self.journal = _ProfilePanel(controller), JournalPanel(controller)
        self.handouts, self._opened = HandoutsPanel(controller), controller.opened
        self._toggles: dict[QWidget, Toggle] = {
            self.profile: Toggle("Profile", partial(self._choose, self.profile)),
            self.journal: Toggle("Private journal", partial(self._choose, self.journal)),
            self.handouts: Toggle("Handouts", partial(self._choose, self.handouts)),
        }
        self._switch = as_widget(row(*self._toggles.values(), None, gap=4))
        panels = row((self.profile, 2), (self.journal, 3), (self.handouts, 2), gap=12)
        self.setLayout(column(self._switch, (panels, 1), gap=6))
        self._choose(self.journal)
        controller.changed.connect(self._follow_handouts)

    def _follow_handouts(self) -> None:
        if bool(self._opened.value.handouts) == self._toggles[self.handouts].isHidden():
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Show as many panels as fit, and always the one that has the keyboard."""
        focused = self.window().focusWidget()
        self._choose(next((p for p in self._toggles if p.isAncestorOf(focused)), self._chosen))

    def _choose(self, chosen: QWidget) -> None:
        has_handouts = bool(self._opened.value.handouts)
        if chosen is self.handouts and not has_handouts:
            chosen = self.journal
        self._chosen = chosen
        narrow = self.width() < px(_MIN_WIDTH_FOR_THREE if has_handouts else _MIN_WIDTH_FOR_TWO)
        self._switch.setVisible(narrow)
        for panel, toggle in self._toggles.items():
            toggle.setChecked(panel is chosen)
            is_offered = has_handouts or panel is not self.handouts
            toggle.setVisible(is_offered)
            panel.setVisible(is_offered and (panel is chosen or not narrow))
        start_focus_at(self, chosen)
