"""The GM's menu items that print the party and the adventure. Each dialog loads when chosen."""

from PySide6.QtWidgets import QWidget

from mm_desktop.campaign import actions
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.games.registry import game_named
from mm_desktop.play.open_campaign import OpenCampaign


def print_items(window: QWidget, campaign: OpenCampaign) -> list[MenuItem]:
    def booklet() -> None:
        from mm_desktop.desktop.gm.print_dialogs import BookletDialog

        BookletDialog(window, campaign)

    def handouts() -> None:
        from mm_desktop.desktop.gm.print_dialogs import HandoutsDialog

        HandoutsDialog(window, campaign)

    party = MenuItem("Party PDF…", lambda: _preview_party(window, campaign), "Ctrl+P Ctrl+Shift+E")
    return [party, MenuItem("Print the adventure…", booklet), MenuItem("Print handouts…", handouts)]


def _preview_party(window: QWidget, campaign: OpenCampaign) -> None:
    """Preview a summary of the party on one page."""
    from mm_desktop.desktop.files.export import PrintPreview
    from mm_desktop.pdf import export

    party = [each.document for each in campaign.party.members]
    cues = actions.open_cues(game_named(campaign.game).gm_presenter, campaign.state())
    name, game = campaign.value.name, campaign.game
    dialog = PrintPreview(
        window,
        campaign.workspace,
        "Party PDF",
        lambda paper: export.compose_party(paper, name, game, party, cues),
    )
    dialog.refresh()
    dialog.present(900)
