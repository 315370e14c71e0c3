"""The frame that every game's sheet sits in."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from mm_desktop.desktop.dice.panel import DicePanel
from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.files.portrait import Portrait
from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.banners import Banners, Notice
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.layout import ScrollArea, as_widget, column, fill, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import Callback, ElidedLabel, explain
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import part_of
from mm_desktop.play.open_character import OpenCharacter
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.chronicle import epitaph
from mm_desktop.views.presenter import Tone

_SIDE_BY_SIDE = 970


class SheetParts(Value, frozen=True):
    """What a game supplies to its sheet."""

    controls: Callable[[CharacterController], QWidget]
    tabs: Sequence[tuple[str, Callable[[CharacterController], QWidget]]]
    check_form: Callable[[CharacterController], QWidget]
    begin_hit: Callable[[CharacterController, str], object]
    """With the amount filled in."""
    acts: Callable[[CharacterController], list[MenuItem | None]]
    notices: Callable[[CharacterController], list[Notice]]
    explain_subtitle: Callable[[CharacterController], tuple[str, str]]
    keys: Sequence[tuple[str, str]] = ()
    """Those that are in no menu, with what they do."""


def _chronicle(controller: CharacterController) -> QWidget:
    from mm_desktop.desktop.sheet.chronicle import ChronicleTab

    return ChronicleTab(controller)


def _notes(controller: CharacterController) -> QWidget:
    from mm_desktop.desktop.sheet.notes import NotesTab

    return NotesTab(
        controller, "Private notes. They are not shared with the GM, or printed unless you ask."
    )


class SheetPage(QWidget):
    def __init__(self, workspace: Workspace, opened: OpenCharacter, switch_dice: Callback) -> None:
        super().__init__()
        self.opened, self.game = opened, opened.value.game
        self.parts: SheetParts = part_of(self.game, "ui")
        controller = self.controller = CharacterController(self, workspace, opened, panel=True)
        self.portrait, self.name, self.subtitle = (
            Portrait(54),
            ElidedLabel(role="title"),
            ElidedLabel(role="muted"),
        )
        self.undo, self.redo = (
            Button("", opened.undo, "small"),
            Button("Redo", opened.redo, "small"),
        )
        self.banners = Banners()
        pages = [*self.parts.tabs, ("Chronicle", _chronicle), ("Notes", _notes)]
        self.tabs = Tabs(
            "Pages of the sheet", [(title, partial(build, controller)) for title, build in pages]
        )
        self.dice = DicePanel(
            controller, self.parts.check_form(controller), switch_dice, self.parts.begin_hit
        )
        names = column(self.name, self.subtitle, gap=0)
        head = row(self.portrait, (names, 1), self.parts.controls(controller), gap=12)
        bar = row(self.tabs.bar, None, self.undo, self.redo, gap=4)
        self._left = as_widget(column(head, bar, self.banners, (ScrollArea(self.tabs), 1), gap=6))
        self._sides = row((self._left, 1), self.dice, gap=12)
        self.setLayout(column(ScrollArea(self._sides)))
        self.setFocusProxy(self.tabs.turn_to(0))
        controller.changed.connect(self.refresh)
        controller.dismissed.connect(self.refresh)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text on a small screen, the dice go under the sheet, a screenful each."""
        narrow = self.width() < px(_SIDE_BY_SIDE)
        way = QBoxLayout.Direction
        self._sides.setDirection(way.TopToBottom if narrow else way.LeftToRight)
        self.dice.setMaximumWidth(self.width() if narrow else self.dice.minimumWidth())
        for side in (self._left, self.dice):
            side.setMinimumHeight(max(px(400), self.height() - px(40)) * narrow)

    def refresh(self) -> None:
        opened, document = self.opened, self.opened.value
        self.portrait.display(document.portrait, document.name)
        self.name.setText(document.name)
        explain(self.subtitle, *self.parts.explain_subtitle(self.controller))
        self.subtitle.setText(opened.presenter.subtitle(opened.character))
        self.undo.name(f"Undo {opened.done[-1].label}" if opened.done else "Undo", 26)
        self.undo.setEnabled(bool(opened.done))
        self.redo.setEnabled(bool(opened.undone))
        self.banners.post([*file_problems.notices(self, opened), *self._notices()])

    def _notices(self) -> list[Notice]:
        opened, controller, found = self.opened, self.controller, []
        if (share := controller.workspace.shares.get(opened.path)) and share.failure:
            text = f"The table’s folder cannot be written. {share.failure} The app keeps trying."
            found.append(Notice("Not shared", text, Tone.WARNING))
        if opened.waiting and not (controller.asking or controller.asks_in_panel):
            label = opened.presenter.label(opened.waiting.before, opened.waiting.command)
            acts = [
                MenuItem("Answer", controller.show_prompt),
                MenuItem("Undo all of it", opened.withdraw),
            ]
            text = f"{label}. The sheet shows how things stand so far."
            found.append(Notice("A question waits", text, Tone.AFFLICTION, acts))
        if opened.presenter.removed(opened.character):
            text = " ".join(epitaph(opened.value)[:3])
            return [
                *found,
                Notice("Out of play", text, Tone.BAD, [MenuItem("Epitaph", self._epitaph)]),
            ]
        return found + self.parts.notices(controller)

    def _epitaph(self) -> None:
        from mm_desktop.desktop.sheet.epitaph import memorial

        dialog = Dialog(self, "Epitaph")
        dialog.add(memorial(self.opened.value))
        fill(dialog.foot, [None, Button("Close", dialog.accept, "primary")])
        dialog.present()
