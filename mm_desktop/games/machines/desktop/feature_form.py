"""The one form for a race, class, trait, talent, feat, power or piece of gear."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import CheckBox
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit, NumberBox
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, as_widget, column, labelled, row, table, tiles
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Column
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import Callback, Label
from mm_desktop.desktop.widgets.text_box import TextBox
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import TextStyle
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.desktop.hit_bar import track_picker
from mm_desktop.games.machines.rules.features import (
    MAX_QUANTITY,
    Feature,
    Harm,
    Kind,
    Weapon,
    validate_features,
)
from mm_desktop.games.machines.rules.tables import ABILITIES, TRACKS, Affinity, ByAbility, ByTrack
from mm_desktop.games.machines.views import features
from mm_desktop.play.open_character import require_name
from mm_desktop.play.pack_library import packs_for
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage.disk import new_id


def offered(workspace: Workspace, kinds: Sequence[Kind]) -> list[tuple[Feature, str]]:
    """What the content packs have, each with its pack's name."""
    packs = packs_for(workspace, "machines")
    return [(each, pack.name) for pack in packs for each in pack.entries if each.kind in kinds]


class FeatureForm(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        feature: Feature,
        keep: Callable[[Feature, int], object],
        remove: Callback | None = None,
        priced: bool = False,
    ) -> None:
        """`keep` gets the entry and its price in experience."""
        super().__init__(parent, feature.name, width=660)
        self.feature = feature
        self.name = LineEdit("Name", feature.name)
        self.kind = ComboBox(
            "Kind", [(kind, kind.title()) for kind in Kind], self._suit_kind
        ).choose(feature.kind)
        self.field("Name", row((self.name, 3), (self.kind, 1)))
        pages = {
            "About": self._about(priced),
            "Modifiers": self._modifiers(),
            "Affinities": self._affinities(),
            "Weapon": self._weapon(),
        }
        self.tabs = Tabs.of("Parts of the entry", pages)
        self.add(self.tabs.bar, self.tabs)
        if feature.kind in (Kind.RACE, Kind.CLASS):
            self.tabs.bar.setTabVisible(len(pages) - 1, bool(feature.weapon))
            self.tabs.turn_to(1)
        self.ask(
            "Save",
            lambda: keep(self._read(), self.price.value()),
            MenuItem("Remove", remove),
            height=560,
        )
        self.name.setFocus()
        self._suit_kind()

    def _suit_kind(self) -> None:
        self.retitle(self.feature.name or f"New {self.kind.value}")
        for only_gear in (self.quantity, self.equipped, self.needed):
            only_gear.setEnabled(self.kind.value is Kind.GEAR)

    def _about(self, priced: bool) -> QWidget:
        feature = self.feature
        self.text = TextBox("Description", feature.text, "What it is, and what it does", 4)
        self.quantity = NumberBox("Quantity", feature.quantity, 0, MAX_QUANTITY)
        self.equipped = CheckBox("Equipped: gear gives its modifiers only then", feature.equipped)
        self.power_cost = NumberBox("Power points to use", feature.power_cost)
        self.fate_cost = NumberBox("Fate points to use", feature.fate_cost)
        self.needed = NumberBox("Knowledge to identify", feature.knowledge_needed)
        self.price = NumberBox("Price in experience", 0, 0, 999_999)
        numbers = [
            self.quantity,
            self.needed,
            self.power_cost,
            self.fate_cost,
            *[self.price] * priced,
        ]
        return as_widget(
            column(self.text, tiles([labelled(n) for n in numbers], 2), self.equipped, None)
        )

    def _modifiers(self) -> QWidget:
        feature = self.feature
        self.abilities = {a: NumberBox(a.title(), feature.abilities[a], -99) for a in ABILITIES}
        self.soak = {t: NumberBox(f"{t.title()} soak", feature.soak[t], -99) for t in TRACKS}
        self.fate = NumberBox("Fate", feature.fate, -99)
        self.damage = {}
        for track in TRACKS:
            amounts = (harm.amount for harm in feature.starting_damage if harm.track is track)
            self.damage[track] = LineEdit(f"Starting {track.title()}", "+".join(amounts), "none")
        heads = [
            Label(head, "heading") for head in ("Bonus", "", "Track", "Soak", "Starting damage")
        ]
        rows = [
            [Label(a.title()), self.abilities[a], Label(t.title()), self.soak[t], self.damage[t]]
            for a, t in zip(ABILITIES, TRACKS, strict=True)
        ]
        grid = table([heads, *rows, [Label("Fate"), self.fate]], (0, 0, 0, 0, 1), gap=5)
        grid.setHorizontalSpacing(px(18))
        return as_widget(column(grid, None))

    def _affinities(self) -> QWidget:
        self.affinities = {a: CheckBox(a.title(), a in self.feature.affinities) for a in Affinity}
        intro = Label("The affinities that it gives.", "muted")
        return as_widget(column(intro, tiles(list(self.affinities.values()), 3), None))

    def _weapon(self) -> QWidget:
        weapon = self.feature.weapon or Weapon(Harm(TRACKS[0], ""))
        self.amount = LineEdit(
            "Damage", weapon.damage.amount, "such as 1d6+1; empty if it is no weapon"
        )
        self.track = track_picker("Damage track").choose(weapon.damage.track)
        self.ability = ComboBox("Ability", [(a, a.title()) for a in ABILITIES]).choose(
            weapon.ability
        )
        affinities: list[tuple[Affinity | None, str]] = [(None, "None")]
        affinities += [(each, each.title()) for each in Affinity]
        self.affinity = ComboBox("Affinity", affinities).choose(weapon.affinity)
        self.proficiency = LineEdit("Proficiency", weapon.proficiency, "its name, if it needs one")
        self.penalty = NumberBox("Penalty if untrained", weapon.untrained_penalty)
        fields = (
            self.amount,
            self.track,
            self.ability,
            self.affinity,
            self.proficiency,
            self.penalty,
        )
        return as_widget(
            column(table([(Label(f.accessibleName()), f) for f in fields], (0, 1)), None)
        )

    def _read(self) -> Feature:
        weapon = Weapon(
            Harm(self.track.value, self.amount.clean_text),
            self.ability.value,
            self.affinity.value,
            self.proficiency.clean_text,
            self.penalty.value(),
        )
        feature = self.feature.but(
            name=require_name(self.name.text()),
            kind=self.kind.value,
            text=self.text.clean_text,
            abilities=ByAbility(*(each.value() for each in self.abilities.values())),
            soak=ByTrack(*(each.value() for each in self.soak.values())),
            fate=self.fate.value(),
            affinities=tuple(each for each, tick in self.affinities.items() if tick.isChecked()),
            starting_damage=tuple(
                Harm(t, f.clean_text) for t, f in self.damage.items() if f.clean_text
            ),
            power_cost=self.power_cost.value(),
            fate_cost=self.fate_cost.value(),
            weapon=weapon if self.amount.clean_text else None,
            quantity=self.quantity.value(),
            equipped=self.equipped.isChecked() and self.equipped.isEnabled(),
            knowledge_needed=self.needed.value(),
        )
        validate_features([feature])
        return feature


def blank(kind: Kind) -> Feature:
    return Feature(new_id(), kind, "", equipped=kind is Kind.GEAR)


def describe(feature: Feature) -> tuple[str, str]:
    return features.title(feature), " · ".join(
        filter(None, (feature.kind.title(), features.effects(feature), feature.text))
    )


def choose_from_packs(
    parent: QWidget, workspace: Workspace, keep: Callable[[Feature, int], object]
) -> None:
    form = FormDialog(parent, "Add from a content pack", "The character keeps its own copy.", 720)
    everything = offered(workspace, list(Kind))
    shown = list(everything)
    listing = Grid("Entries", [Column("", 260, 3), Column("", 120, 1)], (46, 46), "Nothing found")

    def search() -> None:
        words = query.text().casefold().split()
        shown[:] = [
            e for e in everything if all(w in " ".join(describe(e[0])).casefold() for w in words)
        ]
        listing.show_rows(
            [
                [
                    TextCell(*describe(each), TextStyle(bold=True)),
                    TextCell(pack, face=TextStyle(12, "muted")),
                ]
                for each, pack in shown
            ]
        )
        listing.go_to(0)

    def add() -> None:
        if listing.current_row is None:
            raise Refused("Choose an entry first.")
        keep(shown[listing.current_row][0].but(id=new_id()), price.value())

    query = form.field("Search", LineEdit("Search", action=search))
    price = NumberBox("Price in experience", 0, 0, 999_999)
    form.add((Panel(column(listing, margin=6)), 20), row(labelled(price), None))
    search()
    form.ask("Add", add, height=560)
    listing.on_enter = lambda *_: form.submit.click()
