"""The cards of a character's afflictions."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent

from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.layout import (
    Panel,
    chain_focus,
    column,
    grid_layout,
    parent_of,
    row,
)
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.text import ElidedLabel, Label, restyle, set_help
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import after_paint, soon
from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import Affliction
from mm_desktop.games.machines.views.card_actions import card_actions, with_odds
from mm_desktop.games.machines.views.cards import NO_AFFLICTIONS, Card, cards_of
from mm_desktop.games.machines.views.names import LEVELS
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

_COLUMNS = 3
_TALL_WINDOW = 900
"""From this height, two rows of cards have room for their whole text."""


class _Diamonds(Canvas):
    """An affliction's level, as three diamonds."""

    def __init__(self) -> None:
        super().__init__(40, 16)
        self.level = 0

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.diamonds(6, 8, self.level)


class CardPanel(Panel):
    """One affliction: its name, level and effects, with buttons for its check and its notes."""

    def __init__(self, controller: Controller, affliction: Affliction) -> None:
        super().__init__()
        self.controller, self.affliction = controller, affliction
        self.name, self.family, self.diamonds = (
            ElidedLabel(role="strong"),
            Label(role="muted"),
            _Diamonds(),
        )
        self.text, self.gist = Label(role="muted", wrap=True), ElidedLabel(role="muted")
        self.check = Button("", role="link")
        self.keepsake_near = CheckBox("Keepsake near", action=self._move_keepsake)
        self.keepsake_near.setEnabled(not controller.read_only)
        self.edit = controller.unless_read_only(Button("", role="link"))
        self.setMinimumWidth(px(190))
        head = row((self.name, 1), self.family, self.diamonds, gap=5)
        keepsake = row(self.keepsake_near, margin=(5, 0))
        footer = row(self.check, keepsake, None, self.edit, gap=0)
        words = column(head, (self.text, 1), self.gist, gap=2, margin=(5, 0))  # In line with links.
        self.setLayout(column((words, 1), footer, gap=2, margin=(7, 6)))

    def display(self, card: Card, character: Character, roomy: bool) -> None:
        """Show a card: with its full effects if `roomy`, or else with a one-line summary."""
        effects = " ".join(card.effects)
        set_help(
            self, "\n".join((f"{card.name} ({LEVELS[card.level]})", *card.effects)), "afflictions"
        )
        self.setAccessibleName(f"{card.name}: {card.family}, {LEVELS[card.level]}")
        self.name.setText(card.name)
        self.family.setText(one_line(card.family, 18))
        if self.isVisible():
            self._hide_family_if_narrow()
        self.diamonds.level = card.level
        self.diamonds.update()
        self.text.display(one_line(effects, 330) if roomy else "")
        self.gist.display("" if roomy else card.gist)
        offered = self.offered = card_actions(character, self.affliction)
        self.check.setVisible(bool(offered.check) and not self.controller.read_only)
        if offered.check:
            self.check.set_label(offered.check.label)
            self.check.action = partial(self.controller.perform, offered.check)
        self.keepsake_near.setVisible(bool(offered.keepsake))
        self.keepsake_near.setChecked(not character.keepsake_away)
        restyle(self, "tone", Tone.WARNING if offered.keepsake and character.keepsake_away else "")
        crowded = not roomy and (offered.check or offered.keepsake)
        self.edit.set_label("Details" if crowded else offered.write.label)
        self.edit.action = partial(self.controller.perform, offered.write)
        self.edit.setAccessibleDescription(effects)

    def show_odds(self, character: Character) -> None:
        """Add the odds to the check button. They are slow, so they follow `display`."""
        if self.offered.check and not character.removed:
            check = with_odds(character, self.offered.check)
            self.check.set_label(check.label)
            set_help(self.check, check.help, "afflictions")

    def _move_keepsake(self) -> None:
        self.keepsake_near.toggle()  # Back as it was, in case the command has to wait.
        if self.offered.keepsake:
            self.controller.perform(self.offered.keepsake)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._hide_family_if_narrow()

    def _hide_family_if_narrow(self) -> None:
        both = self.name.sizeHint().width() + self.family.sizeHint().width()
        self.family.setVisible(both + px(76) <= self.width())


class AfflictionCards(LiveWidget[Controller]):
    """A grid with a card for each affliction that the character has."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.cards: dict[Affliction, CardPanel] = {}
        self.setAccessibleName("Afflictions")
        self.empty_label = Label(NO_AFFLICTIONS, "muted")
        self.empty_label.setIndent(px(14))
        self._grid = grid_layout([], [1] * _COLUMNS, gap=8)
        self._placed: list[Affliction] = []
        self._shown: object = None
        self._odds_timer = after_paint(self, self._show_odds)
        self.setLayout(column(self.empty_label, self._grid, gap=4))

    def refresh(self) -> None:
        character = self.controller.character
        held = cards_of(character)
        self._odds_timer.start()
        roomy = len(held) <= _COLUMNS or self.window().height() >= px(_TALL_WINDOW)
        if (shown := (held, character.keepsake_away, character.removed, roomy)) == self._shown:
            return
        self._shown = shown
        self.empty_label.setVisible(not held)
        if (placed := [card.affliction for card in held]) != self._placed:
            self._place(placed)
        for card in held:
            self.cards[card.affliction].display(card, character, roomy)

    def resizeEvent(self, event: QResizeEvent) -> None:
        soon(self, self.refresh)

    def _show_odds(self) -> None:
        character = self.controller.character
        for card in cards_of(character) if self.isVisible() else ():
            self.cards[card.affliction].show_odds(character)

    def _place(self, placed: list[Affliction]) -> None:
        self._placed = placed
        for affliction, panel in self.cards.items():
            self._grid.removeWidget(panel)
            if affliction not in placed:
                panel.hide()
        for at, affliction in enumerate(placed):
            if affliction not in self.cards:
                self.cards[affliction] = CardPanel(self.controller, affliction)
            self._grid.addWidget(self.cards[affliction], *divmod(at, _COLUMNS))
            self.cards[affliction].show()
        self._grid.setColumnStretch(_COLUMNS - 1, 1 if len(placed) >= _COLUMNS else 0)
        chain_focus(parent_of(self))
