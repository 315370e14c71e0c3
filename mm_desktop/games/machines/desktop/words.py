"""The forms behind an affliction card: the player's own words, and meeting people."""

import re
from collections.abc import Callable
from typing import Any

from mm_desktop.desktop.dice.odds import OddsBar
from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.layout import tiles
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.text_box import TextBox
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Renaming, Symptom
from mm_desktop.games.machines.rules.tables import SEVERE, Affliction
from mm_desktop.games.machines.views.cards import effects_of
from mm_desktop.games.machines.views.names import LEVELS, SYMPTOMS, affliction_name, printed_name
from mm_desktop.games.machines.views.prices import endings_of, shares
from mm_desktop.views.presenter import Tone


def names_in(typed: str, separators: str = r"[\n,;]") -> tuple[str, ...]:
    names = (" ".join(name.split()) for name in re.split(separators, typed))
    return tuple(dict.fromkeys(filter(None, names)))


def edit_words(controller: CharacterController, affliction: Affliction) -> None:
    character = controller.character
    words, level = character.words, character.afflictions[affliction]
    form = FormDialog(controller.host, affliction_name(character, affliction), width=620)
    form.setProperty("topic", "afflictions")
    for at, effect in enumerate(effects_of(affliction, level, words), 1):
        text = f"{affliction_name(character, affliction, at)}. {effect}"[:1_000]
        tone = Tone.PLAIN if at <= level else Tone.QUIET
        form.field(LEVELS[at] + " (not yet)" * (at > level), Label(text, "small", tone, wrap=True))
    own: dict[str, Callable[[], Any]] = {}

    def line(name: str, label: str, hint: str) -> None:
        field = form.field(label, LineEdit(label, getattr(words, name), hint))
        own[name] = lambda: field.clean_text

    if affliction is Affliction.DISSOCIATION:
        line("persona", "Your other self", "a name")
    elif affliction is Affliction.SAFETY:
        line("keepsake", "Keepsake", "a thing or a person")
        line("ritual", "Ritual", "what you do to keep harm away")
    elif affliction is Affliction.FLASHBACK:
        line("triggers", "Triggers", "the things that bring it back")
    elif affliction is Affliction.AVOIDANT:
        shy = form.field(
            "Shy of", TextBox("Shy of", "\n".join(words.strangers), "one name a line", 3)
        )
        own["strangers"] = lambda: names_in(shy.clean_text, r"\n")
    elif affliction is Affliction.DEPERSONALISATION:
        symptoms: list[tuple[Symptom | None, str]] = [(None, "Not chosen"), *SYMPTOMS.items()]
        symptom = form.field("Symptom", ComboBox("Symptom", symptoms).choose(words.symptom))
        own["symptom"] = lambda: symptom.value
    given = {each.level: each.name for each in words.renamings if each.affliction is affliction}
    names = [
        LineEdit(f"Your name for {printed}", given.get(at, ""), printed)
        for at in range(SEVERE + 1)
        for printed in [printed_name(affliction, at)]
    ]
    form.field("Rename", tiles(names, 2))
    form.add(
        Label("These are real conditions. Call them whatever your table likes.", "muted", wrap=True)
    )

    def save() -> None:
        now = controller.character.words
        others = [each for each in now.renamings if each.affliction is not affliction]
        renamed = [
            Renaming(affliction, at, f.clean_text) for at, f in enumerate(names) if f.clean_text
        ]
        now = now.but(renamings=(*others, *renamed), **{name: get() for name, get in own.items()})
        controller.run(commands.Amend("Wrote on an affliction card", words=now))

    form.ask("Save", save)


def meet(controller: CharacterController) -> None:
    form = FormDialog(
        controller.host, "Meet new people", "One Focus check covers everyone at this meeting."
    )
    who = form.field("Who", LineEdit("Who", hint="names, with commas between"))
    form.field("Odds", OddsBar()).display(
        shares(endings_of(controller.character, commands.Meet(("",))))
    )

    def roll() -> None:
        if not (names := names_in(who.text())):
            raise Refused("Type at least one name.")
        controller.run(commands.Meet(names))

    form.ask("Roll", roll)
