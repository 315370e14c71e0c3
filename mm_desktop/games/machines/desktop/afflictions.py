"""The affliction cards, with a button for each effect that a person starts."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent

from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.layout import Panel, chain_focus, column, row, table
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.text import ElidedLabel, Label, explain, restyle
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, timer
from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import Affliction
from mm_desktop.games.machines.views.card_actions import card_actions, with_odds
from mm_desktop.games.machines.views.cards import Card, cards_of
from mm_desktop.games.machines.views.names import LEVELS
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

_ACROSS = 3


class _Diamonds(Canvas):
    def __init__(self) -> None:
        super().__init__(40, 16)
        self.level = 0

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.diamonds(6, 8, self.level)


class CardPanel(Panel):
    def __init__(self, controller: Controller, affliction: Affliction) -> None:
        super().__init__()
        self.controller, self.affliction = controller, affliction
        self.name, self.family, self.diamonds = (
            ElidedLabel(role="strong"),
            Label(role="muted"),
            _Diamonds(),
        )
        self.text, self.gist = Label(role="muted", wrap=True), ElidedLabel(role="muted")
        self.check = Button("", role="small")
        self.near = CheckBox("Keepsake near", action=self._move_keepsake)
        self.edit = Button("", role="link")
        self.setMinimumWidth(px(190))
        head = row((self.name, 1), self.family, self.diamonds, gap=5)
        foot = row(self.check, self.near, None, self.edit, gap=0)
        self.setLayout(column(head, (self.text, 1), self.gist, foot, gap=2, margin=(11, 5)))

    def display(self, card: Card, character: Character, roomy: bool) -> None:
        effects = " ".join(card.effects)
        explain(
            self, "\n".join((f"{card.name} ({LEVELS[card.level]})", *card.effects)), "afflictions"
        )
        self.setAccessibleName(f"{card.name}: {card.family}, {LEVELS[card.level]}")
        self.name.setText(card.name)
        self.family.setText(one_line(card.family, 18))
        if self.isVisible():
            self._make_room()
        self.diamonds.level = card.level
        self.diamonds.update()
        self.text.display(one_line(effects, 330) if roomy else "")
        self.gist.display("" if roomy else card.gist)
        offered = self.offered = card_actions(character, self.affliction)
        self.check.setVisible(bool(offered.check))
        if offered.check:
            self.check.name(offered.check.label)
            self.check.action = partial(self.controller.perform, offered.check)
        self.near.setVisible(bool(offered.keepsake))
        self.near.setChecked(not character.keepsake_away)
        restyle(self, "tone", Tone.WARNING if offered.keepsake and character.keepsake_away else "")
        crowded = not roomy and (offered.check or offered.keepsake)
        self.edit.name("Details" if crowded else offered.write.label)
        self.edit.action = partial(self.controller.perform, offered.write)
        self.edit.setAccessibleDescription(effects)

    def show_odds(self, character: Character) -> None:
        if self.offered.check and not character.removed:
            check = with_odds(character, self.offered.check)
            self.check.name(check.label)
            explain(self.check, check.help, "afflictions")

    def _move_keepsake(self) -> None:
        self.near.toggle()  # Back as it was, in case the command has to wait.
        if self.offered.keepsake:
            self.controller.perform(self.offered.keepsake)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        both = self.name.sizeHint().width() + self.family.sizeHint().width()
        self.family.setVisible(both + px(76) <= self.width())  # The level’s own name matters more.


class AfflictionCards(LiveWidget[Controller]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.cards: dict[Affliction, CardPanel] = {}
        self.none = Label(
            "None yet. Each diamond that a score reaches brings one.", tone=Tone.QUIET
        )
        self._grid = table([], [1] * _ACROSS, gap=6)
        self._placed: list[Affliction] = []
        self._shown: object = None
        self._odds = timer(self, AFTER_PAINT_MS, self._show_odds)
        self.setLayout(column(Label("Afflictions", "heading"), self.none, self._grid, gap=4))

    def refresh(self) -> None:
        character = self.controller.character
        held = cards_of(character)
        self._odds.start()
        if (shown := (held, character.keepsake_away, character.removed)) == self._shown:
            return
        self._shown = shown
        self.none.setVisible(not held)
        if (placed := [card.affliction for card in held]) != self._placed:
            self._place(placed)
        for card in held:
            self.cards[card.affliction].display(card, character, roomy=len(held) <= _ACROSS)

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
            self._grid.addWidget(self.cards[affliction], *divmod(at, _ACROSS))
            self.cards[affliction].show()
        self._grid.setColumnStretch(_ACROSS - 1, int(len(placed) >= _ACROSS))
        chain_focus(self.parentWidget())
