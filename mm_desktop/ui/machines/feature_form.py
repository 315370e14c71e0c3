"""The one form for a race, class, trait, talent, feat, power or piece of gear."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from mm_desktop.drawing.ink import Type
from mm_desktop.play.character import require_name
from mm_desktop.play.desk import Desk
from mm_desktop.play.shelf import packs_for
from mm_desktop.presentation.machines import features
from mm_desktop.rules.machines.features import (
    MAX_QUANTITY,
    Feature,
    Harm,
    Kind,
    Weapon,
    validate_features,
)
from mm_desktop.rules.machines.tables import ABILITIES, TRACKS, Affinity, ByAbility, ByTrack
from mm_desktop.rules.values import Refused
from mm_desktop.storage.disk import new_id
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.buttons import Tick
from mm_desktop.ui.kit.cells import Words
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Field, Picker, Stepper
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.layout import Panel, column, holding, labelled, row, table, tiles
from mm_desktop.ui.kit.model import Column
from mm_desktop.ui.kit.tabs import Tabs
from mm_desktop.ui.kit.text import Action, Label
from mm_desktop.ui.kit.text_box import TextBox
from mm_desktop.ui.kit.theme import px
from mm_desktop.ui.machines.hit_bar import track_picker


def offered(desk: Desk, kinds: Sequence[Kind]) -> list[tuple[Feature, str]]:
    """What the content packs have, each with its pack's name."""
    packs = packs_for(desk, "machines")
    return [(each, pack.name) for pack in packs for each in pack.entries if each.kind in kinds]


class FeatureForm(Form):
    def __init__(
        self,
        parent: QWidget,
        feature: Feature,
        keep: Callable[[Feature, int], object],
        remove: Action | None = None,
        priced: bool = False,
    ) -> None:
        """`keep` gets the entry and its price in experience."""
        super().__init__(parent, feature.name, width=660)
        self.feature = feature
        self.name = Field("Name", feature.name)
        self.kind = Picker("Kind", [(kind, kind.title()) for kind in Kind], self._suit_kind).choose(
            feature.kind
        )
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
            Act("Remove", remove),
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
        self.quantity = Stepper("Quantity", feature.quantity, 0, MAX_QUANTITY)
        self.equipped = Tick("Equipped: gear gives its modifiers only then", feature.equipped)
        self.power_cost = Stepper("Power points to use", feature.power_cost)
        self.fate_cost = Stepper("Fate points to use", feature.fate_cost)
        self.needed = Stepper("Knowledge to identify", feature.knowledge_needed)
        self.price = Stepper("Price in experience", 0, 0, 999_999)
        numbers = [
            self.quantity,
            self.needed,
            self.power_cost,
            self.fate_cost,
            *[self.price] * priced,
        ]
        return holding(
            column(self.text, tiles([labelled(n) for n in numbers], 2), self.equipped, None)
        )

    def _modifiers(self) -> QWidget:
        feature = self.feature
        self.abilities = {a: Stepper(a.title(), feature.abilities[a], -99) for a in ABILITIES}
        self.soak = {t: Stepper(f"{t.title()} soak", feature.soak[t], -99) for t in TRACKS}
        self.fate = Stepper("Fate", feature.fate, -99)
        self.damage = {}
        for track in TRACKS:
            amounts = (harm.amount for harm in feature.starting_damage if harm.track is track)
            self.damage[track] = Field(f"Starting {track.title()}", "+".join(amounts), "none")
        heads = [
            Label(head, "heading") for head in ("Bonus", "", "Track", "Soak", "Starting damage")
        ]
        rows = [
            [Label(a.title()), self.abilities[a], Label(t.title()), self.soak[t], self.damage[t]]
            for a, t in zip(ABILITIES, TRACKS, strict=True)
        ]
        grid = table([heads, *rows, [Label("Fate"), self.fate]], (0, 0, 0, 0, 1), gap=5)
        grid.setHorizontalSpacing(px(18))
        return holding(column(grid, None))

    def _affinities(self) -> QWidget:
        self.affinities = {a: Tick(a.title(), a in self.feature.affinities) for a in Affinity}
        intro = Label("The affinities that it gives.", "muted")
        return holding(column(intro, tiles(list(self.affinities.values()), 3), None))

    def _weapon(self) -> QWidget:
        weapon = self.feature.weapon or Weapon(Harm(TRACKS[0], ""))
        self.amount = Field(
            "Damage", weapon.damage.amount, "such as 1d6+1; empty if it is no weapon"
        )
        self.track = track_picker("Damage track").choose(weapon.damage.track)
        self.ability = Picker("Ability", [(a, a.title()) for a in ABILITIES]).choose(weapon.ability)
        affinities: list[tuple[Affinity | None, str]] = [(None, "None")]
        affinities += [(each, each.title()) for each in Affinity]
        self.affinity = Picker("Affinity", affinities).choose(weapon.affinity)
        self.proficiency = Field("Proficiency", weapon.proficiency, "its name, if it needs one")
        self.penalty = Stepper("Penalty if untrained", weapon.untrained_penalty)
        fields = (
            self.amount,
            self.track,
            self.ability,
            self.affinity,
            self.proficiency,
            self.penalty,
        )
        return holding(
            column(table([(Label(f.accessibleName()), f) for f in fields], (0, 1)), None)
        )

    def _read(self) -> Feature:
        weapon = Weapon(
            Harm(self.track.value, self.amount.words),
            self.ability.value,
            self.affinity.value,
            self.proficiency.words,
            self.penalty.value(),
        )
        feature = self.feature.but(
            name=require_name(self.name.text()),
            kind=self.kind.value,
            text=self.text.words,
            abilities=ByAbility(*(each.value() for each in self.abilities.values())),
            soak=ByTrack(*(each.value() for each in self.soak.values())),
            fate=self.fate.value(),
            affinities=tuple(each for each, tick in self.affinities.items() if tick.isChecked()),
            starting_damage=tuple(Harm(t, f.words) for t, f in self.damage.items() if f.words),
            power_cost=self.power_cost.value(),
            fate_cost=self.fate_cost.value(),
            weapon=weapon if self.amount.words else None,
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


def choose_from_packs(parent: QWidget, desk: Desk, keep: Callable[[Feature, int], object]) -> None:
    form = Form(parent, "Add from a content pack", "The character keeps its own copy.", 720)
    everything = offered(desk, list(Kind))
    shown = list(everything)
    listing = Grid("Entries", [Column("", 260, 3), Column("", 120, 1)], (46, 46), "Nothing found")

    def search() -> None:
        words = query.text().casefold().split()
        shown[:] = [
            e for e in everything if all(w in " ".join(describe(e[0])).casefold() for w in words)
        ]
        listing.show_rows(
            [
                [Words(*describe(each), Type(bold=True)), Words(pack, face=Type(12, "muted"))]
                for each, pack in shown
            ]
        )
        listing.go_to(0)

    def add() -> None:
        if listing.current_row is None:
            raise Refused("Choose an entry first.")
        keep(shown[listing.current_row][0].but(id=new_id()), price.value())

    query = form.field("Search", Field("Search", action=search))
    price = Stepper("Price in experience", 0, 0, 999_999)
    form.add((Panel(column(listing, margin=6)), 20), row(labelled(price), None))
    search()
    form.ask("Add", add, height=560)
    listing.on_enter = lambda *_: form.submit.click()
