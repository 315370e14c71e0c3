"""The steps that make a character."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.dice.throw import throw
from mm_desktop.desktop.widgets.buttons import Button, MenuButton, Toggle
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import Panel, as_widget, column, row, section, table, tiles
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import ElidedLabel, Label, explain
from mm_desktop.desktop.wizard import DraftController, WizardParts, WizardStep
from mm_desktop.engine.dice import parse
from mm_desktop.games.machines.desktop.buy import Buy, buy_problem
from mm_desktop.games.machines.desktop.feature_form import FeatureForm, blank, offered
from mm_desktop.games.machines.desktop.growth import AffinityTicks
from mm_desktop.games.machines.desktop.override import from_paper
from mm_desktop.games.machines.rules import creation, derived
from mm_desktop.games.machines.rules.creation import FATE_DICE, STARTING_DAMAGE_DICE, Choices
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import ABILITIES, PRIMARY, TRACKS, Pool, Track, crossed
from mm_desktop.games.machines.views import features, rows
from mm_desktop.games.machines.views.names import TRACK_BLURBS
from mm_desktop.storage.disk import new_id
from mm_desktop.views.dice import working
from mm_desktop.views.english import counted, listed
from mm_desktop.views.presenter import Tone


class _Abilities(LiveWidget[DraftController]):
    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        self.buy = Buy(lambda bought: controller.choose(bought=bought))
        self.setLayout(column(self.buy, None))
        self.setFocusProxy(self.buy)

    def refresh(self) -> None:
        self.buy.show_buy(self.controller.choices.bought)


class _Origin(LiveWidget[DraftController]):
    """A race or a class: a name, and bonuses if it has any."""

    def __init__(self, controller: DraftController, kind: Kind) -> None:
        super().__init__(controller)
        self.kind = kind
        self.name = LineEdit(
            kind.title(), hint=f"Type your {kind}, or leave it empty", action=self._typed
        )
        self.effects = Label(role="small", wrap=True)
        bonuses = Button(
            "Bonuses…", lambda: FeatureForm(self, self.held or blank(kind), self._keep)
        )
        bonuses.setAccessibleName(f"Bonuses of the {kind}")
        packs = MenuButton("From a pack", self._offers)
        self.setLayout(
            column(section(kind.title(), [], row((self.name, 1), bonuses, packs), self.effects))
        )

    @property
    def held(self) -> Feature | None:
        return next(
            (each for each in self.controller.choices.features if each.kind is self.kind), None
        )

    def _offers(self) -> list[MenuItem | None]:
        acts: list[MenuItem | None] = [
            MenuItem(f"{each.name[:28]} ({pack})", partial(self._keep, each.but(id=new_id())))
            for each, pack in offered(self.controller.workspace, [self.kind])
        ]
        return [*acts, None, MenuItem(f"No {self.kind}", partial(self._keep, None))]

    def _keep(self, feature: Feature | None, _: int = 0) -> None:
        others = [each for each in self.controller.choices.features if each.kind is not self.kind]
        self.controller.choose(
            features=(*others, *([feature.but(kind=self.kind)] if feature else []))
        )

    def _typed(self) -> None:
        feature = (self.held or blank(self.kind)).but(name=self.name.clean_text)
        # Emptying the name to retype it must not lose the bonuses.
        self._keep(feature if feature.name or features.effects(feature) else None)

    def refresh(self) -> None:
        held = self.held
        if self.name.clean_text != (name := held.name if held else ""):
            self.name.setText(name)
        said = "\n".join(filter(None, (features.effects(held), held.text[:400]))) if held else ""
        self.effects.display(said or "No bonuses.", Tone.PLAIN if said else Tone.QUIET)


class _Scores(LiveWidget[DraftController]):
    """The abilities as they now stand, bonuses included."""

    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        self.numbers = {each: Label(role="figure", tone=Tone.ACCENT) for each in ABILITIES}
        panels = [
            Panel(column(number, Label(ability.title(), "small"), gap=0, margin=(10, 6)), "raised")
            for ability, number in self.numbers.items()
        ]
        self.setLayout(tiles(panels, len(panels), gap=5))

    def refresh(self) -> None:
        character = creation.preview(self.controller.choices)
        for ability, number in self.numbers.items():
            number.setText(str(derived.current(character, ability)))
            explain(number.parentWidget(), rows.explain_ability(character, ability), "abilities")


def _origins(controller: DraftController) -> QWidget:
    race, calling = _Origin(controller, Kind.RACE), _Origin(controller, Kind.CLASS)
    page = as_widget(column(race, calling, _Scores(controller), None))
    page.setFocusProxy(race.name)
    return page


def _origins_problem(choices: Choices) -> str:
    return next((f"Name the {each.kind}." for each in choices.features if not each.name), "")


class _Affinities(LiveWidget[DraftController]):
    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        self.ticks: AffinityTicks = AffinityTicks(
            lambda: controller.choose(affinities=self.ticks.chosen)
        )
        self.setLayout(column(Panel(column(self.ticks.layout, margin=14)), None))
        self.setFocusProxy(next(iter(self.ticks.ticks.values())))

    def refresh(self) -> None:
        choices = self.controller.choices
        self.ticks.show(choices.affinities, derived.affinities(creation.preview(choices)))


def _damage_said(choices: Choices) -> str:
    if not (choices.track and choices.damage_faces):
        return ""
    score = sum(choices.damage_faces)
    effects = listed(rows.effect_of(choices.track, effect) for effect in crossed(0, score).values())
    extra = [features.harm(harm) for each in choices.features for harm in each.starting_damage]
    more = f" Your origins add {listed(extra)}." * bool(extra)
    return (
        f"{choices.track.title()} starts at {score}: "
        f"{effects.replace('affliction', 'an affliction') or 'no threshold yet'}.{more}"
    )


class _Dice(LiveWidget[DraftController]):
    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        self.fate = Button(
            f"Roll {FATE_DICE} for Fate",
            partial(self._roll, "fate_faces", FATE_DICE, "Fate"),
            "primary",
        )
        self.damage = Button(
            f"Roll {STARTING_DAMAGE_DICE} for damage",
            partial(self._roll, "damage_faces", STARTING_DAMAGE_DICE, "Starting damage"),
            "primary",
        )
        self.fate_said, self.damage_said = Label(wrap=True).centre(), Label(wrap=True).centre()
        self.tracks = {
            track: Toggle(track.title(), partial(self._choose, track)) for track in TRACKS
        }
        for track, toggle in self.tracks.items():
            explain(
                toggle,
                f"{TRACK_BLURBS[track]}. It wears down {PRIMARY[track].title()}.",
                "thresholds",
            )
        self.setLayout(
            column(
                section("Fate", [], row(self.fate, (self.fate_said, 1), gap=14)),
                section(
                    "Starting damage",
                    [],
                    Label(
                        "Nobody starts whole. Choose what has marked you already.",
                        "muted",
                        wrap=True,
                    ),
                    row(*self.tracks.values(), gap=4),
                    row(self.damage, (self.damage_said, 1), gap=14),
                ),
                None,
            )
        )
        self.setFocusProxy(self.tracks[TRACKS[0]] if controller.choices.fate_faces else self.fate)

    def _choose(self, track: Track) -> None:
        self.controller.choose(track=track)
        self.refresh()
        self.damage.setFocus()

    def _roll(self, field: str, dice: str, title: str) -> None:
        def keep(faces: tuple[int, ...]) -> None:
            self.controller.choose_for_good(**{field: faces})
            self.tracks[self.controller.choices.track or TRACKS[0]].setFocus()

        throw(self, self.controller.workspace.roller, parse(dice), title, keep)

    def refresh(self) -> None:
        choices: Choices = self.controller.choices
        character = creation.preview(choices)
        self.fate.setEnabled(not choices.fate_faces)
        self.damage.setEnabled(bool(choices.track and not choices.damage_faces))
        for track, toggle in self.tracks.items():
            toggle.setChecked(track is choices.track)
        said = "Half of it is the points that buy rerolls."
        if choices.fate_faces:
            points = derived.pool_size(character, Pool.FATE)
            rolled = working(parse(FATE_DICE), choices.fate_faces)
            said = (
                f"You rolled {rolled}. Fate {derived.fate(character)} gives "
                f"{counted(points, 'point')} for rerolls."
            )
        self.fate_said.setText(said)
        self.damage_said.setText(
            _damage_said(choices) or (TRACK_BLURBS[choices.track] + "." if choices.track else "")
        )


def _dice_problem(choices: Choices) -> str:
    if not choices.fate_faces:
        return "Roll for Fate."
    if not choices.track:
        return "Choose a track."
    return "" if choices.damage_faces else "Roll the starting damage."


def _summary(controller: DraftController) -> QWidget:
    choices: Choices = controller.choices
    character = creation.preview(choices)
    facts = {
        each.kind.title(): " · ".join(filter(None, (each.name, features.effects(each))))
        for each in sorted(choices.features, key=lambda each: each.kind is Kind.CLASS)
    }
    facts["Affinities"] = listed(each.title() for each in derived.affinities(character)) or "None"
    facts |= {"Fate": str(derived.fate(character)), "Damage": _damage_said(choices)}
    lines = table(
        [(Label(k, tone=Tone.QUIET), Label(v, wrap=True)) for k, v in facts.items()], (0, 1), 10
    )
    name = ElidedLabel(controller.opened.value.name, "large")
    return as_widget(
        column(Panel(column(name, _Scores(controller), lines, gap=14, margin=16)), None)
    )


GAME = WizardParts(
    steps=(
        WizardStep(
            "Abilities",
            f"Spend exactly {creation.BUDGET} points. A check succeeds on a d20 at or under "
            "the ability.",
            _Abilities,
            lambda choices: buy_problem(choices.bought),
            "creation",
        ),
        WizardStep(
            "Race and class",
            "The rules list none, so ask your GM. Their bonuses come after the buy, "
            "and may pass 7.",
            _origins,
            _origins_problem,
            "creation",
        ),
        WizardStep(
            "Affinities",
            "Each adds +2 to the checks that it suits. The rules give no number to start with: "
            "ask your GM.",
            _Affinities,
            topic="affinities",
        ),
        WizardStep(
            "Fate and damage",
            "Each is rolled once. Going back does not roll again.",
            _Dice,
            _dice_problem,
            "creation",
        ),
        WizardStep(
            "Summary",
            "When you finish, the starting damage lands, and may bring an affliction.",
            _summary,
        ),
    ),
    create=creation.create,
    from_paper=from_paper,
)
