"""The frame that every game's sheet sits in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.files.portrait import Portrait
from mm_desktop.desktop.sheet.chips import ChipBar
from mm_desktop.desktop.sheet.controller import AnyCharacterController, CharacterController
from mm_desktop.desktop.sheet.dice_panel import WIDTH as DICE_WIDTH, DicePanel
from mm_desktop.desktop.sheet.epitaph import epitaph_panel
from mm_desktop.desktop.sheet.table_badge import TableBadge, table_item
from mm_desktop.desktop.widgets.banners import Banners
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.layout import (
    ScrollArea,
    Slot,
    as_widget,
    column,
    fill,
    row,
    start_focus_at,
)
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.shield import shield
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import Callback, ElidedLabel, set_help
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import game_named
from mm_desktop.play.handouts import mark_seen
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage.whispers import unread
from mm_desktop.views.actions import Notice
from mm_desktop.views.chronicle import epitaph
from mm_desktop.views.marks import Tone
from mm_desktop.views.my_table import standing
from mm_desktop.views.profile import line_under_the_name
from mm_desktop.views.tour import SHARED_STEPS, TourStep

if TYPE_CHECKING:
    from mm_desktop.desktop.sheet.tour import TourCard

_MIN_WIDTH_SIDE_BY_SIDE = 970
_TOUR_RETRY_MS = 100


class SheetParts(Value, Generic[C, K], frozen=True):
    """The widgets that a game supplies to its sheet."""

    controls: Callable[[CharacterController[C, K]], QWidget]
    """Makes the widget that goes beside the character's name."""
    tabs: Sequence[tuple[str, Callable[[CharacterController[C, K]], QWidget]]]
    keys: Sequence[tuple[str, str]] = ()
    """The keys that are in no menu, with what they do."""
    tour: Sequence[TourStep] = ()
    """The first steps of the tour, which point at the game's own parts."""


def _story_page(controller: AnyCharacterController) -> QWidget:
    from mm_desktop.desktop.sheet.story import StoryPage

    return StoryPage(controller)


def chronicle_tab(controller: AnyCharacterController) -> QWidget:
    from mm_desktop.desktop.sheet.chronicle import ChronicleTab

    return ChronicleTab(controller)


def _question_dialog(controller: AnyCharacterController) -> Dialog:
    from mm_desktop.desktop.sheet.question_dialog import QuestionDialog

    return QuestionDialog(controller)


def _request_card(controller: AnyCharacterController) -> QWidget:
    from mm_desktop.desktop.sheet.request_card import RequestCard

    return RequestCard(controller)


def gear_tab(controller: AnyCharacterController) -> QWidget:
    from mm_desktop.desktop.sheet.gear import GearPage

    return GearPage(controller)


class SheetPage(QWidget):
    """A character's sheet: the name and portrait, the game's tabs, and the dice panel."""

    def __init__(
        self,
        workspace: Workspace,
        opened: AnyOpenCharacter,
        switch_dice: Callback,
        table_page: Callable[[AnyCharacterController], QWidget],
    ) -> None:
        super().__init__()
        self.opened, self.game = opened, opened.value.game
        self.parts = game_named(self.game).sheet_parts
        controller = self.controller = CharacterController(
            self, workspace, opened, _question_dialog, has_panel=True
        )
        self.portrait, self.name, self.subtitle = (
            Portrait(52),
            ElidedLabel(role="title"),
            ElidedLabel(role="muted"),
        )
        self.undo, self.redo = (
            Button("Undo", opened.undo),
            Button("Redo", opened.redo),
        )
        self.banners, self._request = Banners(), Slot()
        pages = [*self.parts.tabs, ("Story", _story_page), ("Chronicle", chronicle_tab)]
        pages.append(("Table", table_page))
        self.tabs = Tabs(
            "Pages of the sheet", [(title, partial(build, controller)) for title, build in pages]
        )
        self.dice = DicePanel(controller, switch_dice)
        self.dice.setAccessibleName("Dice panel")
        self.tour: TourCard | None = None
        names = column(self.name, self.subtitle, gap=0)
        self.controls = self.parts.controls(controller)
        history = row(self.undo, self.redo, gap=6)
        self.table_badge = TableBadge(controller, self.show_table)
        head = row(self.portrait, (names, 1), self.table_badge, self.controls, history, gap=14)
        bar = row(self.tabs.bar, (ChipBar(controller), 1), gap=4)
        self._left = as_widget(
            column(self._request, self.banners, (ScrollArea(self.tabs), 1), gap=6)
        )
        self._sides = row((self._left, 1), self.dice, gap=8)
        self.setLayout(
            column(ScrollArea(column(column(head, bar, gap=2), (self._sides, 1), gap=6)))
        )
        start_focus_at(self, self.tabs.show_page(0))
        controller.changed.connect(self.refresh)
        controller.dialog_closed.connect(self.refresh)
        controller.table_changed.connect(self._show_notices)
        controller.inline_form_shown.connect(self._show_first_tab)
        self.refresh()

    def _show_first_tab(self) -> None:
        self.tabs.show_page(0)

    def show_table(self) -> None:
        self.tabs.show_page(self.tabs.titles.index("Table"))

    def start_tour(self) -> None:
        """Show the tour once no dialog is in front, leaving the keyboard where it is."""
        if self.controller.asking or QApplication.activeModalWidget():
            soon(self, self.start_tour, _TOUR_RETRY_MS)
        else:
            self._show_tour()

    def _show_tour(self) -> "TourCard":
        from mm_desktop.desktop.sheet.tour import TourCard

        self.tour = self.tour or TourCard(self, [*self.parts.tour, *SHARED_STEPS], self._end_tour)
        return self.tour

    def replay_tour(self) -> None:
        """Start the tour again because the user asks, and so give it the keyboard."""
        if self.tour:
            self.tour.end()
        self._show_first_tab()
        self._show_tour().setFocus()

    def _end_tour(self) -> None:
        self.tour, workspace = None, self.controller.workspace
        workspace.save_settings(workspace.settings.but(toured=True))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Widen the dice panel in a large window, and put it under the sheet in a narrow one."""
        narrow = self.width() < px(_MIN_WIDTH_SIDE_BY_SIDE)
        direction = QBoxLayout.Direction
        self._sides.setDirection(direction.TopToBottom if narrow else direction.LeftToRight)
        self.dice.setFixedWidth(max(px(DICE_WIDTH), self.width() // 5))
        if narrow:
            self.dice.setMaximumWidth(self.width())
        for side in (self._left, self.dice):
            side.setMinimumHeight(max(px(400), self.height() - px(40)) if narrow else 0)

    def refresh(self) -> None:
        opened, document = self.opened, self.opened.value
        self.portrait.display(document.portrait, document.name)
        self.name.setText(document.name)
        set_help(self.subtitle, *opened.presenter.explain_subtitle(opened.character))
        self.subtitle.setText(line_under_the_name(document, opened.character))
        # The step is named in the tooltip, since a label that grew would move the other buttons.
        for button, steps in ((self.undo, opened.done), (self.redo, opened.undone)):
            set_help(button, f"{button.text()} {steps[-1].label}" if steps else "")
            button.setEnabled(bool(steps))
        self._show_request()
        self._show_notices()

    def _show_notices(self) -> None:
        problems = file_problems.notices(self, self.controller.workspace, self.opened)
        self.banners.set_notices([*problems, *self._notices()])

    def _show_request(self) -> None:
        question = self.opened.question_id if self.opened.request else ""
        if self._request.needs_rebuild(question):
            shield(self)
            self._request.set_content(_request_card(self.controller) if question else None)

    def _notices(self) -> list[Notice[MenuItem]]:
        opened, controller = self.opened, self.controller
        found: list[Notice[MenuItem]] = []
        if (table := standing(controller.seat.table)).is_urgent:
            found.append(table.notice.converted(partial(table_item, controller)))
        found += self._whisper_notices() + self._handout_notices()
        sharing = controller.workspace.sharing
        for link in sharing.links_of(opened):
            if link.played_elsewhere:
                text = "The table follows another laptop’s copy of this character."
                take_over = MenuItem("Play from here", partial(sharing.share, opened, link.folder))
                found.append(Notice("Not shared", text, Tone.WARNING, [take_over]))
            elif link.failure:
                text = f"The table’s folder cannot be written. {link.failure} The app keeps trying."
                found.append(Notice("Not shared", text, Tone.WARNING))
        if opened.waiting and not (controller.asking or controller.asks_in_panel or opened.request):
            label = opened.presenter.label(opened.waiting.before, opened.waiting.command)
            items = [
                MenuItem("Answer", controller.show_prompt),
                MenuItem("Undo all of it", opened.withdraw),
            ]
            text = f"{label}. The sheet shows how things stand so far."
            found.append(Notice("A question waits", text, Tone.AFFLICTION, items))
        if opened.presenter.removed(opened.character):
            text = " ".join(epitaph(opened.value)[:3])
            return [
                *found,
                Notice("Out of play", text, Tone.BAD, [MenuItem("Epitaph", self._show_epitaph)]),
            ]
        states = opened.presenter.notices(opened.character)
        return found + [each.converted(controller.menu_item) for each in states]

    def _whisper_notices(self) -> list[Notice[MenuItem]]:
        campaign_id = self.controller.seat.campaign_id
        if not (new := unread(self.opened.value.whispers, campaign_id)):
            return []
        from mm_desktop.desktop.sheet.whisper_notice import whisper_notice
        from mm_desktop.table.whispers import Conversation

        conversation = Conversation(self.opened, campaign_id)
        return [whisper_notice("The GM whispers", new, self._reply, conversation.mark_read)]

    def _handout_notices(self) -> list[Notice[MenuItem]]:
        if not (new := [each for each in self.opened.value.handouts if each.new]):
            return []
        from mm_desktop.desktop.sheet.handouts import HandoutDialog
        from mm_desktop.views import handouts

        items = [
            MenuItem("Read", partial(HandoutDialog, self, self.opened, new[0])),
            MenuItem("Later", partial(mark_seen, self.opened, *(each.id for each in new))),
        ]
        return [Notice(*handouts.news(new), Tone.ACCENT, items)]

    def _reply(self) -> None:
        from mm_desktop.desktop.conversation import ConversationView

        self.show_table()
        if view := self.findChild(ConversationView):
            view.setFocus()

    def _show_epitaph(self) -> None:
        dialog = Dialog(self, "Epitaph")
        dialog.add(epitaph_panel(self.controller))
        fill(dialog.footer, [None, Button("Close", dialog.accept, "primary")])
        dialog.present()
