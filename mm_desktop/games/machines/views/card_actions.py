"""What a player may do from an affliction's card: start its effects, and write on it."""

import re
from functools import partial
from typing import NamedTuple

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, OwnWords, Symptom
from mm_desktop.games.machines.rules.tables import SEVERE, Affliction
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.cards import effects_of
from mm_desktop.games.machines.views.consequences import Consequences
from mm_desktop.games.machines.views.names import LEVELS, SYMPTOMS, affliction_name, printed_name
from mm_desktop.games.machines.views.sheet_types import SheetAction, SheetForm
from mm_desktop.views.actions import Action
from mm_desktop.views.english import percent
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import HOW_FORECASTS_WORK

_MEETING_ANYONE = commands.Meet(("anyone",))


class CardActions(NamedTuple):
    """The actions on one affliction's card."""

    check: SheetAction | None
    """The check that the player starts, if this affliction has one."""
    keepsake: SheetAction | None
    write: SheetAction


def card_actions(character: Character, affliction: Affliction) -> CardActions:
    label = _missing_words(character.words, affliction) or "Details"
    write: SheetAction = Action(label, form=partial(card_form, affliction))
    keepsake: SheetAction | None = None
    if affliction is Affliction.SAFETY:
        keepsake = Action(
            "Keepsake near",
            checked=not character.keepsake_away,
            command=commands.MoveKeepsake(not character.keepsake_away),
        )
    return CardActions(_check_action(character, affliction), keepsake, write)


def affliction_actions(character: Character) -> list[SheetAction]:
    """The checks that the cards offer, for the menu and so for Ctrl+K."""
    held = (each for each in Affliction if character.afflictions[each])
    return [action for each in held if (action := _check_action(character, each))]


def _missing_words(words: OwnWords, affliction: Affliction) -> str:
    """A button's label that asks for what the player has yet to write on a card, if anything."""
    if affliction is Affliction.SAFETY and not words.keepsake:
        return "Name the keepsake"
    if affliction is Affliction.DEPERSONALISATION and not words.symptom:
        return "Choose a symptom"
    if affliction is Affliction.FLASHBACK and not words.triggers:
        return "Name the triggers"
    return ""


def _check_action(character: Character, affliction: Affliction) -> SheetAction | None:
    if character.removed:
        return None
    if affliction is Affliction.DISSOCIATION:
        return Action("Try to recall", command=commands.Recall())
    if affliction is Affliction.AVOIDANT:
        return Action("Meet people", form=meeting_form)
    if affliction is Affliction.DEPERSONALISATION and character.afflictions[affliction] == SEVERE:
        return Action("Resist risk", command=commands.ResistRisk())
    return None


def with_odds(character: Character, action: SheetAction) -> SheetAction:
    """A card's check, with its chance in its label and its price as its help."""
    command = action.command or _MEETING_ANYONE
    return action.but(
        label=f"{action.label} · {percent(prices.pass_chance(character, command))}",
        help=prices.odds_and_price(character, command),
    )


def _names_in(typed: str, separators: str) -> tuple[str, ...]:
    """The different names in some typed text. `separators` is a regular expression."""
    names = (" ".join(name.split()) for name in re.split(separators, typed))
    return tuple(dict.fromkeys(filter(None, names)))


def meeting_form(form: SheetForm, character: Character) -> None:
    intro = "One Focus check covers everyone at this meeting."
    form.describe("Meet new people", intro, topic="afflictions")
    names = _names_in(form.text("Who", placeholder="names, with commas between"), r"[,;]")
    form.odds(prices.shares(character, _MEETING_ANYONE), label="Odds")
    follows = Consequences(character, prices.endings_of(character, _MEETING_ANYONE)).price()
    form.note(follows, "small", help=HOW_FORECASTS_WORK)
    ask = form.checkbox("Choose how to roll: with help, by the score or by luck")
    form.submit("Roll", commands.Meet(names, ask))


def card_form(affliction: Affliction, form: SheetForm, character: Character) -> None:
    """The form that shows all of an affliction's levels, and takes the player's own words."""
    words, held = form.original.words, character.afflictions[affliction]
    form.describe(affliction_name(character, affliction), topic="afflictions", size=(620, 0))
    for level, effect in enumerate(effects_of(affliction, held, words), 1):
        text = f"{affliction_name(character, affliction, level)}. {effect}"[:1_000]
        if level <= held:
            form.note(text, "small", label=LEVELS[level])
        else:
            form.note(text, "small", Tone.QUIET, label=f"{LEVELS[level]} (not yet)")
    card = _own_words(form, commands.WriteOnCard(affliction), words)
    given = {each.level: each.name for each in words.renamings if each.affliction is affliction}
    fields, names = form.tiles(2, "Rename"), []
    for level in range(SEVERE + 1):
        printed = printed_name(affliction, level)
        names.append(
            fields.text(f"Your name for {printed}", given.get(level, ""), placeholder=printed)
        )
    form.note("These are real conditions. Call them whatever your table likes.", "muted")
    form.submit("Save", card.but(names=tuple(names)))


def _own_words(
    form: SheetForm, card: commands.WriteOnCard, words: OwnWords
) -> commands.WriteOnCard:
    """Add the fields that only this affliction has, and return the command with their values."""
    match card.affliction:
        case Affliction.DISSOCIATION:
            return card.but(
                persona=form.text("Your other self", words.persona, placeholder="a name")
            )
        case Affliction.SAFETY:
            keepsake, ritual = "a thing or a person", "what you do to keep harm away"
            return card.but(
                keepsake=form.text("Keepsake", words.keepsake, placeholder=keepsake),
                ritual=form.text("Ritual", words.ritual, placeholder=ritual),
            )
        case Affliction.FLASHBACK:
            example = "the things that bring it back"
            return card.but(triggers=form.text("Triggers", words.triggers, placeholder=example))
        case Affliction.AVOIDANT:
            listed = "\n".join(words.strangers)
            typed = form.text("Shy of", listed, placeholder="one name a line", lines=3)
            names = _names_in(typed, r"\n")
            return card.but(
                shy_of=tuple(name for name in names if name not in words.strangers),
                at_ease_with=tuple(name for name in words.strangers if name not in names),
            )
        case Affliction.DEPERSONALISATION:
            symptoms: dict[Symptom | None, str] = {None: "Not chosen"}
            symptoms |= SYMPTOMS.items()
            return card.but(symptom=form.choice("Symptom", symptoms, words.symptom))
    return card
