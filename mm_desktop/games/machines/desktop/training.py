"""The Training & gear tab."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import MenuButton
from mm_desktop.desktop.widgets.cells import ButtonCell, LineCell, TextCell, line_list
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, as_widget, column, row, section, tiles
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.views import actions, features, gear_actions
from mm_desktop.games.machines.views.feature_forms import describe
from mm_desktop.games.machines.views.sheet_types import SheetAction
from mm_desktop.play.pack_library import offered_entries
from mm_desktop.views.english import listed, numeral, signed
from mm_desktop.views.marks import Mark
from mm_desktop.views.results import ReceiptLine

NAME, USE, EQUIP, FEWER, COUNT, MORE = range(6)
_COLUMNS = [Column("", 130, 1), *(Column("", width) for width in (58, 80, 28, 44, 28))]


class TrainingTab(LiveWidget[Controller]):
    """Experience, affinities and proficiencies, beside the list of origins, powers and gear."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.shown: list[Feature] = []
        self.setLayout(row((self._training(), 2), (self._belongings(), 3)))

    def _training(self) -> QWidget:
        controller = self.controller
        buttons = [controller.button(each, "small") for each in actions.experience_actions()]
        self.experience, self.affinities = Label(role="strong"), Label(wrap=True)
        self.ledger = line_list("Experience ledger", 22, "Nothing earned yet")
        columns = [Column("", 90, 1), Column("", 110, 1)]
        self.proficiencies = Grid("Proficiencies", columns, (28, 28), "None yet")
        self.proficiencies.on_enter = self._edit_proficiency
        self.proficiencies.on_click = lambda at, *_: self._edit_proficiency(at)
        edit = controller.button(gear_actions.affinities_action(), "link")
        add = controller.button(gear_actions.proficiency_action(), "link")
        panels = column(
            (
                section(
                    "Experience", [self.experience], (self.ledger, 1), tiles(buttons, 2, gap=4)
                ),
                1,
            ),
            section("Affinities", [edit], self.affinities),
            (section("Proficiencies", [add], (self.proficiencies, 1)), 1),
        )
        return as_widget(panels)

    def _belongings(self) -> Panel:
        self.money = self.controller.button(
            gear_actions.money_action(self.controller.character), "small"
        )
        self.list = Grid(
            "Origins, powers and gear",
            _COLUMNS,
            (46, 46),
            "Nothing yet. Add a race, a power, a sword…",
        )
        self.list.on_enter = self._use
        self.list.on_click = lambda row_index, column_index, *_: self._use(row_index, column_index)
        self.list.cells.explain = lambda row_index, _: (
            "\n".join(describe(self.shown[row_index])),
            "",
        )
        return section(
            "Origins, powers and gear",
            [self.money, MenuButton("Add", self._add_menu, "small")],
            (self.list, 1),
        )

    def refresh(self) -> None:
        character = self.controller.character
        self.experience.setText(numeral(character.experience))
        ledger = character.ledger

        def line(at: int) -> list[Cell]:
            amount, reason = ledger[-1 - at].amount, ledger[-1 - at].reason
            return [LineCell(ReceiptLine(Mark.NONE, reason or "Earned", signed(amount)), 13)]

        self.ledger.show_rows(LazyRows(len(ledger), line))
        held = listed(each.title() for each in derived.affinities(character))
        self.affinities.setText(
            f"{held}: {signed(derived.affinity_bonus(character))}" if held else "None yet"
        )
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
        self.money.set_label(gear_actions.money_action(character).label)
        shown = self.shown = sorted(
            character.features, key=lambda each: list(Kind).index(each.kind)
        )
        self.list.show_rows(LazyRows(len(shown), lambda at: _cells(shown[at])))
        self.list.clearSpans()
        for at, each in enumerate(shown):
            if not (each.kind is Kind.GEAR or each.weapon or features.cost(each)):
                self.list.setSpan(at, NAME, 1, len(_COLUMNS))

    def _edit_proficiency(self, at: int, _: int = 0) -> None:
        held = self.controller.character.proficiencies[at]
        self.controller.perform(gear_actions.proficiency_action(held))

    def _add_menu(self) -> list[MenuItem | None]:
        offered = offered_entries(self.controller.workspace, self.controller.opened.value.game)
        return self.controller.menu_items(gear_actions.add_actions(offered))

    def _use(self, row_index: int, column_index: int) -> None:
        offered = gear_actions.feature_actions(self.shown[row_index])
        buttons = {USE: offered.use, EQUIP: offered.equip, FEWER: offered.fewer, MORE: offered.more}
        self.controller.perform(buttons.get(column_index) or offered.edit)


def _cells(feature: Feature) -> list[Cell]:
    offered, name = gear_actions.feature_actions(feature), feature.name

    def button(action: SheetAction | None, pressed: bool = False) -> Cell:
        if action is None:
            return ButtonCell("", f"Edit {name}")
        return ButtonCell(action.label, f"{action.help or action.label} {name}", pressed)

    style = TextStyle(14, "text" if feature.active else "muted", True)
    return [
        TextCell(name, describe(feature)[1], style),
        button(offered.use),
        button(offered.equip, feature.active),
        button(offered.fewer),
        TextCell(numeral(feature.quantity) if offered.more else "", align=CENTRE, inset=0),
        button(offered.more),
    ]
