"""The forms for experience, and for all that it buys."""

from collections.abc import Collection

from mm_desktop.engine.values import with_id
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Character, Proficiency
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    ADVANCE_CAP,
    RANK_BONUS,
    TRACKS,
    Affinity,
)
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.names import ABILITY_NAMES, AFFINITY_BLURBS
from mm_desktop.games.machines.views.sheet_types import SheetForm
from mm_desktop.storage.disk import new_id
from mm_desktop.views.english import numeral, signed
from mm_desktop.views.form_builder import S, Section, T

MOST_EXPERIENCE = 999_999
PRICE = "Price in experience"


def price_field(section: Section[S, T]) -> int:
    """The field for a price in experience."""
    return section.number(PRICE, 0, 0, MOST_EXPERIENCE)


def _describe(
    form: SheetForm, character: Character, title: str, size: tuple[int, int] = (480, 0)
) -> None:
    intro = f"You have {numeral(character.experience)} experience. The GM names the price."
    form.describe(title, intro, topic="advancement", size=size)


def experience_fields(section: Section[S, T]) -> commands.GainExperience:
    amount = section.number("Experience", 10, -MOST_EXPERIENCE, MOST_EXPERIENCE)
    reason = section.text("Reason", placeholder="if you like", label="For")
    return commands.GainExperience(amount, reason)


def experience_form(form: SheetForm, character: Character) -> None:
    form.describe("Gain experience", topic="advancement")
    form.submit("Add to the ledger", experience_fields(form))


def improve_form(form: SheetForm, character: Character) -> None:
    """The form that raises an ability."""
    _describe(form, character, "Raise an ability")
    options = {
        each: f"{each.title()} {derived.current(character, each)}, "
        f"raised {character.advances[each]} of {ADVANCE_CAP} times"
        for each in ABILITIES
    }
    form.submit("Raise by 1", commands.Improve(form.choice("Ability", options), price_field(form)))
    form.focus(PRICE)


def reduce_form(form: SheetForm, character: Character) -> None:
    """The form that lowers a damage score."""
    _describe(form, character, "Lower a score", (480, 340))
    options = {track: f"{track.title()} {character.scores[track]}" for track in TRACKS}
    track = form.choice("Score", options, max(TRACKS, key=lambda each: character.scores[each]))
    form.slow("then", lambda then: then.note(prices.lowering(character, track), "small"), "Then")
    form.submit("Lower by 1", commands.Reduce(track, price_field(form)))
    form.focus(PRICE)


def rank_form(form: SheetForm, character: Character) -> None:
    _describe(form, character, "Rank")
    options = {rank: f"Rank {rank}: {signed(bonus)}" for rank, bonus in RANK_BONUS.items()}
    rank = form.choice("Rank", options, character.rank)
    form.submit("Save", commands.SetRank(rank, price_field(form)))


def affinity_fields(
    section: Section[S, T], own: Collection[Affinity], held: Collection[Affinity]
) -> tuple[Affinity, ...]:
    """Add a tick for each affinity, and return those chosen as the character's own.

    Those that a race, class or item gives stay ticked.
    """
    tiles, chosen = section.tiles(3), []
    for affinity in Affinity:
        free, blurb = affinity in own or affinity not in held, AFFINITY_BLURBS[affinity]
        tile = tiles.group("stack")
        if tile.checkbox(affinity.title(), affinity in held, help=blurb, enabled=free) and free:
            chosen.append(affinity)
        tile.note(blurb, "muted")
    return tuple(chosen)


def affinities_form(form: SheetForm, character: Character) -> None:
    _describe(form, character, "Affinities", (860, 0))
    price, own = price_field(form), form.original.affinities
    chosen = affinity_fields(form, own, derived.affinities(form.original))
    gained = tuple(each for each in chosen if each not in own)
    lost = tuple(each for each in own if each not in chosen)
    form.submit("Save", commands.ChangeAffinities(gained, lost, price))


def proficiency_form(held_id: str | None, form: SheetForm, character: Character) -> None:
    _describe(form, character, "Proficiency")
    was = Proficiency(new_id(), "", ABILITIES[0])
    if held_id:
        was = with_id(form.original.proficiencies, held_id)
        form.alternative("Remove", commands.RemoveProficiency(held_id), checked=False)
    example = "a tool, weapon, vehicle or language"
    now = was.but(
        name=form.text("Name", was.name, placeholder=example, label="With"),
        ability=form.choice("Ability", ABILITY_NAMES, was.ability),
        trained=form.checkbox("I am trained in it", was.trained, label="Training"),
        untrained_penalty=form.number("Penalty if untrained", was.untrained_penalty),
    )
    form.submit("Save", commands.SaveProficiency(now, price_field(form)))
