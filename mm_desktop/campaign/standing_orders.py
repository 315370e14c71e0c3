"""What a campaign sends unasked: its house rules to newcomers, and the secrets of given gear."""

from collections.abc import Collection

from mm_desktop.campaign.change import CampaignChange
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import LIST_LENGTH, first_id
from mm_desktop.games.api import Game
from mm_desktop.storage.campaign import Campaign, Secret
from mm_desktop.storage.orders import from_data


def give_house_rules(change: CampaignChange[C, K]) -> None:
    """Order the house rules for each member who has not been sent them."""
    campaign, house = change.campaign, change.campaign.house
    if house is None:
        return
    # Someone who is removed loses the orders that wait, so they get these again if they return.
    given = [each for each in house.given_to if each not in campaign.left_out]
    needs_none = {*given, *campaign.left_out}
    newcomers = [each.id for each in change.state.members if each.id not in needs_none]
    if newcomers:
        change.orders = dict.fromkeys(newcomers, from_data(campaign.game, house.command))
    change.campaign = campaign.but(house=house.but(given_to=(*given, *newcomers)[-LIST_LENGTH:]))


def withhold_secrets(change: CampaignChange[C, K], member_ids: Collection[str]) -> list[Secret]:
    """Take the descriptions of unidentified gear out of these members' orders."""
    found = []
    for member_id in change.orders.keys() & member_ids:
        command, texts = change.game.gm_presenter.withhold(change.orders[member_id])
        change.orders = change.orders | {member_id: command}
        found += [Secret(key, text) for key, text in texts.items()]
    return found


def with_secrets_of(campaign: Campaign, game: Game[C, K], character: C) -> tuple[Secret, ...]:
    """The campaign's secrets, and those of a character who leaves for a player's laptop."""
    known = {each.id for each in campaign.secrets}
    texts = game.gm_presenter.secrets_on(character)
    new = (Secret(key, text) for key, text in texts.items() if key not in known)
    return (*campaign.secrets, *new)[-LIST_LENGTH:]


def reveal_secrets(change: CampaignChange[C, K]) -> None:
    """Order a withheld description for each member who has identified its gear."""
    secrets = {each.id: each for each in change.campaign.secrets}
    texts = {key: each.text for key, each in secrets.items()}
    for member in change.state.members:
        for key, command in change.game.gm_presenter.reveal(member.character, texts).items():
            # Part of a stack that is handed over can get an id of its own.
            secret = secrets.get(key) or Secret(key, texts[first_id(key)])
            if command is None:  # If they have undone their study, they will need it again.
                secrets[key] = secret.but(told=tuple(e for e in secret.told if e != member.id))
            elif member.id not in secret.told and member.id not in change.orders:
                change.orders[member.id] = command
                secrets[key] = secret.but(told=(*secret.told, member.id))
    change.campaign = change.campaign.but(secrets=tuple(secrets.values())[-LIST_LENGTH:])
