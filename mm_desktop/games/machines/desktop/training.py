"""The Training page."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.save_into_pack import SAVE_INTO_PACK, ask_for_pack
from mm_desktop.desktop.widgets.buttons import MenuButton
from mm_desktop.desktop.widgets.cells import ButtonCell, LineCell, TextCell, line_list
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, as_widget, column, row, section, tiles
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.drawing.painter import RIGHT, TextStyle
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.views import actions, features, gear_actions, training
from mm_desktop.play.pack_library import offered_entries
from mm_desktop.views.english import numeral
from mm_desktop.views.marks import Mark
from mm_desktop.views.results import ReceiptLine

NAME, USE, MENU = range(3)
_COLUMNS = [Column("", 200, 1), Column("", 64), Column("", 36)]


class TrainingTab(LiveWidget[Controller]):
    """Experience and proficiencies, beside affinities, origins, traits and powers."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.shown: list[Feature] = []
        self.affinities = Label(wrap=True)
        edit = controller.button(gear_actions.affinities_action(), "link")
        right = column(section("Affinities", [edit], self.affinities), (self._features(), 1))
        self.setLayout(row((self._training(), 4), (right, 5)))

    def _training(self) -> QWidget:
        controller = self.controller
        buttons = [controller.button(each, "small") for each in actions.experience_actions()]
        self.experience = Label(role="large")
        self.ledger = line_list("Experience ledger", 26, training.NO_LINES)
        self.ledger.outlines_current_row = True
        self.ledger.on_enter = self._edit_line
        self.ledger.on_click = lambda at, *_: self._edit_line(at)
        advice = Label("Choose a line to correct or refund it.", "muted", wrap=True)
        if controller.read_only:
            advice.hide()
        columns = [Column("", 80, 1), Column("", 150, 1)]
        self.proficiencies = Grid("Proficiencies", columns, (28, 28), "None yet")
        self.proficiencies.on_enter = self._edit_proficiency
        self.proficiencies.on_click = lambda at, *_: self._edit_proficiency(at)
        add = controller.button(gear_actions.proficiency_action(), "link")
        spending = tiles(buttons, 2, gap=4)
        panels = column(
            (section("Experience", [self.experience], (self.ledger, 1), advice, spending), 2),
            (section("Proficiencies", [add], (self.proficiencies, 1)), 1),
        )
        return as_widget(panels)

    def _features(self) -> Panel:
        title = training.FEATURES
        columns, empty = _COLUMNS, training.NO_FEATURES
        if self.controller.read_only:
            columns, empty = _COLUMNS[:1], "Nothing yet."
        self.list = Grid(title, columns, (46, 50), empty)
        self.list.on_enter = self._activate
        self.list.on_click = lambda at, across, *_: self._activate(at, across)
        self.list.menu_for = lambda at, _: self._menu(self.shown[at])
        add = self.controller.unless_read_only(MenuButton("Add", self._add_menu, "small"))
        return section(title, [add], (self.list, 1))

    def refresh(self) -> None:
        character = self.controller.character
        self.experience.setText(numeral(character.experience))
        ledger = character.ledger

        def line(at: int) -> list[Cell]:
            return [LineCell(ReceiptLine(Mark.NONE, *training.ledger_line(ledger[-1 - at])), 13)]

        self.ledger.show_rows(LazyRows(len(ledger), line))
        self.affinities.setText(training.affinities_line(character))
        bonus = derived.proficiency_bonus(character)
        self.proficiencies.show_rows(
            [
                [
                    TextCell(each.name),
                    TextCell(features.training(each, bonus), "", TextStyle(13, "muted"), RIGHT),
                ]
                for each in character.proficiencies
            ]
        )
        shown = self.shown = training.learnt(character)
        read_only = self.controller.read_only
        self.list.show_rows(LazyRows(len(shown), lambda at: _cells(shown[at], read_only)))

    def _edit_line(self, at: int, _: int = 0) -> None:
        character = self.controller.character
        from_the_start = len(character.ledger) - 1 - at
        self.controller.perform(gear_actions.ledger_action(character, from_the_start))

    def _edit_proficiency(self, at: int, _: int = 0) -> None:
        held = self.controller.character.proficiencies[at]
        self.controller.perform(gear_actions.proficiency_action(held))

    def _add_menu(self) -> list[MenuItem | None]:
        offered = offered_entries(self.controller.workspace, self.controller.opened.value.game)
        return self.controller.menu_items(gear_actions.add_actions(offered))

    def _activate(self, at: int, across: int) -> None:
        offered = gear_actions.feature_actions(self.shown[at])
        if across == MENU:
            cell = self.list.visualRect(self.list.currentIndex())
            self.list.open_menu(self.list.viewport().mapToGlobal(cell.bottomLeft()))
        elif across == USE and offered.use:
            self.controller.perform(offered.use)
        else:
            self.controller.perform(offered.edit)

    def _menu(self, feature: Feature) -> list[MenuItem | None]:
        controller = self.controller
        game = controller.opened.value.game
        save = partial(ask_for_pack, self, controller.workspace, game, feature)
        if controller.read_only:
            return [MenuItem(SAVE_INTO_PACK, save)]
        edit = gear_actions.feature_actions(feature).edit
        return [controller.menu_item(edit), MenuItem(SAVE_INTO_PACK, save)]


def _cells(feature: Feature, read_only: bool) -> list[Cell]:
    use, name = gear_actions.feature_actions(feature).use, feature.name
    words = TextCell(name, training.about(feature), TextStyle(15, bold=True))
    if read_only:
        return [words]
    return [
        words,
        ButtonCell(use.label, f"{use.label} {name}") if use else ButtonCell("", f"Edit {name}"),
        ButtonCell("…", f"More for {name}"),
    ]
