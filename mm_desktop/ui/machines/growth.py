"""Forms for experience, and for all that it buys."""

from collections.abc import Callable, Collection

from mm_desktop.play.character import require_name
from mm_desktop.presentation.machines import prices
from mm_desktop.presentation.machines.names import AFFINITY_BLURBS
from mm_desktop.presentation.words import numeral, signed
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines import derived
from mm_desktop.rules.machines.character import Proficiency
from mm_desktop.rules.machines.tables import ABILITIES, ADVANCE_CAP, RANK_BONUS, TRACKS, Affinity
from mm_desktop.rules.values import Refused, replaced, without
from mm_desktop.storage.disk import new_id
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.buttons import Tick
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Field, Picker, Stepper
from mm_desktop.ui.kit.layout import column, tiles
from mm_desktop.ui.kit.text import Action, Label
from mm_desktop.ui.kit.theme import px

MOST = 999_999


def _form(seat: Seat, title: str, width: int = 480) -> Form:
    held = numeral(seat.character.experience)
    form = Form(seat.host, title, f"You have {held} experience. The GM names the price.", width)
    form.setProperty("topic", "advancement")
    return form


def _price(form: Form) -> Stepper:
    return form.number("Price in experience", 0, 0, MOST)


def _at_price(price: Stepper) -> None:
    """The price is the one thing that has no sensible default."""
    price.setFocus()
    price.selectAll()


def ask_experience(form: Form) -> Callable[[], do.GainExperience]:
    amount = form.number("Experience", 10, -MOST, MOST)
    reason = form.field("For", Field("Reason", hint="if you like"))
    amount.selectAll()
    return lambda: do.GainExperience(amount.value(), reason.words)


def gain(seat: Seat) -> None:
    form = Form(seat.host, "Gain experience")
    command = ask_experience(form)
    form.ask("Add to the ledger", lambda: seat.do(command()))


def improve(seat: Seat) -> None:
    form, character = _form(seat, "Raise an ability"), seat.character
    options = [
        (
            a,
            f"{a.title()} {derived.current(character, a)}, raised {character.advances[a]} of "
            f"{ADVANCE_CAP} times",
        )
        for a in ABILITIES
    ]
    ability, price = form.field("Ability", Picker("Ability", options)), _price(form)
    form.ask("Raise by 1", lambda: seat.do(do.Improve(ability.value, price.value())))
    _at_price(price)


def reduce(seat: Seat) -> None:
    form, character = _form(seat, "Lower a score"), seat.character

    def foresee() -> None:
        try:
            outcome.setText(prices.lowering(character, track.value))
        except Refused as refusal:
            outcome.setText(str(refusal))

    options = [(t, f"{t.title()} {character.scores[t]}") for t in TRACKS]
    worst = max(TRACKS, key=character.scores.__getitem__)
    track = form.field("Score", Picker("Score", options, foresee).choose(worst))
    outcome, price = form.field("Then", Label(role="small", wrap=True)), _price(form)
    foresee()
    form.ask("Lower by 1", lambda: seat.do(do.Reduce(track.value, price.value())), height=340)
    _at_price(price)


def rank(seat: Seat) -> None:
    form = _form(seat, "Rank")
    options = [(each, f"Rank {each}: {signed(bonus)}") for each, bonus in RANK_BONUS.items()]
    chosen, price = (
        form.field("Rank", Picker("Rank", options).choose(seat.character.rank)),
        _price(form),
    )
    form.ask(
        "Save", lambda: seat.do(do.Amend(f"Rank {chosen.value}", price.value(), rank=chosen.value))
    )


class AffinityTicks:
    """All seventeen, each explained. Those that a race, class or item gives cannot be unticked."""

    def __init__(self, action: Action | None = None) -> None:
        self.ticks = {each: Tick(each.title(), action=action) for each in Affinity}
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


def affinities(seat: Seat) -> None:
    form, ticks = _form(seat, "Affinities", 860), AffinityTicks()
    ticks.show(seat.character.affinities, derived.affinities(seat.character))
    price = _price(form)
    form.add(ticks.layout)
    form.ask(
        "Save",
        lambda: seat.do(do.Amend("Changed affinities", price.value(), affinities=ticks.chosen)),
    )


def proficiency(seat: Seat, held: Proficiency | None = None) -> None:
    form, was = _form(seat, "Proficiency"), held or Proficiency(new_id(), "", ABILITIES[0])
    name = form.field("With", Field("Name", was.name, "a tool, weapon, vehicle or language"))
    ability = Picker("Ability", [(a, a.title()) for a in ABILITIES]).choose(was.ability)
    form.field("Ability", ability)
    trained = form.field("Training", Tick("I am trained in it", was.trained))
    penalty, price = form.number("Penalty if untrained", was.untrained_penalty), _price(form)

    def save() -> None:
        now = Proficiency(
            was.id, require_name(name.text()), ability.value, penalty.value(), trained.isChecked()
        )
        kept = replaced(seat.character.proficiencies, now)
        seat.do(do.Amend(f"Proficiency: {now.name[:200]}", price.value(), proficiencies=kept))

    def remove() -> None:
        kept = without(seat.character.proficiencies, was)
        seat.do(do.Amend(f"Removed: {was.name[:200]}", proficiencies=kept))

    form.ask("Save", save, Act("Remove", remove if held else None))


def money(seat: Seat) -> None:
    form = Form(seat.host, "Money", f"You have {numeral(seat.character.money)}.")
    amount, reason = (
        form.number("Amount", 0, 0, 99_999_999),
        form.field("For", Field("For", hint="if you like")),
    )
    amount.selectAll()

    def change(sign: int) -> None:
        after = seat.character.money + sign * amount.value()
        if sign < 0 and after < 0:
            raise Refused(f"You have only {numeral(seat.character.money)}.")
        what = f"Money: {signed(sign * amount.value())}" + f", {reason.words}" * bool(reason.words)
        seat.do(do.Amend(what, money=after))

    form.ask("Gain", lambda: change(1), Act("Spend", lambda: change(-1)))
