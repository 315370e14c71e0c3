"""What the GM should bear in mind, drawn from the characters."""

from collections.abc import Sequence
from functools import partial

from mm_desktop.campaign.effect_forms import effect_cues
from mm_desktop.campaign.presenter import RULES_DIFFER, Cue, GmPresenter
from mm_desktop.campaign.state import PartyMember
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.checks import Attempted
from mm_desktop.games.faunae.rules.tables import CHARACTERISTICS, Characteristic
from mm_desktop.games.faunae.views import gm_forms, gm_gifts
from mm_desktop.games.faunae.views.contest import follow_contest
from mm_desktop.games.faunae.views.effects import EFFECTS
from mm_desktop.games.faunae.views.gm_attacks import ATTACKS
from mm_desktop.games.faunae.views.hazards import HAZARDS
from mm_desktop.games.faunae.views.risks import risks
from mm_desktop.games.faunae.views.rows import hiding_name, status
from mm_desktop.views.english import listed, one_line
from mm_desktop.views.marks import Tone


def cues(members: Sequence[PartyMember[Character]]) -> list[Cue]:
    """Reminders for the GM: who is hurt, frail, hidden or immune."""
    found = []
    for member in members:
        name, character = one_line(member.name, 30), member.character
        state, tone = status(character)
        if tone is not Tone.QUIET:
            found.append(Cue(name, f"{state}.", tone))
        if frail := [each.title() for each in CHARACTERISTICS if not character.own_value(each)]:
            text = f"{listed(frail)} at 0: one point less is death."
            found.append(Cue(f"{name} is frail", text, Tone.WARNING))
        found += effect_cues(EFFECTS, name, character)
        if hidden := [f"{hiding_name(each)} at {each.value}" for each in character.hidings]:
            found.append(Cue(f"Hidden by {name}", one_line(listed(hidden), 200)))
        if immune := [each.name for each in character.immunities]:
            found.append(Cue(f"{name} is immune to", one_line(listed(immune), 200)))
        if character.exact_estimate:
            found.append(
                Cue(f"{name}’s estimate is exact", "Give them the true figure.", Tone.GOOD)
            )
    if len({member.character.house for member in members}) > 1:
        found.append(Cue(RULES_DIFFER, "Set one for everyone under Party › House rule."))
    return found


def disclosure(run: commands.Run) -> commands.AnyCommand | None:
    """Of a secret check, a player learns only that their estimate is exact."""
    if any(isinstance(each, Attempted) and each.exact_estimate for each in run.progress.events):
        return commands.ConfirmEstimate()
    return None


def _value_of(characteristic: Characteristic, character: Character) -> int:
    return character.value(characteristic)


GM_PRESENTER: GmPresenter[Character, commands.AnyCommand] = GmPresenter(
    cues=cues,
    risks=risks,
    hazards=HAZARDS,
    stand_in=gm_forms.stand_in,
    under_house_rules=gm_forms.under_house_rules,
    disclosure=disclosure,
    hit_form=gm_forms.hit_form,
    attacks=ATTACKS,
    check_actions=gm_forms.CHECK_ACTIONS,
    other_actions=gm_forms.OTHER_ACTIONS,
    gift_actions=gm_gifts.GIFT_ACTIONS,
    loot=gm_gifts.LOOT,
    follow_contest=follow_contest,
    party_check=gm_forms.PARTY_CHECK,
    initiative_scores={
        each.title(): partial(_value_of, each)
        for each in (Characteristic.AGILITY, *CHARACTERISTICS)
    },
    start_turn=commands.NextTurn(),
    end_encounter=commands.EndEncounter(),
)
