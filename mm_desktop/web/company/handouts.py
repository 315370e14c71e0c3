"""A phone's handouts."""

from functools import partial

from mm_desktop.engine.values import Refused
from mm_desktop.play.handouts import mark_seen
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.storage.handouts import KeptHandout
from mm_desktop.views import handouts
from mm_desktop.views.blocks import Block, Buttons, Panel, Row, Text
from mm_desktop.views.forms import Button
from mm_desktop.views.marks import Tone
from mm_desktop.web.company.parts import handout_blocks
from mm_desktop.web.controls import Controls
from mm_desktop.web.files import Files


class PhoneHandouts:
    """Their list, each one in a dialog, and a notice of those that have just come."""

    def __init__(self, opened: AnyOpenCharacter, controls: Controls, files: Files) -> None:
        self._opened, self._controls, self._files = opened, controls, files

    @property
    def new(self) -> list[KeptHandout]:
        return [each for each in self._opened.value.handouts if each.new]

    def panels(self) -> list[Block]:
        rows = [
            Row(
                title,
                detail,
                "new" if kept.new else "",
                Tone.ACCENT if kept.new else Tone.PLAIN,
                opens=self._button(kept, title),
                key=kept.id,
            )
            for title, detail, kept in handouts.rows(self._opened.value.handouts)
        ]
        return [Panel(rows, "Handouts", key="handouts")] if rows else []

    def notices(self) -> list[Block]:
        if not (new := self.new):
            return []
        title, text = handouts.news(new, page="Table")
        ids = [each.id for each in new]
        seen = partial(mark_seen, self._opened, *ids)
        buttons = [
            self._button(new[0], "Look at it" if len(new) == 1 else "Look at the first"),
            self._controls.button("handouts seen", "Later", seen, meaning=ids),
        ]
        blocks: list[Block] = [Text(text, key="text"), Buttons(buttons, "chips", key="actions")]
        return [Panel(blocks, title, Tone.ACCENT, key="handout")]

    def _button(self, kept: KeptHandout, name: str) -> Button:
        return self._controls.button(f"handout {kept.id}", name, partial(self._open, kept))

    def _open(self, kept: KeptHandout) -> None:
        mark_seen(self._opened, kept.id)
        self._controls.open_dialog(kept.handout.name, partial(self._blocks, kept))

    def _blocks(self, kept: KeptHandout) -> list[Block]:
        def is_kept() -> bool:
            return any(each.id == kept.id for each in self._opened.value.handouts)

        if not is_kept():
            raise Refused("The GM has taken that handout back.")
        return handout_blocks(kept.handout, self._files.only_while(is_kept), self._opened.pictures)
