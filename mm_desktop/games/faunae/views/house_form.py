"""The house rule in words, and its form."""

from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, HouseRules, Naturals
from mm_desktop.games.faunae.views.sheet_types import SheetForm
from mm_desktop.views.form_builder import S, Section, T

INTRO = "An opponent’s die counts the other way. A change never rewrites the past."
NATURALS: dict[Naturals, str] = {
    "total": "The total decides, even after a natural 20 or 1",
    "decide": "A natural 20 always succeeds, and a natural 1 always fails",
}


def house_rule_fields(section: Section[S, T], house: HouseRules) -> HouseRules:
    return HouseRules(section.choice("Criticals", NATURALS, house.naturals))


def house_rule_form(form: SheetForm, character: Character) -> None:
    form.describe("House rule", INTRO, topic="house", size=(600, 0))
    form.submit("Save", commands.SetHouseRules(house_rule_fields(form, character.house)))
