"""The forms that make, edit and show a foe, and foes as pieces of an adventure."""

from functools import partial
from typing import Any

from mm_desktop.campaign import attacks, commands, foes
from mm_desktop.campaign.attack_form import attack_text, damage_text
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.campaign.handout_commands import ShowHandout
from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmForm, AnyGmPresenter
from mm_desktop.campaign.state import AnyState
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.foes import MOST_ATTACKS, Attack, Foe
from mm_desktop.views.actions import Action
from mm_desktop.views.dice import refuse_other_kind, split_amount
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import Section
from mm_desktop.views.search import fold

_INTRO = "The rules have no foes, so these numbers are your own."
_SIZE = (720, 0)


def _attack_fields(presenter: AnyGmPresenter, section: Section[Any, Any], was: Attack) -> Attack:
    rules = presenter.attacks
    row = section.row(shares=(3, 2, 2), key="damage")
    name = row.text("name", was.name, placeholder="such as Bite", label="")
    damage = row.text("damage", was.damage, placeholder="such as 1d6", label="")
    track = row.choice("track", rules.tracks, rules.track_of(was), label="")
    attack = was.but(name=name, damage=damage, track=track)
    if not (name or damage):
        return attack
    refuse_other_kind(section, split_amount(damage)[1], rules.tracks[track], rules.tracks.values())
    row = section.row(key="check")
    row.note("Its own score to hit, if any", "small", wrap=False)
    rating = row.optional_number("score to hit", was.rating, 0, 99, label="", key="score")
    attack = attack.but(rating=rating)
    if not rules.has_parry_and_soak:
        return attack
    # A weapon turns a blow aside, but not a fright.
    is_a_blow = track == next(iter(rules.tracks))
    usual = was.can_be_parried if track == was.track else is_a_blow
    parried = row.checkbox("parry", usual, text="Can be parried", reset=section.touched("track"))
    no_soak = row.checkbox("no soak", was.ignore_soak, text="No soak")
    return attack.but(can_be_parried=parried, ignore_soak=no_soak)


def _attacks_fields(presenter: AnyGmPresenter, form: AnyGmForm, foe: Foe) -> tuple[Attack, ...]:
    """A row for each attack, and an empty one for the next. One that is emptied is dropped."""
    found = []
    for at in range(MOST_ATTACKS):
        title, is_known = f"Attack {at + 1}", at < len(foe.attacks)
        section = form.group("stack", title, scope=title)
        attack = _attack_fields(presenter, section, foe.attacks[at] if is_known else Attack(""))
        if attack.name or attack.damage:
            found.append(attack)
        elif not (is_known or form.has_shown(f"Attack {at + 2}: name")):
            break
    return tuple(found)


def _fields(presenter: AnyGmPresenter, was: Foe | None, form: AnyGmForm, state: AnyState) -> Foe:
    foe = was or Foe(new_id(), "")
    name = form.text("Name", foe.name, placeholder="such as Ghoul")
    numbers = form.row("Ability score", key="numbers")
    rating = numbers.number("Ability score", foe.rating)
    numbers.note("Damage to defeat it", wrap=False)
    toughness = numbers.number("Damage to defeat it", foe.toughness, 1, 999)
    numbers.note("Soak", wrap=False)
    return foe.but(
        name=name,
        rating=rating,
        toughness=toughness,
        soak=numbers.number("Soak", foe.soak),
        attacks=_attacks_fields(presenter, form, foe),
        traits=form.text("Traits", foe.traits, placeholder="such as blind, swims, fears fire"),
        notes=form.text("Notes", foe.notes, placeholder="only you read them", lines=2),
        picture=form.picture(default=foe.picture),
        hidden=form.checkbox("The players do not know of it", foe.hidden, label="Hidden"),
    )


def add_form(presenter: AnyGmPresenter, form: AnyGmForm, state: AnyState) -> None:
    """Adds foes of a new kind, or of one from the library."""
    form.describe("Add foes", _INTRO, size=_SIZE)
    kinds = {each.id: each for each in state.campaign.adventure.foes}
    names = {key: one_line(kinds[key].name, 60) for key in kinds}
    options = {"": "A new kind"} | dict(sorted(names.items(), key=lambda each: fold(each[1])))
    chosen = form.choice("From the library", options) if kinds else ""
    count = form.number("How many", 1, 1, foes.MOST_AT_ONCE)
    if chosen:
        form.note(summary(presenter, kinds[chosen]), "muted")
        form.submit("Add", commands.PutFoesInPlay(chosen, count, more=True))
        return
    form.focus("Name")
    foe = _fields(presenter, None, form, state)
    is_new = foes.in_library(state.campaign, foe) is None
    text = "Keep it in the library" if is_new else "The library has one of this name already"
    keep = form.checkbox("Keep it", is_new, text=text, label="Reuse", enabled=is_new)
    form.submit("Add", commands.AddFoes(foe, count, keep))


def edit_form(presenter: AnyGmPresenter, foe_id: str, form: AnyGmForm, state: AnyState) -> None:
    was = form.original.foe(foe_id)
    form.describe(one_line(was.name, 60), _INTRO, size=_SIZE)
    damage = form.number("Damage taken", was.damage, 0, 999)
    foe = _fields(presenter, was, form, state)
    keep = form.checkbox("Save it to the library too", label="Reuse")
    form.submit("Save", commands.EditFoe(foe, None if damage == was.damage else damage, keep))


def card(presenter: AnyGmPresenter, foe: Foe, form: AnyGmForm, state: AnyState) -> None:
    """All that the GM needs to play a foe, to read."""
    form.describe(one_line(foe.name, 60), size=(560, 0))
    if foe.picture:
        form.show_picture(foe.picture)
    rating, soak = effective(foe)
    numbers = f"Score {rating} · soak {soak} · {foe.damage} of {foe.toughness} damage"
    form.note(numbers, "strong", label="Numbers")
    if foe.traits:
        form.note(foe.traits, label="Traits")
    for attack in foe.attacks:
        form.note(attack_text(presenter, foe, attack), label=one_line(attack.name, 24))
    if foe.notes:
        form.note(foe.notes, "formatted", label="Notes")
    if foe.picture and foe.hidden:
        form.note("Once it is revealed, its picture can go to the players’ display.", "muted")
    elif state.campaign.on_display == foe.id:
        form.submit("Take it off the display", ShowHandout(None))
    elif foe.picture:
        form.submit("Show the players its picture", commands.ShowFoe(foe.id))


def card_action(presenter: AnyGmPresenter, foe: Foe) -> AnyGmAction:
    return Action("Open its card", form=partial(card, presenter, foe))


def summary(presenter: AnyGmPresenter, foe: Foe) -> str:
    parts = ["hidden"] if foe.hidden else []
    parts += [f"{each.name} {damage_text(presenter, each)}" for each in foe.attacks]
    return " · ".join(filter(None, (*parts, foe.traits)))


def _play(presenter: AnyGmPresenter, foe: Foe, count: int, state: AnyState) -> list[AnyGmAction]:
    put = commands.PutFoesInPlay(foe.id, count)
    if not foes.in_play(state.campaign, foe.id):
        return [Action("Put in play", command=put), card_action(presenter, foe)]
    return [
        Action("In play", command=put, enabled=False),
        Action(f"Add {count} more", command=put.but(more=True)),
        card_action(presenter, foe),
    ]


FOE: PieceKind[Foe] = PieceKind(
    one="Foe",
    many="Foes",
    fields=_fields,
    checked=foes.checked,
    summary=summary,
    play=_play,
    threats=lambda presenter, foe: [attacks.threat(presenter, foe, each) for each in foe.attacks],
)
