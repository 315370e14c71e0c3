"""Adding foes to the encounter, editing them, and keeping them in the library."""

from mm_desktop.campaign import commands, encounter
from mm_desktop.campaign.change import CampaignChange
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused, replaced, require_name, same_name
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.foes import Attack, Foe
from mm_desktop.storage.handouts import Handout

MOST_AT_ONCE = 30


def checked(foe: Foe) -> Foe:
    """A foe tidied for keeping, or `Refused`."""
    return foe.but(name=require_name(foe.name), attacks=tuple(map(_checked_attack, foe.attacks)))


def _checked_attack(attack: Attack) -> Attack:
    name = require_name(attack.name.strip() or "Attack")
    if not attack.damage.strip():
        raise Refused(f"{name[:60]}: type its damage, such as 1d6.")
    try:
        damage = parse_labelled(attack.damage)
    except Refused as refusal:
        raise Refused(f"{name[:60]}: {refusal}") from None
    if damage.dice.highest < 0:
        raise Refused(f"{name[:60]}: damage cannot be less than 0.")
    return attack.but(name=name, damage=str(damage))


def in_library(campaign: Campaign, foe: Foe) -> Foe | None:
    """The library's foe that this one is a copy of, or else the one that has its name."""
    kinds, name = campaign.adventure.foes, foe.copy_of or foe.name
    found = [each for each in kinds if each.id == foe.kind]
    found += [each for each in kinds if same_name(each.name, name)]
    return found[0] if found else None


def in_play(campaign: Campaign, kind_id: str) -> list[Foe]:
    """The encounter's copies of one of the library's foes, except those of other scenes."""
    here = (None, campaign.scene.id if campaign.scene else None)
    return [foe for foe in campaign.encounter.foes if foe.kind == kind_id and foe.scene in here]


def _keep(change: CampaignChange[C, K], foe: Foe) -> Foe:
    """Write a foe to the library, and return it as a copy of that entry.

    An entry that it replaces keeps its id, by which scenes know it.
    """
    was, adventure = in_library(change.campaign, foe), change.campaign.adventure
    kind = foe.but(id=was.id if was else new_id(), name=foe.copy_of or foe.name)
    kind = kind.but(copy_of="", kind=None, scene=None, damage=0, out=False, effects=())
    change.campaign = change.campaign.but(
        adventure=adventure.but(foes=replaced(adventure.foes, kind))
    )
    return foe.but(kind=kind.id)


def _add(change: CampaignChange[C, K], foe: Foe, count: int) -> None:
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refused(f"Add 1 to {MOST_AT_ONCE} foes at a time.")
    change.set_encounter("adding foes", encounter.add_foes(change.encounter, foe, count))


def add(change: CampaignChange[C, K], command: commands.AddFoes) -> None:
    foe = checked(command.foe)
    if command.keep and not in_library(change.campaign, foe):
        foe = _keep(change, foe)
    _add(change, foe, command.count)


def put_in_play(change: CampaignChange[C, K], command: commands.PutFoesInPlay) -> None:
    kind = next((each for each in change.campaign.adventure.foes if each.id == command.id), None)
    if kind is None:
        raise Refused("That foe is no longer in the library.")
    if in_play(change.campaign, kind.id) and not command.more:
        raise Refused(f"{kind.name[:60]} is in play already.")
    scene = change.campaign.scene
    _add(change, kind.but(kind=kind.id, scene=scene.id if scene else None), command.count)


def edit(change: CampaignChange[C, K], command: commands.EditFoe) -> None:
    was = change.state.foe(command.foe.id)
    foe = checked(command.foe).but(damage=was.damage, out=was.out, effects=was.effects)
    if foe.name != was.name:
        foe = foe.but(copy_of="")
    if command.damage is not None:
        foe = foe.but(damage=command.damage, out=command.damage >= foe.toughness)
    if command.keep:
        # Under a new name, it is a new kind.
        foe = _keep(change, foe if foe.name == was.name else foe.but(kind=None))
    change.set_encounter("editing a foe", encounter.with_foe(change.encounter, foe))


def picture_on_display(campaign: Campaign) -> Handout | None:
    """The name and picture of the foe that is being shown. Hiding it takes them down."""
    if campaign.on_display:
        for foe in (*campaign.encounter.foes, *campaign.adventure.foes):
            if foe.id == campaign.on_display and foe.picture and not foe.hidden:
                return Handout(foe.id, foe.copy_of or foe.name, picture=foe.picture)
    return None


def show(change: CampaignChange[C, K], foe_id: str) -> None:
    change.label, change.campaign = "showing a foe", change.campaign.but(on_display=foe_id)
    if not picture_on_display(change.campaign):
        raise Refused("Only a foe that has a picture, and is not hidden, can be shown.")
