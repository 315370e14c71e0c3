"""The preview of the table's QR card."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.export import PrintPreview
from mm_desktop.desktop.widgets.layout import fill
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.pdf.table_card import LASTS, compose_card
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.table.network.host import Host


class CardDialog(PrintPreview):
    """Shows the invitation as it is at each `refresh`."""

    def __init__(self, parent: QWidget, host: Host, campaign: OpenCampaign) -> None:
        super().__init__(
            parent,
            campaign.workspace,
            "The table’s card",
            lambda paper: compose_card(
                paper, campaign.game, host.name, host.link, str(host.address)
            ),
        )
        self.warning = Label(wrap=True)
        fill(self.options, [self.warning, Label(LASTS, "muted", wrap=True)])

    def is_for_everyone(self) -> bool:
        return True
