"""Forms for experience, and for all that it buys."""

from collections.abc import Callable, Collection

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import CheckBox
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit, NumberBox
from mm_desktop.desktop.widgets.layout import column, tiles
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback, Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.engine.values import Refused, replaced, without
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Proficiency
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    ADVANCE_CAP,
    RANK_BONUS,
    TRACKS,
    Affinity,
)
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.names import AFFINITY_BLURBS
from mm_desktop.play.open_character import require_name
from mm_desktop.storage.disk import new_id
from mm_desktop.views.english import numeral, signed

MOST = 999_999


def _form(controller: CharacterController, title: str, width: int = 480) -> FormDialog:
    held = numeral(controller.character.experience)
    form = FormDialog(
        controller.host, title, f"You have {held} experience. The GM names the price.", width
    )
    form.setProperty("topic", "advancement")
    return form


def _price(form: FormDialog) -> NumberBox:
    return form.number("Price in experience", 0, 0, MOST)


def _at_price(price: NumberBox) -> None:
    """The price is the one thing that has no sensible default."""
    price.setFocus()
    price.selectAll()


def ask_experience(form: FormDialog) -> Callable[[], commands.GainExperience]:
    amount = form.number("Experience", 10, -MOST, MOST)
    reason = form.field("For", LineEdit("Reason", hint="if you like"))
    amount.selectAll()
    return lambda: commands.GainExperience(amount.value(), reason.clean_text)


def gain(controller: CharacterController) -> None:
    form = FormDialog(controller.host, "Gain experience")
    command = ask_experience(form)
    form.ask("Add to the ledger", lambda: controller.run(command()))


def improve(controller: CharacterController) -> None:
    form, character = _form(controller, "Raise an ability"), controller.character
    options = [
        (
            a,
            f"{a.title()} {derived.current(character, a)}, raised {character.advances[a]} of "
            f"{ADVANCE_CAP} times",
        )
        for a in ABILITIES
    ]
    ability, price = form.field("Ability", ComboBox("Ability", options)), _price(form)
    form.ask("Raise by 1", lambda: controller.run(commands.Improve(ability.value, price.value())))
    _at_price(price)


def reduce(controller: CharacterController) -> None:
    form, character = _form(controller, "Lower a score"), controller.character

    def foresee() -> None:
        try:
            outcome.setText(prices.lowering(character, track.value))
        except Refused as refusal:
            outcome.setText(str(refusal))

    options = [(t, f"{t.title()} {character.scores[t]}") for t in TRACKS]
    worst = max(TRACKS, key=character.scores.__getitem__)
    track = form.field("Score", ComboBox("Score", options, foresee).choose(worst))
    outcome, price = form.field("Then", Label(role="small", wrap=True)), _price(form)
    foresee()
    form.ask(
        "Lower by 1",
        lambda: controller.run(commands.Reduce(track.value, price.value())),
        height=340,
    )
    _at_price(price)


def rank(controller: CharacterController) -> None:
    form = _form(controller, "Rank")
    options = [(each, f"Rank {each}: {signed(bonus)}") for each, bonus in RANK_BONUS.items()]
    chosen, price = (
        form.field("Rank", ComboBox("Rank", options).choose(controller.character.rank)),
        _price(form),
    )
    form.ask(
        "Save",
        lambda: controller.run(
            commands.Amend(f"Rank {chosen.value}", price.value(), rank=chosen.value)
        ),
    )


class AffinityTicks:
    """All seventeen, each explained. Those that a race, class or item gives cannot be unticked."""

    def __init__(self, action: Callback | None = None) -> None:
        self.ticks = {each: CheckBox(each.title(), action=action) for each in Affinity}
        cells = []
        for affinity, tick in self.ticks.items():
            blurb = Label(AFFINITY_BLURBS[affinity], "muted", wrap=True)
            blurb.setContentsMargins(px(25), 0, 0, px(8))
            tick.setAccessibleDescription(blurb.text())
            cells.append(column(tick, blurb, None, gap=0))
        self.layout = tiles(cells, 3)

    def show(self, own: Collection[Affinity], all_held: Collection[Affinity]) -> None:
        for affinity, tick in self.ticks.items():
            tick.setChecked(affinity in all_held)
            tick.setEnabled(affinity in own or affinity not in all_held)

    @property
    def chosen(self) -> tuple[Affinity, ...]:
        return tuple(
            each for each, tick in self.ticks.items() if tick.isChecked() and tick.isEnabled()
        )


def affinities(controller: CharacterController) -> None:
    form, ticks = _form(controller, "Affinities", 860), AffinityTicks()
    ticks.show(controller.character.affinities, derived.affinities(controller.character))
    price = _price(form)
    form.add(ticks.layout)
    form.ask(
        "Save",
        lambda: controller.run(
            commands.Amend("Changed affinities", price.value(), affinities=ticks.chosen)
        ),
    )


def proficiency(controller: CharacterController, held: Proficiency | None = None) -> None:
    form, was = _form(controller, "Proficiency"), held or Proficiency(new_id(), "", ABILITIES[0])
    name = form.field("With", LineEdit("Name", was.name, "a tool, weapon, vehicle or language"))
    ability = ComboBox("Ability", [(a, a.title()) for a in ABILITIES]).choose(was.ability)
    form.field("Ability", ability)
    trained = form.field("Training", CheckBox("I am trained in it", was.trained))
    penalty, price = form.number("Penalty if untrained", was.untrained_penalty), _price(form)

    def save() -> None:
        now = Proficiency(
            was.id, require_name(name.text()), ability.value, penalty.value(), trained.isChecked()
        )
        kept = replaced(controller.character.proficiencies, now)
        controller.run(
            commands.Amend(f"Proficiency: {now.name[:200]}", price.value(), proficiencies=kept)
        )

    def remove() -> None:
        kept = without(controller.character.proficiencies, was)
        controller.run(commands.Amend(f"Removed: {was.name[:200]}", proficiencies=kept))

    form.ask("Save", save, MenuItem("Remove", remove if held else None))


def money(controller: CharacterController) -> None:
    form = FormDialog(controller.host, "Money", f"You have {numeral(controller.character.money)}.")
    amount, reason = (
        form.number("Amount", 0, 0, 99_999_999),
        form.field("For", LineEdit("For", hint="if you like")),
    )
    amount.selectAll()

    def change(sign: int) -> None:
        after = controller.character.money + sign * amount.value()
        if sign < 0 and after < 0:
            raise Refused(f"You have only {numeral(controller.character.money)}.")
        what = f"Money: {signed(sign * amount.value())}" + f", {reason.clean_text}" * bool(
            reason.clean_text
        )
        controller.run(commands.Amend(what, money=after))

    form.ask("Gain", lambda: change(1), MenuItem("Spend", lambda: change(-1)))
