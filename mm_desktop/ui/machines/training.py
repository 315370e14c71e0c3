"""The Training & gear tab."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.drawing.ink import CENTRE, RIGHT, Type
from mm_desktop.presentation.machines import features
from mm_desktop.presentation.telling import Line, Mark
from mm_desktop.presentation.words import listed, numeral, signed
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines import derived
from mm_desktop.rules.machines.features import MAX_QUANTITY, Feature, Kind
from mm_desktop.rules.values import replaced, without
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.buttons import Button, MenuButton
from mm_desktop.ui.kit.cells import Marked, Pill, Words, line_list
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.layout import Panel, column, holding, row, section, tiles
from mm_desktop.ui.kit.live import Live
from mm_desktop.ui.kit.model import Cell, Column, LazyRows
from mm_desktop.ui.kit.text import Label
from mm_desktop.ui.machines import growth
from mm_desktop.ui.machines.feature_form import FeatureForm, blank, choose_from_packs, describe
from mm_desktop.ui.machines.requests import Attack

NAME, USE, EQUIP, FEWER, COUNT, MORE = range(6)
_COLUMNS = [Column("", 130, 1), *(Column("", width) for width in (58, 80, 28, 44, 28))]


class Training(Live[Seat]):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.shown: list[Feature] = []
        self.setLayout(row((self._training(), 2), (self._belongings(), 3)))

    def _training(self) -> QWidget:
        seat = self.handle
        forms = {"Gain…": growth.gain, "Rank…": growth.rank}
        forms |= {"Raise an ability…": growth.improve, "Lower a score…": growth.reduce}
        acts = [Button(label, seat.when_free(form), "small") for label, form in forms.items()]
        self.experience, self.affinities = Label(role="strong"), Label(wrap=True)
        self.ledger = line_list("Experience ledger", 22, "Nothing earned yet")
        columns = [Column("", 90, 1), Column("", 110, 1)]
        self.proficiencies = Grid("Proficiencies", columns, (28, 28), "None yet")
        self.proficiencies.on_enter = self._edit_proficiency
        self.proficiencies.on_click = lambda at, *_: self._edit_proficiency(at)
        edit = Button("Change…", seat.when_free(growth.affinities), "link")
        add = Button("Add…", seat.when_free(growth.proficiency), "link")
        panels = column(
            (section("Experience", [self.experience], (self.ledger, 1), tiles(acts, 2, gap=4)), 1),
            section("Affinities", [edit], self.affinities),
            (section("Proficiencies", [add], (self.proficiencies, 1)), 1),
        )
        return holding(panels)

    def _belongings(self) -> Panel:
        self.money = Button("", self.handle.when_free(growth.money), "small")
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
        character = self.handle.character
        self.experience.setText(numeral(character.experience))
        ledger = character.ledger

        def line(at: int) -> list[Cell]:
            amount, reason = ledger[-1 - at].amount, ledger[-1 - at].reason
            return [Marked(Line(Mark.NONE, reason or "Earned", signed(amount)), 13)]

        self.ledger.show_rows(LazyRows(len(ledger), line))
        held = listed(each.title() for each in derived.affinities(character))
        self.affinities.setText(
            f"{held}: {signed(derived.affinity_bonus(character))}" if held else "None yet"
        )
        bonus = derived.proficiency_bonus(character)
        self.proficiencies.show_rows(
            [
                [
                    Words(each.name),
                    Words(features.training(each, bonus), "", Type(13, "muted"), RIGHT),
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
        self.handle.require_free()
        growth.proficiency(self.handle, self.handle.character.proficiencies[at])

    def _adding(self) -> list[Act | None]:
        self.handle.require_free()
        keep = partial(self._keep, "Added")
        return [
            Act("From a content pack…", partial(choose_from_packs, self, self.handle.desk, keep)),
            None,
            *(
                Act(f"{kind.title()}…", partial(FeatureForm, self, blank(kind), keep, None, True))
                for kind in Kind
            ),
        ]

    def _keep(self, verb: str, feature: Feature, price: int = 0) -> None:
        kept = replaced(self.handle.character.features, feature)
        self.handle.do(do.Amend(f"{verb}: {feature.name[:200]}", price, features=kept))

    def _remove(self, feature: Feature) -> None:
        character = self.handle.character
        favourites = tuple(each for each in character.favourites if each.check.weapon != feature.id)
        kept = without(character.features, feature)
        self.handle.do(
            do.Amend(f"Removed: {feature.name[:200]}", features=kept, favourites=favourites)
        )

    def _use(self, down: int, across: int) -> None:
        feature, seat = self.shown[down], self.handle
        gear = feature.kind is Kind.GEAR
        seat.require_free()
        if across == USE and feature.weapon:
            seat.pointed.emit(Attack(feature))
        elif across == USE and features.cost(feature):
            seat.do(do.UsePower(feature.id))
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
        Words(name, describe(feature)[1], Type(14, "text" if feature.active else "muted", True)),
        Pill(use, f"{use or 'Edit'} {name}"),
        Pill(equip, f"{equip or 'Edit'} {name}", feature.equipped),
        Pill("−" * gear, f"{'One fewer' if gear else 'Edit'} {name}"),
        Words(numeral(feature.quantity) * gear, align=CENTRE, inset=0),
        Pill("+" * gear, f"{'One more' if gear else 'Edit'} {name}"),
    ]
