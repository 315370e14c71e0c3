"""Forms for assisted, group, opposed, extended and favourite checks."""

from collections.abc import Callable
from typing import Any

from mm_desktop.play.character import require_name
from mm_desktop.presentation.machines.labels import check_name, difficulty_name, standing_of
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import Check, Extended, Favourite
from mm_desktop.rules.machines.tables import RANK_BONUS
from mm_desktop.storage.disk import new_id
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.buttons import Tick
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Field, Picker
from mm_desktop.ui.kit.text import Label


def _form(seat: Seat, title: str, intro: str) -> Form:
    form = Form(seat.host, title, intro)
    form.setProperty("topic", "contests")
    return form


def helped(seat: Seat, check: Check, then: Callable[[dict[str, Any]], object]) -> None:
    form = _form(seat, "Helpers and groups", "A helper must be trained, and shares the outcome.")
    advantage = form.field("A helper", Tick("gives me advantage", check.helper_advantage))
    bonuses = [(0, "No"), *((n, f"Yes, with +{n}") for n in range(1, max(RANK_BONUS.values()) + 1))]
    name = "A helper lends training"
    bonus = form.field(name, Picker(name, bonuses).choose(check.helper_bonus))
    form.field(
        "In a group",
        Label(
            "Each trained follower makes it a step easier; each other one, a step harder.",
            "muted",
            wrap=True,
        ),
    )
    trained = form.number("Trained followers", check.trained_followers)
    untrained = form.number("Untrained followers", check.untrained_followers)
    form.ask(
        "Use for the next roll",
        lambda: then(
            {
                "helper_advantage": advantage.isChecked(),
                "helper_bonus": bonus.value,
                "trained_followers": trained.value(),
                "untrained_followers": untrained.value(),
            }
        ),
    )


def opposed(seat: Seat, then: Callable[[do.Opponent], object]) -> None:
    form = _form(seat, "Opposed check", "The higher margin wins; on a tie, the higher score.")
    score, bonus = form.number("Their ability", 6, 0, 49), form.number("Their bonuses", 0, -49, 49)
    form.ask(
        "Use for the next roll",
        lambda: then(do.Opponent(score.value() + bonus.value(), score.value())),
    )


def _described(seat: Seat, check: Check) -> str:
    return f"{check_name(seat.character, check)}, {difficulty_name(check.difficulty)}"


def extended(seat: Seat, check: Check) -> None:
    form = _form(
        seat, "Extended check", f"Each roll is {_described(seat, check)}, as in the panel."
    )
    name = form.field("The task", Field("The task", hint="such as Pick the vault"))
    needed = form.number("Success needed", 10, 1, 999)
    allowed = form.number("Failure that ends it", 8, 1, 999)
    limit = form.number("Rolls allowed", 0, 0, 999)
    limit.setSpecialValueText("any")

    def start() -> None:
        title = require_name(name.text())
        task = Extended(new_id(), title, check, needed.value(), allowed.value(), limit.value())
        going = (each for each in seat.character.extended if not each.over)
        seat.do(do.Amend(f"Began: {title}"[:200], extended=(*going, task)))

    form.ask("Start", start)


def favourite(seat: Seat, check: Check) -> None:
    form = _form(seat, "A favourite check", f"{_described(seat, check)}. One click will roll it.")
    name = form.field("Name", Field("Name", check_name(seat.character, check)[:100]))
    name.selectAll()

    def save() -> None:
        saved = Favourite(new_id(), require_name(name.text()), check)
        seat.do(
            do.Amend(
                f"New favourite: {saved.name[:200]}", favourites=(*seat.character.favourites, saved)
            )
        )

    form.ask("Save", save)


def tidy(seat: Seat) -> None:
    character = seat.character
    form = _form(seat, "Favourites and extended checks", "Untick those that you no longer want.")
    ticks = {
        e.id: Tick(f"{e.name[:30]}: {_described(seat, e.check)}", True)
        for e in character.favourites
    }
    ticks |= {e.id: Tick(f"{e.name[:30]}: {standing_of(e)}", True) for e in character.extended}
    form.add(*ticks.values() or [Label("There are none yet.")])

    def save() -> None:
        dropped = {key for key, tick in ticks.items() if not tick.isChecked()}
        favourites = tuple(each for each in seat.character.favourites if each.id not in dropped)
        tasks = tuple(each for each in seat.character.extended if each.id not in dropped)
        seat.do(do.Amend("Tidied saved checks", favourites=favourites, extended=tasks))

    form.ask("Save", save)
