"""The sheet of Machines and Magic, put together."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.sheet.page import SheetPage, SheetParts
from mm_desktop.desktop.widgets.banners import Notice
from mm_desktop.desktop.widgets.layout import as_widget, column
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.games.machines.desktop.afflictions import AfflictionCards
from mm_desktop.games.machines.desktop.check_form import CheckForm
from mm_desktop.games.machines.desktop.controls import HeaderControls, time_acts
from mm_desktop.games.machines.desktop.forms import opening
from mm_desktop.games.machines.desktop.requests import BeginHit, PickAbility
from mm_desktop.games.machines.desktop.tracks import TracksPanel
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import ABILITIES, Pool
from mm_desktop.games.machines.views import cards
from mm_desktop.games.machines.views.labels import standing_of
from mm_desktop.games.machines.views.names import POOL_USES, SUCCUMBING
from mm_desktop.games.machines.views.rows import explain_rank
from mm_desktop.views.presenter import Tone

_USED_IN_PLAY = (Pool.PHYSIQUE, Pool.REACTION, Pool.OBSERVATION, Pool.INFLUENCE)


def _sheet(controller: CharacterController) -> QWidget:
    tracks, afflictions = TracksPanel(controller), AfflictionCards(controller)
    page = as_widget(column((tracks, 1), afflictions, (None, 0), gap=6))
    afflictions.catch_up()  # Its cards are far quicker to make before they are in a window.
    page.setFocusProxy(tracks)
    return page


def _training(controller: CharacterController) -> QWidget:
    from mm_desktop.games.machines.desktop.training import TrainingTab

    return TrainingTab(controller)


def _begin_hit(controller: CharacterController, amount: str = "") -> None:
    if isinstance(controller.host, SheetPage):
        controller.host.tabs.turn_to(0)
    controller.pointed.emit(BeginHit(amount))


def acts(controller: CharacterController) -> list[MenuItem | None]:
    point, form = controller.pointed.emit, partial(opening, controller)
    rolls = [
        MenuItem(ability.title(), partial(point, PickAbility(ability, True)), f"Ctrl+{at}")
        for at, ability in enumerate(ABILITIES, 1)
    ]
    uses = [
        MenuItem(f"{p.title()}: {POOL_USES[p]}", controller.doing(commands.UsePool(p)))
        for p in _USED_IN_PLAY
    ]
    growth = [
        MenuItem("Gain experience…", form("growth", "gain")),
        MenuItem("Raise an ability…", form("growth", "improve")),
        MenuItem("Lower a score…", form("growth", "reduce")),
        MenuItem("Rank…", form("growth", "rank")),
    ]
    return [
        MenuItem(
            "Roll the check", partial(point, PickAbility(None, True)), "Ctrl+Return Ctrl+Enter"
        ),
        MenuItem("Roll an ability", None, within=rolls),
        MenuItem("Hit or heal…", controller.when_free(_begin_hit), "Ctrl+I"),
        MenuItem("Spend a point", None, within=uses),
        None,
        *time_acts(controller),
        MenuItem("The encounter ends", controller.doing(commands.EndEncounter())),
        MenuItem("Refill Fate", controller.doing(commands.SetPool(Pool.FATE))),
        None,
        MenuItem("Experience", None, within=growth),
        MenuItem("Abilities and Fate…", form("buy", "edit_buy")),
        MenuItem("House rules…", form("house", "house_rules")),
        MenuItem("Override any number, or set soak…", form("override", "override"), "Ctrl+Shift+O"),
    ]


def notices(controller: CharacterController) -> list[Notice]:
    character: Character = controller.character
    restore = MenuItem("Restore", controller.doing(commands.Restore()))
    found = [
        Notice(
            SUCCUMBING[track][0],
            f"{cards.succumbing_advice(track)} So far, {cards.low_rolls(character)}.",
            Tone.BAD,
            [MenuItem("Roll now", controller.doing(commands.SuccumbingRoll(track))), restore],
        )
        for track in character.causes
    ]
    if character.stabilised:
        text = (
            "No more rolls, but no actions until an ally, a rest or the encounter’s end "
            "restores you."
        )
        found.append(Notice("Stabilised", text, Tone.WARNING, [restore]))
    if character.persona_in_control:
        back = MenuItem("I am back", controller.doing(commands.RegainControl()))
        text = f"{cards.persona_name(character)} is in control until the GM says."
        found.append(Notice("Not yourself", text, Tone.AFFLICTION, [back]))
    if character.out_of_body:
        text = f"{cards.out_of_body(character)}. The GM plays you; coming back costs 3d3 Stress."
        found.append(Notice("Adrift", text, Tone.AFFLICTION))
    return found + [
        Notice(
            task.name,
            standing_of(task).capitalize() + ".",
            Tone.ACCENT,
            [MenuItem("Roll", controller.doing(commands.RollExtended(task.id)))],
        )
        for task in character.extended[-2:]
        if not task.over
    ]


GAME = SheetParts(
    controls=HeaderControls,
    tabs=(("Sheet", _sheet), ("Training & gear", _training)),
    check_form=CheckForm,
    begin_hit=_begin_hit,
    acts=acts,
    notices=notices,
    explain_subtitle=lambda controller: (explain_rank(controller.character), "advancement"),
    keys=(
        ("Enter", "On an ability: roll it"),
        ("Enter, or − and +", "On a pool: spend a point, or get one back"),
        ("a number, or d", "In any row: start a hit"),
        ("Esc", "Cancel the hit"),
    ),
)
