"""The sheet of Machines and Magic, put together."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.presentation.machines import cards
from mm_desktop.presentation.machines.labels import standing_of
from mm_desktop.presentation.machines.names import POOL_USES, SUCCUMBING
from mm_desktop.presentation.machines.rows import explain_rank
from mm_desktop.presentation.telling import Tone
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import Character
from mm_desktop.rules.machines.tables import ABILITIES, Pool
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.banners import Notice
from mm_desktop.ui.kit.layout import column, holding
from mm_desktop.ui.machines.afflictions import Afflictions
from mm_desktop.ui.machines.check_form import CheckForm
from mm_desktop.ui.machines.controls import Controls, time_acts
from mm_desktop.ui.machines.forms import opening
from mm_desktop.ui.machines.requests import BeginHit, PickAbility
from mm_desktop.ui.machines.tracks import Tracks
from mm_desktop.ui.sheet.page import SheetPage, SheetParts

_USED_IN_PLAY = (Pool.PHYSIQUE, Pool.REACTION, Pool.OBSERVATION, Pool.INFLUENCE)


def _sheet(seat: Seat) -> QWidget:
    tracks, afflictions = Tracks(seat), Afflictions(seat)
    page = holding(column((tracks, 1), afflictions, (None, 0), gap=6))
    afflictions.catch_up()  # Its cards are far quicker to make before they are in a window.
    page.setFocusProxy(tracks)
    return page


def _training(seat: Seat) -> QWidget:
    from mm_desktop.ui.machines.training import Training

    return Training(seat)


def _begin_hit(seat: Seat, amount: str = "") -> None:
    if isinstance(seat.host, SheetPage):
        seat.host.tabs.turn_to(0)
    seat.pointed.emit(BeginHit(amount))


def acts(seat: Seat) -> list[Act | None]:
    point, form = seat.pointed.emit, partial(opening, seat)
    rolls = [
        Act(ability.title(), partial(point, PickAbility(ability, True)), f"Ctrl+{at}")
        for at, ability in enumerate(ABILITIES, 1)
    ]
    uses = [Act(f"{p.title()}: {POOL_USES[p]}", seat.doing(do.UsePool(p))) for p in _USED_IN_PLAY]
    growth = [
        Act("Gain experience…", form("growth", "gain")),
        Act("Raise an ability…", form("growth", "improve")),
        Act("Lower a score…", form("growth", "reduce")),
        Act("Rank…", form("growth", "rank")),
    ]
    return [
        Act("Roll the check", partial(point, PickAbility(None, True)), "Ctrl+Return Ctrl+Enter"),
        Act("Roll an ability", None, within=rolls),
        Act("Hit or heal…", seat.when_free(_begin_hit), "Ctrl+I"),
        Act("Spend a point", None, within=uses),
        None,
        *time_acts(seat),
        Act("The encounter ends", seat.doing(do.EndEncounter())),
        Act("Refill Fate", seat.doing(do.SetPool(Pool.FATE))),
        None,
        Act("Experience", None, within=growth),
        Act("Abilities and Fate…", form("buy", "edit_buy")),
        Act("House rules…", form("house", "house_rules")),
        Act("Override any number, or set soak…", form("override", "override"), "Ctrl+Shift+O"),
    ]


def notices(seat: Seat) -> list[Notice]:
    character: Character = seat.character
    restore = Act("Restore", seat.doing(do.Restore()))
    found = [
        Notice(
            SUCCUMBING[track][0],
            f"{cards.succumbing_advice(track)} So far, {cards.low_rolls(character)}.",
            Tone.BAD,
            [Act("Roll now", seat.doing(do.SuccumbingRoll(track))), restore],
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
        back = Act("I am back", seat.doing(do.RegainControl()))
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
            [Act("Roll", seat.doing(do.RollExtended(task.id)))],
        )
        for task in character.extended[-2:]
        if not task.over
    ]


GAME = SheetParts(
    controls=Controls,
    tabs=(("Sheet", _sheet), ("Training & gear", _training)),
    check_form=CheckForm,
    begin_hit=_begin_hit,
    acts=acts,
    notices=notices,
    explain_subtitle=lambda seat: (explain_rank(seat.character), "advancement"),
    keys=(
        ("Enter", "On an ability: roll it"),
        ("Enter, or − and +", "On a pool: spend a point, or get one back"),
        ("a number, or d", "In any row: start a hit"),
        ("Esc", "Cancel the hit"),
    ),
)
