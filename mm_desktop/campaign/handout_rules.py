"""What each command on handouts and loot does."""

from pathlib import Path
from typing import assert_never

from mm_desktop.campaign import handout_commands as commands
from mm_desktop.campaign.change import AnyChange, NewLogLine
from mm_desktop.campaign.loot import left_of, share_lines, share_text
from mm_desktop.campaign.rolls import require_targets
from mm_desktop.engine.highlights import Highlight
from mm_desktop.engine.values import TEXT_LENGTH, E, Refused
from mm_desktop.storage.campaign import Secret
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.handouts import Handout, Loot, Share
from mm_desktop.views.english import listed, numeral


def perform(change: AnyChange, command: commands.HandoutCommand) -> None:
    campaign, adventure = change.campaign, change.campaign.adventure
    match command:
        case commands.ShowHandout(handout_id):
            _show(change, _found(adventure.handouts, handout_id) if handout_id else None)
        case commands.GiveHandout(handout_id, to):
            _give_handout(change, _found(adventure.handouts, handout_id), to)
        case commands.GiveLoot(loot_id, shares, told):
            _give_loot(change, _found(adventure.loot, loot_id), shares, told)
        case commands.RestockLoot(loot_id):
            others = tuple(each for each in campaign.given if each.piece != loot_id)
            change.label, change.campaign = "restocking loot", campaign.but(given=others)
        case _:
            assert_never(command)


def _found(pieces: tuple[E, ...], piece_id: str) -> E:
    for piece in pieces:
        if piece.id == piece_id:
            return piece
    raise Refused("That is no longer in the library.")


def _show(change: AnyChange, handout: Handout | None) -> None:
    if handout and handout.id != change.campaign.on_display:
        change.log.append(NewLogLine(f"Shown: {handout.name}", public=True))
    change.label = "showing a handout" if handout else "taking a handout down"
    change.campaign = change.campaign.but(on_display=handout.id if handout else None)


def _give_handout(change: AnyChange, handout: Handout, to: tuple[str, ...]) -> None:
    require_targets(to)
    campaign, members = change.campaign, [change.state.member(each) for each in to]
    is_for_all = {each.id for each in change.state.in_play} <= set(to)
    for member in members:
        in_folder = campaign.folder and Path(member.path).is_relative_to(campaign.folder)
        if in_folder and member.is_whole_file and not is_for_all:
            raise Refused(
                f"{member.name[:80]} is played straight from the table’s folder, where everyone "
                "could read this. Have them move the file out and share it, or give it to all."
            )
    change.label, change.handouts = f"giving {handout.name}", dict.fromkeys(to, handout)
    shares = (Share(handout.id, each) for each in dict.fromkeys(to))
    new = [share for share in shares if share not in campaign.given]
    change.campaign = campaign.but(given=(*campaign.given, *new))
    change.message = f"{handout.name} goes to {listed(each.name for each in members)}."
    change.log.append(NewLogLine(change.message, public=is_for_all))


def _give_loot(change: AnyChange, loot: Loot, shares: tuple[Share, ...], told: bool) -> None:
    """Each share is an order of its own. A description stays here until it is identified."""
    presenter, gear = change.game.gm_presenter, {each.id: each for each in loot.gear}
    shares = tuple(each.but(piece=loot.id) for each in shares if each.count > 0)
    if not shares:
        raise Refused("Choose who gets something.")
    left = left_of(loot, change.campaign)
    for share in shares:
        change.state.member(share.to)
        if share.count > left.get(share.gear, 0):
            what = gear[share.gear].name[:60] if share.gear in gear else "it"
            raise Refused(f"Only {numeral(left.get(share.gear, 0))} of {what} can still be given.")
        left[share.gear] -= share.count
        if share.gear is None:
            # The loot's name is the GM's own, so it is not sent as the reason.
            change.more_orders.append((share.to, presenter.loot.money(share.count, "loot")))
            continue
        stack = gear[share.gear].but(id=new_id(), quantity=share.count)
        order, secrets = presenter.withhold(presenter.loot.gain(stack))
        change.more_orders.append((share.to, order))
        change.secrets += [Secret(key, text) for key, text in secrets.items()]
    change.label, change.message = f"giving {loot.name}", share_text(loot, shares, change.state)
    change.campaign = change.campaign.but(given=(*change.campaign.given, *shares))
    lines = share_lines(loot, shares, change.state)
    given = tuple(Highlight("loot", line[:TEXT_LENGTH]) for line in lines)
    # What the GM calls the loot is never told, so it has a line of its own.
    change.log.append(NewLogLine(f"Loot given: {loot.name}"))
    change.log.append(NewLogLine(f"Loot · {change.message}", public=told, highlights=given))
