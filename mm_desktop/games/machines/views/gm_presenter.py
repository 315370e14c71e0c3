"""What the GM should bear in mind, drawn from the characters."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from mm_desktop.campaign.effect_forms import effect_cues
from mm_desktop.campaign.presenter import RULES_DIFFER, Cue, GmPresenter
from mm_desktop.campaign.state import PartyMember
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Character, Check, Condition
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    CHECK_BY_LEVEL,
    SEVERE,
    Ability,
    ByAbility,
    Track,
)
from mm_desktop.games.machines.views import gm_forms, gm_gifts, prices
from mm_desktop.games.machines.views.cards import succumbing_advice
from mm_desktop.games.machines.views.consequences import Consequences
from mm_desktop.games.machines.views.contest import follow_contest
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.gm_attacks import ATTACKS
from mm_desktop.games.machines.views.hazards import HAZARDS
from mm_desktop.games.machines.views.names import SUCCUMBING_STATES
from mm_desktop.games.machines.views.risks import risks
from mm_desktop.games.machines.views.rows import rows_of
from mm_desktop.views.english import THEY, counted, listed, one_line, sentence, signed
from mm_desktop.views.marks import Tone

# The GM is warned when a hit this small would overflow a track. It is the most that 1d3 deals.
SMALL_HIT = 3
# Corruption's aura is offered while it is among this many of the chronicle's last entries.
_AURA_ENTRIES = 10


@lru_cache(maxsize=256)
def _cues_of(name: str, character: Character) -> tuple[Cue, ...]:
    if character.removed:
        return ()
    effects = effect_cues(EFFECTS, name, character)
    return (*_dangers(name, character), *effects, *_afflictions(name, character))


def _dangers(name: str, character: Character) -> Iterator[Cue]:
    """Cues for a character who is succumbing, or is a small hit away from it."""
    for track in character.causes:
        state = SUCCUMBING_STATES[track].lower()
        yield Cue(f"{name} is {state}", succumbing_advice(track, THEY), Tone.BAD)
    for row in () if character.causes else rows_of(character):
        room = max(1, row.current - row.points + 1)
        if room <= SMALL_HIT and (row.points or row.full):
            hit = commands.Hit(row.track, str(room), ignore_soak=True)
            endings = prices.endings_of(character, hit, effort=prices.QUICK_EFFORT)
            title = (
                f"{name} is {counted(room, 'point', spell=True)} from succumbing to "
                f"{row.track.title()}"
            )
            price = Consequences(character, endings).price(who=THEY, opening="then ")
            yield Cue(title, price, Tone.WARNING)


def _afflictions(name: str, character: Character) -> Iterator[Cue]:
    held, words = character.afflictions, character.words
    if character.persona_in_control:
        who = f"“{words.persona}”" if words.persona else "Their other self"
        yield Cue(f"{name} is not in control", f"{who} is, until you say.", Tone.AFFLICTION)
    if character.out_of_body:
        rounds = counted(character.out_of_body, "more round")
        yield Cue(f"{name} is out of body", f"You play them for {rounds}.", Tone.AFFLICTION)
    if held.safety:
        keepsake = f"“{words.keepsake}”" if words.keepsake else "it"
        away = character.keepsake_away
        title = f"{name}’s keepsake is away" if away else f"{name}’s keepsake"
        yield Cue(
            title, f"Without {keepsake}, Stress is doubled.", Tone.WARNING if away else Tone.PLAIN
        )
    if held.flashback:
        triggers = one_line(words.triggers, 200) or "reminders of past harm"
        yield Cue(f"What {name} fears", sentence(f"{triggers}: Fear (2)"))
    if held.avoidant:
        text = f"New faces call for a Focus {signed(CHECK_BY_LEVEL[held.avoidant])} check."
        if words.strangers:
            text += f" Already shy of {one_line(listed(words.strangers), 200)}."
        yield Cue(f"{name} is shy", text)
    if held.depersonalisation == SEVERE:
        yield Cue(f"{name} would risk life and limb", "Offer that way out of stress: Focus −2.")


def cues(members: Sequence[PartyMember[Character]]) -> list[Cue]:
    """Reminders for the GM about the whole party, the most urgent first."""
    found: list[Cue] = []
    for member in members:
        name = one_line(member.name, 30)
        found += _cues_of(name, member.character)
        found += [
            Cue(
                f"{name}’s Corruption lashes out",
                f"Everyone else in melee range takes {amount} Corruption.",
                Tone.BAD,
                entry.id,
                commands.Hit(Track.CORRUPTION, str(amount)),
                member.id,
            )
            for entry in member.chronicle[-_AURA_ENTRIES:]
            if (amount := entry.figures.get("aura"))
            and member.character.condition != Condition.STANDING
        ]
    if len({member.character.house for member in members}) > 1:
        found.append(Cue(RULES_DIFFER, "Set them for everyone under Party › House rules."))
    urgency = [Tone.BAD, Tone.WARNING, Tone.AFFLICTION, Tone.PLAIN]
    return sorted(found, key=lambda cue: (not cue.offer, urgency.index(cue.tone)))


def stand_in(rating: int) -> tuple[Character, commands.MakeCheck]:
    """A character with a foe's rating in every ability, and a plain check for it to roll."""
    character = Character(ByAbility(*[rating] * len(ABILITIES)), fate=0)
    return character, commands.MakeCheck(Check(Ability.PHYSIQUE))


GM_PRESENTER: GmPresenter[Character, commands.AnyCommand] = GmPresenter(
    cues=cues,
    risks=risks,
    hazards=HAZARDS,
    stand_in=stand_in,
    hit_form=gm_forms.hit_form,
    attacks=ATTACKS,
    check_actions=gm_forms.CHECK_ACTIONS,
    other_actions=gm_forms.OTHER_ACTIONS,
    gift_actions=gm_gifts.GIFT_ACTIONS,
    loot=gm_gifts.LOOT,
    withhold=gm_gifts.withhold,
    secrets_on=gm_gifts.secrets_on,
    reveal=gm_gifts.reveal,
    follow_contest=follow_contest,
    party_check=gm_forms.PARTY_CHECK,
    initiative_scores={
        each.title(): partial(derived.current, ability=each)
        for each in (Ability.REACTION, *ABILITIES)
    },
    start_turn=commands.NextTurn(),
    end_encounter=commands.EndEncounter(),
)
