"""The Training & gear tab."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Button, MenuButton
from mm_desktop.desktop.widgets.cells import ButtonCell, LineCell, TextCell, line_list
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, as_widget, column, row, section, tiles
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle
from mm_desktop.engine.values import replaced, without
from mm_desktop.games.machines.desktop import growth
from mm_desktop.games.machines.desktop.feature_form import (
    FeatureForm,
    blank,
    choose_from_packs,
    describe,
)
from mm_desktop.games.machines.desktop.requests import Attack
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.features import MAX_QUANTITY, Feature, Kind
from mm_desktop.games.machines.views import features
from mm_desktop.views.english import listed, numeral, signed
from mm_desktop.views.presenter import Mark, ReceiptLine

NAME, USE, EQUIP, FEWER, COUNT, MORE = range(6)
_COLUMNS = [Column("", 130, 1), *(Column("", width) for width in (58, 80, 28, 44, 28))]


class TrainingTab(LiveWidget[CharacterController]):
    def __init__(self, controller: CharacterController) -> None:
        super().__init__(controller)
        self.shown: list[Feature] = []
        self.setLayout(row((self._training(), 2), (self._belongings(), 3)))

    def _training(self) -> QWidget:
        controller = self.controller
        forms = {"Gain…": growth.gain, "Rank…": growth.rank}
        forms |= {"Raise an ability…": growth.improve, "Lower a score…": growth.reduce}
        acts = [Button(label, controller.when_free(form), "small") for label, form in forms.items()]
        self.experience, self.affinities = Label(role="strong"), Label(wrap=True)
        self.ledger = line_list("Experience ledger", 22, "Nothing earned yet")
        columns = [Column("", 90, 1), Column("", 110, 1)]
        self.proficiencies = Grid("Proficiencies", columns, (28, 28), "None yet")
        self.proficiencies.on_enter = self._edit_proficiency
        self.proficiencies.on_click = lambda at, *_: self._edit_proficiency(at)
        edit = Button("Change…", controller.when_free(growth.affinities), "link")
        add = Button("Add…", controller.when_free(growth.proficiency), "link")
        panels = column(
            (section("Experience", [self.experience], (self.ledger, 1), tiles(acts, 2, gap=4)), 1),
            section("Affinities", [edit], self.affinities),
            (section("Proficiencies", [add], (self.proficiencies, 1)), 1),
        )
        return as_widget(panels)

    def _belongings(self) -> Panel:
        self.money = Button("", self.controller.when_free(growth.money), "small")
        self.list = Grid(
            "Origins, powers and gear",
            _COLUMNS,
            (46, 46),
            "Nothing yet. Add a race, a power, a sword…",
        )
        self.list.on_enter = self._use
        self.list.on_click = lambda down, across, *_: self._use(down, across)
        self.list.cells.explain = lambda down, _: ("\n".join(describe(self.shown[down])), "")
        return section(
            "Origins, powers and gear",
            [self.money, MenuButton("Add", self._adding, "small")],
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
        self.money.name(f"Money: {numeral(character.money)}")
        shown = self.shown = sorted(
            character.features, key=lambda each: list(Kind).index(each.kind)
        )
        self.list.show_rows(LazyRows(len(shown), lambda at: _cells(shown[at])))
        self.list.clearSpans()
        for at, each in enumerate(shown):
            if not (each.kind is Kind.GEAR or each.weapon or features.cost(each)):
                self.list.setSpan(at, NAME, 1, len(_COLUMNS))

    def _edit_proficiency(self, at: int, _: int = 0) -> None:
        self.controller.require_free()
        growth.proficiency(self.controller, self.controller.character.proficiencies[at])

    def _adding(self) -> list[MenuItem | None]:
        self.controller.require_free()
        keep = partial(self._keep, "Added")
        return [
            MenuItem(
                "From a content pack…",
                partial(choose_from_packs, self, self.controller.workspace, keep),
            ),
            None,
            *(
                MenuItem(
                    f"{kind.title()}…", partial(FeatureForm, self, blank(kind), keep, None, True)
                )
                for kind in Kind
            ),
        ]

    def _keep(self, verb: str, feature: Feature, price: int = 0) -> None:
        kept = replaced(self.controller.character.features, feature)
        self.controller.run(commands.Amend(f"{verb}: {feature.name[:200]}", price, features=kept))

    def _remove(self, feature: Feature) -> None:
        character = self.controller.character
        favourites = tuple(each for each in character.favourites if each.check.weapon != feature.id)
        kept = without(character.features, feature)
        self.controller.run(
            commands.Amend(f"Removed: {feature.name[:200]}", features=kept, favourites=favourites)
        )

    def _use(self, down: int, across: int) -> None:
        feature, controller = self.shown[down], self.controller
        gear = feature.kind is Kind.GEAR
        controller.require_free()
        if across == USE and feature.weapon:
            controller.pointed.emit(Attack(feature))
        elif across == USE and features.cost(feature):
            controller.run(commands.UsePower(feature.id))
        elif across == EQUIP and gear:
            self._keep(
                "Put away" if feature.equipped else "Equipped",
                feature.but(equipped=not feature.equipped),
            )
        elif across in (FEWER, MORE) and gear:
            quantity = min(max(0, feature.quantity + across - COUNT), MAX_QUANTITY)
            self._keep(
                "One more" if across == MORE else "One fewer", feature.but(quantity=quantity)
            )
        else:
            FeatureForm(
                self, feature, partial(self._keep, "Edited"), partial(self._remove, feature), True
            )


def _cells(feature: Feature) -> list[Cell]:
    gear, name = feature.kind is Kind.GEAR, feature.name
    use = "Attack" if feature.weapon else "Use" * bool(features.cost(feature))
    equip = ("Equipped" if feature.equipped else "Equip") * gear
    return [
        TextCell(
            name, describe(feature)[1], TextStyle(14, "text" if feature.active else "muted", True)
        ),
        ButtonCell(use, f"{use or 'Edit'} {name}"),
        ButtonCell(equip, f"{equip or 'Edit'} {name}", feature.equipped),
        ButtonCell("−" * gear, f"{'One fewer' if gear else 'Edit'} {name}"),
        TextCell(numeral(feature.quantity) * gear, align=CENTRE, inset=0),
        ButtonCell("+" * gear, f"{'One more' if gear else 'Edit'} {name}"),
    ]
