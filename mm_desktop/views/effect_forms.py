"""The forms that start, edit and end an effect, and the chips that open them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from mm_desktop.engine.effects import E, Lasts
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import LIST_LENGTH, MAX_MODIFIER, Key, with_id
from mm_desktop.storage.disk import new_id
from mm_desktop.views.actions import Action, Chip
from mm_desktop.views.effects import EffectPresenter, time_left
from mm_desktop.views.english import YOU, one_line
from mm_desktop.views.form_builder import FormBuilder, S, Section, T
from mm_desktop.views.marks import Mark, Tone

M = TypeVar("M")

WIDTH = 780
MOST = MAX_MODIFIER
"""The largest modifier, up or down."""
NAME, KIND = "Name", "Changes"
_AGAIN = "Used lately"
_USUAL_TURNS = 3
_ENDS = {
    Lasts.TURNS: "Some turns",
    Lasts.ENCOUNTER: "The encounter",
    Lasts.REST: "Until a rest",
    Lasts.CLEARED: "Until cleared",
}
_TONES = {Mark.GOOD: Tone.GOOD, Mark.FALL: Tone.WARNING, Mark.NONE: Tone.PLAIN}


def modifier_rows(
    section: Section[S, T], held: Sequence[M], fields: Callable[[Section[S, T], M | None], M | None]
) -> list[M]:
    """A row for each modifier, and always an empty one for the next. Returns those filled in.

    `fields` declares one row, of which the field `KIND` is one, and returns None if it is empty.
    """
    entered: list[M | None] = []
    for at in range(LIST_LENGTH):
        scope = f"Modifier {at + 1}"
        # Emptying a row must not take away those below it.
        if at > len(held) and entered[-1] is None and not section.has_shown(f"{scope}: {KIND}"):
            break
        row = section.group("row", key=scope, scope=scope)
        entered.append(fields(row, held[at] if at < len(held) else None))
    return [each for each in entered if each is not None]


def summed(section: Section[S, T], amounts: Iterable[tuple[Key, int]]) -> dict[Key, int]:
    """The total of the rows that change the same number. One that is too large is refused."""
    totals: dict[Key, int] = {}
    for key, amount in amounts:
        totals[key] = totals.get(key, 0) + amount
    for key, total in totals.items():
        if abs(total) > MOST:
            section.refuse(f"The modifiers to {key.title()} come to more than {MOST}.")
    return {key: max(-MOST, min(MOST, total)) for key, total in totals.items()}


def effect_fields(
    effects: EffectPresenter[C, K, E], section: Section[S, T], was: E, reset: bool = False
) -> E:
    """All of an effect but its name: its modifiers, its end and a note."""
    effect = effects.modifier_fields(section.group("stack", "Modifiers"), was, reset)
    end = section.group("stack", "Lasts")
    ends = {each: _ENDS[each] for each in effects.ends}
    lasts = end.choice("Lasts", ends, was.lasts, style="toggles", reset=reset)
    turns, counting = 0, False
    if lasts is Lasts.TURNS:
        count = end.row(key="turns")
        turns = count.number("Turns", was.turns or _USUAL_TURNS, 1, 999, reset=reset)
        counting = count.checkbox("Counting this turn", was.counting, reset=reset)
        first = "last started" if counting else "starts next"
        count.note(f"The first is the {effects.bearer}’s turn that {first}.", "muted")
    prompt = "if you like: what the numbers do not say"
    text = section.text("Note", was.text, placeholder=prompt, lines=2, reset=reset)
    return effect.but(lasts=lasts, turns=turns, counting=counting, text=text)


def new_effect_fields(
    effects: EffectPresenter[C, K, E], form: FormBuilder[S, T], recent: Sequence[E]
) -> E:
    """The fields of a new effect, which may start from one that was used lately."""
    was = effects.new(new_id(), "").but(lasts=Lasts.ENCOUNTER)
    if recent:
        options = {"": "None: a new effect"}
        options |= {each.id: one_line(effects.line(each, 30), 80) for each in recent}
        if chosen := form.choice(_AGAIN, options):
            was = with_id(recent, chosen).but(id=was.id)
    reset = form.touched(_AGAIN)
    form.focus(NAME)
    name = form.text(NAME, was.name, placeholder="such as Smoke in the eyes", reset=reset)
    return effect_fields(effects, form, was.but(name=name), reset)


def _outlook(
    effects: EffectPresenter[C, K, E], character: C, effect: E, section: Section[C, K]
) -> None:
    """What saving the effect would replace, and any harm that it would do."""
    for other in effects.held(character):
        if other.id != effect.id and effect.replaces(other):
            section.note(f"It takes the place of {effects.line(other, 60)}.", "small")
    start = effects.start(effect.but(name=effect.name or "An effect"))
    section.note(effects.price(character, start, YOU), "small", Tone.WARNING)


def add_form(effects: EffectPresenter[C, K, E], form: FormBuilder[C, K], character: C) -> None:
    form.describe("Add an effect", size=(WIDTH, 480))
    effect = new_effect_fields(effects, form, effects.recent(character))
    form.slow("outlook", partial(_outlook, effects, character, effect))
    form.submit("Add", effects.start(effect))


def edit_form(
    effects: EffectPresenter[C, K, E], effect_id: str, form: FormBuilder[C, K], character: C
) -> None:
    was = with_id(effects.held(form.original), effect_id)
    form.describe(one_line(was.name, 60), size=(WIDTH, 480))
    effect = effect_fields(effects, form, was.but(name=form.text(NAME, was.name)))

    def outlook(section: Section[C, K]) -> None:
        _outlook(effects, character, effect, section)
        if price := effects.price(character, effects.end(effect_id), YOU):
            section.note(f"If it ends now: {price}", "small", Tone.WARNING)

    form.slow("outlook", outlook)
    form.submit("Save", effects.start(effect))
    form.alternative("End it", effects.end(effect_id), checked=False)


def add_action(effects: EffectPresenter[C, K, E]) -> Action[C, K]:
    return Action("Add an effect…", form=partial(add_form, effects))


def chips(effects: EffectPresenter[C, K, E], character: C) -> list[Chip[Action[C, K]]]:
    """A chip for each effect that a character is under."""
    return [
        Chip(
            key=each.id,
            text=effects.line(each, 30),
            short=f"{one_line(each.name, 18)} · {time_left(each)}",
            help=f"{effects.line(each)}. {each.text}".strip(),
            tone=_TONES[effects.mark(each)],
            mark=effects.mark(each),
            edit=Action("Edit or end…", form=partial(edit_form, effects, each.id)),
            end=Action(
                "End it", help=f"End {one_line(each.name, 60)}", command=effects.end(each.id)
            ),
        )
        for each in effects.held(character)
    ]
