"""What a phone's player does with the character itself: take it home, put it down, succeed it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mm_desktop.play import phone_characters, phone_seats
from mm_desktop.play.handouts import with_pictures
from mm_desktop.storage.document import SUFFIX, AnyDocument
from mm_desktop.storage.drafts import Inheritance
from mm_desktop.storage.stored import encode
from mm_desktop.views.blocks import Block, Buttons, Download, Panel, Text
from mm_desktop.views.form_builder import FormBuilder
from mm_desktop.views.marks import Tone
from mm_desktop.views.succession import succession_form
from mm_desktop.web.player import Player

MakePdf = Callable[[AnyDocument], bytes]
"""Prints a character's sheet. It needs Qt, so the desktop supplies it."""


class OwnSeat:
    """Adds a panel to a player's Table page, and a notice once the character is gone."""

    def __init__(self, player: Player, device_id: str, make_pdf: MakePdf | None) -> None:
        self._campaign, self._opened = player.campaign, player.opened
        self._controls, self._device_id, self._make_pdf = player.controls, device_id, make_pdf
        self._files, page = player.files, player.pages["table"]
        player.pages["table"] = page._replace(blocks=lambda: [*page.blocks(), self._panel()])
        player.more_notices.append(self._successor_notice)

    def _panel(self) -> Block:
        own = self._opened.value.id
        put_down = self._controls.button(
            f"put down {own}",
            "Put this character down",
            partial(phone_seats.free, self._campaign, own),
            help="They stay in the party for any phone to take, and you choose again.",
        )
        blocks = [*self._downloads(), Buttons([put_down], "stack", key="put down")]
        return Panel(blocks, "Your character", key="own seat")

    def _downloads(self) -> list[Block]:
        """Each file is made when it is asked for, of the character as they then are."""
        if self._opened.value.pending:
            text = "You can take a copy home once the open question is answered."
            return [Text(text, tone=Tone.QUIET, key="no copy")]
        name, make_pdf = self._opened.value.name, self._make_pdf
        url = self._files.download(name, SUFFIX, self._file)
        detail = "Open it in MM Desktop, and that laptop can play them at this table."
        blocks: list[Block] = [Download(url, "Take home as a file", detail, key="file")]
        if make_pdf:
            url = self._files.download(name, ".pdf", lambda: make_pdf(self._copy()))
            blocks.append(Download(url, "Take home as a PDF", "To read or to print.", key="pdf"))
        return blocks

    def _copy(self) -> AnyDocument:
        self._opened.save_soon()  # So that the copy is a version which the GM's file has had.
        return phone_characters.home_copy(self._opened.value)

    def _file(self) -> bytes:
        return encode(with_pictures(self._copy(), self._campaign.workspace.pictures))

    def _successor_notice(self) -> list[Block]:
        opened = self._opened
        if opened.waiting or not opened.presenter.removed(opened.character):
            return []
        if not phone_characters.may_make(self._campaign, self._device_id):
            return [Text(phone_characters.AT_THE_LIMIT, tone=Tone.QUIET, key="successor")]
        ask = partial(self._controls.open_form, _succession_form, lambda: opened.value, self._begin)
        button = self._controls.button("successor", "Make the next character…", ask, "primary")
        return [Buttons([button], key="successor")]

    def _begin(self, inheritance: Inheritance[Any], cause: str) -> None:
        own = self._opened.value.id
        phone_characters.begin_successor(self._campaign, self._device_id, own, inheritance)


def _succession_form(form: FormBuilder[AnyDocument, Inheritance[Any]], sheet: AnyDocument) -> None:
    succession_form("", None, form, sheet.but(journal=()))  # Any journal is the GM's.
    form.describe("The next character", "Agree with your GM what carries over.")
