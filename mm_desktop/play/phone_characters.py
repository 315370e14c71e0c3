"""Making a character in a browser, on the GM's laptop, and the copy that its player takes home."""

from pathlib import Path
from typing import Any

from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import game_named
from mm_desktop.play import phone_seats, succession
from mm_desktop.play.copies import without_private_text
from mm_desktop.play.member import Member
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.open_draft import OpenDraft, is_begun, open_draft_at
from mm_desktop.play.pack_library import table_entries
from mm_desktop.storage import disk, drafts
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.drafts import AnyDraft, Inheritance
from mm_desktop.storage.taps import PhoneRecord
from mm_desktop.views.wizard import NewCharacter

MOST_FOR_A_DEVICE = 5
"""How many of the party's characters one device may have made."""
AT_THE_LIMIT = (
    f"One device can make {MOST_FOR_A_DEVICE} of the party’s characters. To make another, ask the "
    "GM to remove one from the party."
)


def game_of(campaign: OpenCampaign) -> str:
    """The table's game. Empty until the GM chooses it, or the first character joins."""
    return campaign.value.game or campaign.party.game


def may_make(campaign: OpenCampaign, device_id: str) -> bool:
    made = sum(campaign.value.seat(key).made_by == device_id for key in campaign.names)
    return made < MOST_FOR_A_DEVICE


def unfinished(campaign: OpenCampaign, device_id: str) -> AnyDraft | None:
    """The character that a device has begun to make for this table's game."""
    try:
        draft = _read_draft(campaign, device_id)
    except disk.ReadFailed:
        return None
    return draft if draft and game_of(campaign) in ("", draft.game) else None


def _read_draft(campaign: OpenCampaign, device_id: str) -> AnyDraft | None:
    """None if there is none, or it is damaged. Raises `ReadFailed` for one that may be whole."""
    path = _draft_path(campaign, device_id)
    if not is_begun(campaign.workspace, path):
        return None
    try:
        return campaign.workspace.files.peek(path, drafts.decode)
    except disk.ReadFailed:
        raise
    except disk.Unreadable:
        return None


def open_draft(campaign: OpenCampaign, device_id: str, game: str) -> OpenDraft:
    """Open a device's unfinished character, or start one. The caller must release it."""
    if not may_make(campaign, device_id):
        raise Refused(AT_THE_LIMIT)
    _require_game(campaign, game)
    workspace, path = campaign.workspace, _draft_path(campaign, device_id)
    begun = _read_draft(campaign, device_id)
    if begun is None or begun.game != game:
        workspace.files.discard(path)
    return open_draft_at(
        workspace, path, game, lambda: table_entries(workspace, game, campaign.value.packs)
    )


def discard_draft(campaign: OpenCampaign, device_id: str) -> None:
    """Delete a device's unfinished character, which must not be open."""
    campaign.workspace.files.discard(_draft_path(campaign, device_id))


def begin_successor(
    campaign: OpenCampaign, device_id: str, member_id: str, inheritance: Inheritance[Any]
) -> None:
    """Put a character down, and make the device's draft their successor."""
    draft = open_draft(campaign, device_id, campaign.game)
    succession.begin(draft, inheritance, afresh=False)
    campaign.workspace.files.release(draft)
    phone_seats.free(campaign, member_id)


def finish(campaign: OpenCampaign, device_id: str, draft: OpenDraft) -> Member:
    """Put the finished character in the GM's library and party, and give it to its maker."""
    if problem := next(filter(None, draft.problems()), ""):
        raise Refused(problem)
    if not may_make(campaign, device_id):
        raise Refused(AT_THE_LIMIT)
    game = draft.value.game
    _require_game(campaign, game)
    new: NewCharacter[Any, Any] = draft.wizard.create(draft.state)
    made = draft.add_to_library(new)
    try:
        _add_outside_undo(campaign, str(made.path), game)
        seat = campaign.value.seat(made.value.id).but(made_by=device_id)
        news = f"{made.value.name} is made on a phone, and joins the party."
        campaign.change_seats(campaign.value.with_seat(made.value.id, seat), news)
        member = phone_seats.take(campaign, device_id, made.value.id)
        draft.discard_for(made)
    finally:
        campaign.workspace.files.release(made)
    return member


def home_copy(document: AnyDocument) -> AnyDocument:
    """A character as its player may have it: without the GM's secrets, or anyone's journal."""
    if document.pending:
        raise Refused("Answer the open question first, and then take the copy.")
    presenter = game_named(document.game).presenter
    known = presenter.own_words_of(presenter.for_anyone(document.character), document.character)
    # What it has sent to the others is in the campaign by now, and may have secrets too.
    return without_private_text(document).but(character=known, outgoing=(), phone=PhoneRecord())


def _draft_path(campaign: OpenCampaign, device_id: str) -> Path:
    return campaign.workspace.folders.phone_draft(campaign.value.id, device_id)


def _require_game(campaign: OpenCampaign, game: str) -> None:
    if game_of(campaign) not in ("", game):
        raise Refused("This table plays another game.")


def _add_outside_undo(campaign: OpenCampaign, path: str, game: str) -> None:
    """Add a file to the party so that none of the GM's undo or redo steps takes it out again."""

    def added(value: Campaign) -> Campaign:
        return value.but(files=tuple(dict.fromkeys((*value.files, path))), game=game)

    for steps in (campaign.done, campaign.undone):
        steps[:] = [step for step in steps if "game" not in step.before]
    campaign.record_typing(added)
