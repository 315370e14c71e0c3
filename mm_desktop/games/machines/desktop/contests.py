"""Forms for assisted, group, opposed, extended and favourite checks."""

from collections.abc import Callable
from typing import Any

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import CheckBox
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check, Extended, Favourite
from mm_desktop.games.machines.rules.tables import RANK_BONUS
from mm_desktop.games.machines.views.labels import check_name, difficulty_name, standing_of
from mm_desktop.play.open_character import require_name
from mm_desktop.storage.disk import new_id


def _form(controller: CharacterController, title: str, intro: str) -> FormDialog:
    form = FormDialog(controller.host, title, intro)
    form.setProperty("topic", "contests")
    return form


def helped(
    controller: CharacterController, check: Check, then: Callable[[dict[str, Any]], object]
) -> None:
    form = _form(
        controller, "Helpers and groups", "A helper must be trained, and shares the outcome."
    )
    advantage = form.field("A helper", CheckBox("gives me advantage", check.helper_advantage))
    bonuses = [(0, "No"), *((n, f"Yes, with +{n}") for n in range(1, max(RANK_BONUS.values()) + 1))]
    name = "A helper lends training"
    bonus = form.field(name, ComboBox(name, bonuses).choose(check.helper_bonus))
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


def opposed(controller: CharacterController, then: Callable[[commands.Opponent], object]) -> None:
    form = _form(controller, "Opposed check", "The higher margin wins; on a tie, the higher score.")
    score, bonus = form.number("Their ability", 6, 0, 49), form.number("Their bonuses", 0, -49, 49)
    form.ask(
        "Use for the next roll",
        lambda: then(commands.Opponent(score.value() + bonus.value(), score.value())),
    )


def _described(controller: CharacterController, check: Check) -> str:
    return f"{check_name(controller.character, check)}, {difficulty_name(check.difficulty)}"


def extended(controller: CharacterController, check: Check) -> None:
    form = _form(
        controller,
        "Extended check",
        f"Each roll is {_described(controller, check)}, as in the panel.",
    )
    name = form.field("The task", LineEdit("The task", hint="such as Pick the vault"))
    needed = form.number("Success needed", 10, 1, 999)
    allowed = form.number("Failure that ends it", 8, 1, 999)
    limit = form.number("Rolls allowed", 0, 0, 999)
    limit.setSpecialValueText("any")

    def start() -> None:
        title = require_name(name.text())
        task = Extended(new_id(), title, check, needed.value(), allowed.value(), limit.value())
        going = (each for each in controller.character.extended if not each.over)
        controller.run(commands.Amend(f"Began: {title}"[:200], extended=(*going, task)))

    form.ask("Start", start)


def favourite(controller: CharacterController, check: Check) -> None:
    form = _form(
        controller, "A favourite check", f"{_described(controller, check)}. One click will roll it."
    )
    name = form.field("Name", LineEdit("Name", check_name(controller.character, check)[:100]))
    name.selectAll()

    def save() -> None:
        saved = Favourite(new_id(), require_name(name.text()), check)
        controller.run(
            commands.Amend(
                f"New favourite: {saved.name[:200]}",
                favourites=(*controller.character.favourites, saved),
            )
        )

    form.ask("Save", save)


def tidy(controller: CharacterController) -> None:
    character = controller.character
    form = _form(
        controller, "Favourites and extended checks", "Untick those that you no longer want."
    )
    ticks = {
        e.id: CheckBox(f"{e.name[:30]}: {_described(controller, e.check)}", True)
        for e in character.favourites
    }
    ticks |= {e.id: CheckBox(f"{e.name[:30]}: {standing_of(e)}", True) for e in character.extended}
    form.add(*ticks.values() or [Label("There are none yet.")])

    def save() -> None:
        dropped = {key for key, tick in ticks.items() if not tick.isChecked()}
        favourites = tuple(
            each for each in controller.character.favourites if each.id not in dropped
        )
        tasks = tuple(each for each in controller.character.extended if each.id not in dropped)
        controller.run(commands.Amend("Tidied saved checks", favourites=favourites, extended=tasks))

    form.ask("Save", save)
