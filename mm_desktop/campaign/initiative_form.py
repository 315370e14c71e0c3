"""The actions and forms that set the turn order: by typed numbers, or by rolling."""

from functools import partial

from mm_desktop.campaign import encounter
from mm_desktop.campaign.commands import SetInitiative
from mm_desktop.campaign.fight_commands import RollInitiative
from mm_desktop.campaign.initiative import added_score
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmPresenter, GmForm
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.flow import C, K
from mm_desktop.storage.fight import InitiativeRule
from mm_desktop.views.actions import Action


def initiative_form(form: GmForm[C, K], state: CampaignState[C]) -> None:
    intro = "The game has no initiative rule. Type any numbers: the highest goes first."
    form.describe("Turn order", intro, size=(420, 0))
    names, numbers = state.names, {}
    for place in encounter.turn_order(state.campaign.encounter, names):
        name = names[place.id]
        numbers[place.id] = form.optional_number(
            name, place.initiative, -999, 999, label=name[:30], key=place.id
        )
    form.submit("Sort", SetInitiative(numbers))


INITIATIVE: AnyGmAction = Action("Initiative…", form=initiative_form)
ROLL_INITIATIVE: AnyGmAction = Action(
    "Roll it", help="Roll initiative for every character and foe.", command=RollInitiative()
)


def _rule_form(presenter: AnyGmPresenter, form: GmForm[C, K], state: CampaignState[C]) -> None:
    intro = "The game has no initiative rule, so this is your own. The campaign remembers it."
    form.describe("How initiative is rolled", intro, size=(440, 0))
    was = state.campaign.initiative
    dice = form.text("Dice", was.dice, placeholder="such as 1d20, or 0 for the score alone")
    scores = {name: name for name in presenter.initiative_scores} | {"": "Nothing"}
    adds = form.choice("Plus", scores, added_score(presenter, was))
    foes = "Foes add their ability score. " if adds else ""
    form.note(f"{foes}The highest goes first.", "muted")
    form.submit("Roll", RollInitiative(InitiativeRule(dice, adds)))


def initiative_actions(presenter: AnyGmPresenter) -> list[AnyGmAction]:
    """The other ways to set the turn order."""
    return [
        INITIATIVE.but(label="Type initiative…"),
        Action("Choose how initiative is rolled…", form=partial(_rule_form, presenter)),
    ]
