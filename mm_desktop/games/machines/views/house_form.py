"""The form for the four house rules."""

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, HouseRules
from mm_desktop.games.machines.views import names
from mm_desktop.games.machines.views.sheet_types import SheetForm
from mm_desktop.views.form_builder import S, Section, T

INTRO = "The rules can be read two ways in four places. A change never rewrites the past."


def house_rule_fields(section: Section[S, T], house: HouseRules) -> HouseRules:
    return HouseRules(
        halves=section.choice(*names.HALVES, house.halves),
        affinity=section.choice(*names.AFFINITY_BONUS, house.affinity),
        succumb=section.choice(*names.SUCCUMBING_REFRESHES, house.succumb),
        recross=section.choice(*names.RECROSSING, house.recross),
    )


def house_rules_form(form: SheetForm, character: Character) -> None:
    form.describe("House rules", INTRO, topic="house", size=(520, 0))
    form.submit("Save", commands.SetHouseRules(house_rule_fields(form, character.house)))
