"""Gathers what the player's side of the app needs from Machines and Magic."""

from functools import partial
from typing import TYPE_CHECKING, Any

from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.features import Kind
from mm_desktop.games.machines.rules.tables import AFFLICTIONS, TRACKS, Pool
from mm_desktop.games.machines.views import (
    actions,
    cards,
    features,
    labels,
    powers,
    privacy,
    receipt,
    rolls,
)
from mm_desktop.games.machines.views.action_rows import ACTIONS
from mm_desktop.games.machines.views.check_form import check_form
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.names import LEVELS
from mm_desktop.games.machines.views.prompts import prompt, quick_prompt
from mm_desktop.games.machines.views.rejudge_form import rejudge_form
from mm_desktop.games.machines.views.requests import request_form
from mm_desktop.games.machines.views.rows import explain_rank, rows_of
from mm_desktop.games.registry import GAMES
from mm_desktop.views import effect_forms
from mm_desktop.views.english import counted, listed, numeral, signed
from mm_desktop.views.gear import gear_summary, totals
from mm_desktop.views.presenter import CHECK, HARM, MILESTONE, GamePresenter

if TYPE_CHECKING:
    from mm_desktop.views.gear_presenter import GearPresenter


def subtitle(character: Character) -> str:
    """The line under the name: race, class, rank and experience."""
    kinds = (Kind.RACE, Kind.CLASS)
    origin = " ".join(f.name for kind in kinds for f in character.features if f.kind is kind)
    rank = f"Rank {character.rank} ({signed(derived.affinity_bonus(character))})"
    return " · ".join(filter(None, (origin, rank, f"{numeral(character.experience)} experience")))


def brief(character: Character) -> str:
    """The worst score and the number of afflictions."""
    worst = max(TRACKS, key=character.scores.__getitem__)
    held = counted(len(cards.cards_of(character)), "affliction", spell=True)
    return f"{worst.title()} {character.scores[worst]}, {held}"


def _named(character: Character, kind: Kind) -> str:
    return ", ".join(each.name for each in character.features if each.kind is kind)


def summary(character: Character) -> dict[str, Any]:
    """The character as data, for `mm-sheet show --json`."""
    rows = rows_of(character)
    return {
        "condition": character.condition,
        "causes": character.causes,
        "rank": character.rank,
        "experience": character.experience,
        "fate": derived.fate(character),
        "abilities": {row.ability: row.current for row in rows},
        "pools": {pool: derived.pool_left(character, pool) for pool in Pool},
        "points": {row.track: row.points for row in rows},
        "scores": {row.track: row.score for row in rows},
        "soak": {row.track: row.soak for row in rows},
        "afflictions": {each: character.afflictions[each] for each in AFFLICTIONS},
        "affinities": derived.affinities(character),
        "low_rolls": character.low_rolls,
        "stabilised": character.stabilised,
        "race": _named(character, Kind.RACE),
        "class": _named(character, Kind.CLASS),
        "proficiencies": [{"name": p.name, "ability": p.ability} for p in character.proficiencies],
        "uses": {
            features.uses_key(each): {
                "name": each.name,
                "left": each.uses_left,
                "maximum": each.uses,
            }
            for each in character.features
            if each.uses
        },
        **gear_summary(character.gear, character.money),
        "effects": EFFECTS.summary(character),
    }


def text(character: Character) -> list[str]:
    """The character as lines of plain text, for `mm-sheet show`."""
    lines = [
        f"{'Ability':<16}{'To spend':<10}{'Track':<12}{'Damage':<10}{'Soak':<6}{'Score':<7}Next"
    ]
    lines += [
        f"{row.ability.title():<12}{row.current:>2}  {f'{row.pool_left} of {row.pool_size}':<10}"
        f"{row.track.title():<12}{f'{row.points} of {row.current}':<10}{row.soak:<6}{row.score:<7}"
        f"{row.next}"
        for row in rows_of(character)
    ]
    fate = f"{derived.pool_left(character, Pool.FATE)} of {derived.pool_size(character, Pool.FATE)}"
    lines += ["", f"Fate {derived.fate(character)}, points {fate}"]
    if affinities := derived.affinities(character):
        lines.append(f"Affinities: {listed(each.title() for each in affinities)}")
    lines += [
        f"{card.name} ({card.family}, {LEVELS[card.level]}): {' '.join(card.effects)}"
        for card in cards.cards_of(character)
    ]
    lines += EFFECTS.text(character)
    bonus = derived.proficiency_bonus(character)
    lines += [f"{p.name}: {features.training(p, bonus)}" for p in character.proficiencies]
    left = features.ammunition_left(character)
    for each in character.features:
        about = filter(
            None, (features.effects(each), *features.gear_facts(each, left.get(each.id)))
        )
        lines.append(f"{features.kind(each)}: {features.title(each)}  {' · '.join(about)}")
    lines += [f"{title}: {total}" for title, total in totals(character.gear, character.money)]
    return lines


def _gear() -> "GearPresenter[Character, commands.AnyCommand, Any]":
    from mm_desktop.games.machines.views.gear_actions import GEAR

    return GEAR


PRESENTER: GamePresenter[Character, commands.AnyCommand] = GamePresenter(
    title=GAMES["machines"],
    blurb="A game about despair. Seven kinds of damage spill into each other. Roll low.",
    subtitle=subtitle,
    explain_subtitle=lambda character: (explain_rank(character), "advancement"),
    actions=actions.character_actions,
    notices=actions.notices,
    chips=partial(effect_forms.chips, EFFECTS),
    add_effect=effect_forms.add_action(EFFECTS),
    check_form=check_form,
    action_rows=ACTIONS,
    rejudge_form=rejudge_form,
    request_form=request_form,
    hit_action=actions.hit_action,
    gear=_gear,
    status=cards.status,
    brief=brief,
    removed=lambda character: character.removed,
    summary=summary,
    text=text,
    label=labels.label,
    headline=receipt.headline,
    receipt=receipt.receipt,
    consequences=receipt.consequences,
    aftermath=receipt.aftermath,
    needs_receipt=receipt.needs_receipt,
    result=powers.result,
    prompt=prompt,
    quick_prompt=quick_prompt,
    roll_log_line=rolls.roll_log_line,
    chronicle_facts=receipt.chronicle_facts,
    filters={
        HARM: "Harm",
        MILESTONE: "Afflictions",
        CHECK: "Checks",
        "rest": "Rests",
        "growth": "Experience",
        "override": "Overrides",
    },
    tallies={
        MILESTONE: ("affliction", "afflictions"),
        HARM: ("hurt", "hurts"),
        CHECK: ("check", "checks"),
        "rest": ("rest", "rests"),
    },
    series={track: track.title() for track in TRACKS},
    levels=lambda character: {track.value: character.scores[track] for track in TRACKS},
    forgets_causes=lambda character: character.afflictions.dissociation > 0,
    for_anyone=privacy.for_anyone,
    with_secrets_of=privacy.with_secrets_of,
    own_words_of=privacy.own_words_of,
    own_words_in_receipts=privacy.own_words_in_receipts,
    starts_turn=lambda command: isinstance(command, commands.NextTurn),
    left_to_dice=frozenset({"affliction"}),
    why_owed=lambda command: (
        "Nobody starts whole, so the starting damage stays."
        if isinstance(command, commands.StartingDamage)
        else ""
    ),
)
