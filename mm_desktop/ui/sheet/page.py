"""The frame that every game's sheet sits in."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from mm_desktop.games import part_of
from mm_desktop.play.character import OpenCharacter
from mm_desktop.play.desk import Desk
from mm_desktop.presentation.chronicle import epitaph
from mm_desktop.presentation.telling import Tone
from mm_desktop.rules.values import Value
from mm_desktop.ui.dice.panel import DicePanel
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.files import trouble
from mm_desktop.ui.files.portrait import Portrait
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.banners import Banners, Notice
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.dialogs import Dialog
from mm_desktop.ui.kit.layout import Scroll, column, fill, holding, row
from mm_desktop.ui.kit.tabs import Tabs
from mm_desktop.ui.kit.text import Action, Elided, explain
from mm_desktop.ui.kit.theme import px

_SIDE_BY_SIDE = 970


class SheetParts(Value, frozen=True):
    """What a game supplies to its sheet."""

    controls: Callable[[Seat], QWidget]
    tabs: Sequence[tuple[str, Callable[[Seat], QWidget]]]
    check_form: Callable[[Seat], QWidget]
    begin_hit: Callable[[Seat, str], object]
    """With the amount filled in."""
    acts: Callable[[Seat], list[Act | None]]
    notices: Callable[[Seat], list[Notice]]
    explain_subtitle: Callable[[Seat], tuple[str, str]]
    keys: Sequence[tuple[str, str]] = ()
    """Those that are in no menu, with what they do."""


def _chronicle(seat: Seat) -> QWidget:
    from mm_desktop.ui.sheet.chronicle import Chronicle

    return Chronicle(seat)


def _notes(seat: Seat) -> QWidget:
    from mm_desktop.ui.sheet.notes import Notes

    return Notes(seat, "Private notes. They are not shared with the GM, or printed unless you ask.")


class SheetPage(QWidget):
    def __init__(self, desk: Desk, opened: OpenCharacter, switch_dice: Action) -> None:
        super().__init__()
        self.opened, self.game = opened, opened.value.game
        self.parts: SheetParts = part_of(self.game, "ui")
        seat = self.handle = Seat(self, desk, opened, panel=True)
        self.portrait, self.name, self.subtitle = (
            Portrait(54),
            Elided(role="title"),
            Elided(role="muted"),
        )
        self.undo, self.redo = (
            Button("", opened.undo, "small"),
            Button("Redo", opened.redo, "small"),
        )
        self.banners = Banners()
        pages = [*self.parts.tabs, ("Chronicle", _chronicle), ("Notes", _notes)]
        self.tabs = Tabs(
            "Pages of the sheet", [(title, partial(build, seat)) for title, build in pages]
        )
        self.dice = DicePanel(seat, self.parts.check_form(seat), switch_dice, self.parts.begin_hit)
        names = column(self.name, self.subtitle, gap=0)
        head = row(self.portrait, (names, 1), self.parts.controls(seat), gap=12)
        bar = row(self.tabs.bar, None, self.undo, self.redo, gap=4)
        self._left = holding(column(head, bar, self.banners, (Scroll(self.tabs), 1), gap=6))
        self._sides = row((self._left, 1), self.dice, gap=12)
        self.setLayout(column(Scroll(self._sides)))
        self.setFocusProxy(self.tabs.turn_to(0))
        seat.changed.connect(self.refresh)
        seat.dismissed.connect(self.refresh)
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
        self.portrait.tell(document.portrait, document.name)
        self.name.setText(document.name)
        explain(self.subtitle, *self.parts.explain_subtitle(self.handle))
        self.subtitle.setText(opened.telling.subtitle(opened.character))
        self.undo.name(f"Undo {opened.done[-1].label}" if opened.done else "Undo", 26)
        self.undo.setEnabled(bool(opened.done))
        self.redo.setEnabled(bool(opened.undone))
        self.banners.post([*trouble.notices(self, opened), *self._notices()])

    def _notices(self) -> list[Notice]:
        opened, seat, found = self.opened, self.handle, []
        if (share := seat.desk.shares.get(opened.path)) and share.failure:
            text = f"The table’s folder cannot be written. {share.failure} The app keeps trying."
            found.append(Notice("Not shared", text, Tone.WARNING))
        if opened.waiting and not (seat.asking or seat.asks_in_panel):
            label = opened.telling.label(opened.waiting.before, opened.waiting.command)
            acts = [Act("Answer", seat.attend), Act("Undo all of it", opened.withdraw)]
            text = f"{label}. The sheet shows how things stand so far."
            found.append(Notice("A question waits", text, Tone.AFFLICTION, acts))
        if opened.telling.removed(opened.character):
            text = " ".join(epitaph(opened.value)[:3])
            return [*found, Notice("Out of play", text, Tone.BAD, [Act("Epitaph", self._epitaph)])]
        return found + self.parts.notices(seat)

    def _epitaph(self) -> None:
        from mm_desktop.ui.sheet.epitaph import memorial

        dialog = Dialog(self, "Epitaph")
        dialog.add(memorial(self.opened.value))
        fill(dialog.foot, [None, Button("Close", dialog.accept, "primary")])
        dialog.present()
