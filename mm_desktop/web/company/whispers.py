"""A phone's whispers with the GM."""

from typing import Any

from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.storage.whispers import Whisper, unread
from mm_desktop.table.whispers import Conversation
from mm_desktop.views import whispers
from mm_desktop.views.blocks import Block, Buttons, Panel, Row, Text
from mm_desktop.views.form_builder import ButtonOutcome, FormBuilder
from mm_desktop.views.marks import Tone
from mm_desktop.web.controls import Controls
from mm_desktop.web.live_form import LiveForm

_TITLE, _SEND = "Whispers with the GM", "Send"
_ON_THE_PAGE, _AT_A_TIME = 3, 20


def _whisper_form(form: FormBuilder[None, str], _: None) -> None:
    line = form.row(shares=(12, 0))
    text = line.text(
        "Whisper to the GM",
        placeholder="Only the GM sees this",
        label="",
        reset=form.touched(_SEND),
    )
    line.button(_SEND, text, style="primary")


class PhoneWhispers:
    """The latest on the Table page, all of them in a dialog, and a notice of unread ones."""

    def __init__(self, campaign_id: str, opened: AnyOpenCharacter, controls: Controls) -> None:
        self._conversation, self._controls = Conversation(opened, campaign_id), controls
        self._on_page = LiveForm(_whisper_form, lambda: None, self._say)
        self._on_page.key = "whisper"  # What is sent while the host restarts still finds it.
        self._in_dialog = LiveForm(_whisper_form, lambda: None, self._say)
        self._listed = _AT_A_TIME

    @property
    def unread(self) -> list[Whisper]:
        return unread(self._conversation.whispers)

    def panel(self) -> Panel:
        blocks = [self._controls.form(self._on_page), *self._latest(_ON_THE_PAGE)]
        if len(self._conversation.whispers) > _ON_THE_PAGE:
            everything = self._controls.button("all whispers", "All whispers", self._open)
            blocks.append(Buttons([everything], "chips", key="more"))
        return Panel(blocks, _TITLE, key="whispers")

    def notices(self) -> list[Block]:
        if not (new := self.unread):
            return []
        button = self._controls.button
        if whispers.fit_a_notice(new):
            read = button("whispers read", "OK", self._conversation.mark_read, meaning=new[-1].id)
            buttons = [button("reply", "Reply", self._open), read]
        else:
            buttons = [button("reply", "Read all", self._open)]
        blocks: list[Block] = [
            Text(whispers.news(new), key="text"),
            Buttons(buttons, "chips", key="actions"),
        ]
        return [Panel(blocks, "The GM whispers", Tone.ACCENT, key="whisper")]

    def _say(self, outcome: ButtonOutcome[Any, Any]) -> None:
        self._conversation.say(outcome.command or "")
        self._conversation.mark_read()

    def _open(self) -> None:
        self._listed = max(_AT_A_TIME, len(self.unread))
        self._conversation.mark_read()
        self._controls.open_dialog(_TITLE, self._dialog)

    def _dialog(self) -> list[Block]:
        self._conversation.mark_read()
        blocks = [self._controls.form(self._in_dialog), *self._latest(self._listed)]
        if len(self._conversation.whispers) > self._listed:
            earlier = self._controls.button("earlier whispers", "Show earlier", self._list_more)
            blocks.append(Buttons([earlier], "chips", key="more"))
        return [*blocks, Text(whispers.PROMISE, style="muted", key="promise")]

    def _list_more(self) -> None:
        self._listed += _AT_A_TIME

    def _latest(self, count: int) -> list[Block]:
        """The latest first, so that it is beside the field and above the keyboard."""
        latest = self._conversation.whispers[-count:][::-1]
        return [
            Row(
                line.text,
                f"{line.speaker} · {line.remark}",
                tone=Tone.PLAIN if line.ours else Tone.ACCENT,
                key=whisper.id,
            )
            for whisper, line in zip(latest, whispers.lines(latest, "The GM"), strict=True)
        ]
