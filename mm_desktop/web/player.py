"""A phone that plays one character."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_file import UndoStep
from mm_desktop.storage.taps import LastTap
from mm_desktop.views.blocks import Block, Buttons, Panel, Row, Text
from mm_desktop.views.forms import Button
from mm_desktop.views.marks import Tone
from mm_desktop.web.browser import Browser
from mm_desktop.web.company.page import TablePage
from mm_desktop.web.files import Files
from mm_desktop.web.messages import Dialog, Header, Tab, Tap
from mm_desktop.web.offers import CharacterOffers
from mm_desktop.web.questions import Questions
from mm_desktop.web.results import Results
from mm_desktop.web.role import Role
from mm_desktop.web.sheet.pages import SHEET_PAGES
from mm_desktop.web.sheet.source import Sheet


class Page(NamedTuple):
    """One of a player's pages. Its `blocks` are asked for only while it is in view."""

    title: str
    blocks: Callable[[], Sequence[Block]]
    news: Callable[[], int] = lambda: 0


class Player(Role):
    """Shows a character of the party, and lets nothing but that character be changed."""

    def __init__(
        self, campaign: OpenCampaign, opened: AnyOpenCharacter, browser: Browser, files: Files
    ) -> None:
        super().__init__()
        self.campaign, self.opened, self._browser = campaign, opened, browser
        self.offers = CharacterOffers(opened, self.controls)
        self.questions = Questions(opened, self.controls)
        self.results = Results(self.offers, self.questions)
        sheet = Sheet(campaign.workspace, opened, self.offers.check.form, self.offers)
        self.pages = {
            key: Page(page.title, partial(page.blocks, sheet)) for key, page in SHEET_PAGES.items()
        }
        self.files, table = files, TablePage(campaign, opened, self.controls, files)
        self.pages["table"] = Page("Table", table.blocks, table.news)
        self.more_notices: list[Callable[[], Sequence[Block]]] = [table.notices]
        self._own_steps: list[UndoStep] = []
        self._unsaved: list[LastTap] = []
        opened.orders.tells_of_turns = False  # The header says so.
        opened.listeners.append(browser.changed)
        opened.after_save.append(browser.saved)

    def close(self) -> None:
        super().close()
        self.opened.orders.tells_of_turns = True
        self.opened.listeners.remove(self._browser.changed)
        self.opened.after_save.remove(self._browser.saved)

    def header(self) -> Header:
        opened, fight = self.opened, self.campaign.value.encounter
        is_turn = fight.public_round and fight.public_turn == opened.value.id
        dice = self.controls.button("dice", "Dice", self._open_dice)
        undo = self._undo_button() or Button(key="undo", name="Undo", enabled=False)
        return Header(
            opened.value.name,
            opened.presenter.brief(opened.character),
            opened.presenter.status(opened.character)[1],
            badge="Your turn" if is_turn else "",
            portrait=self.files.portrait(opened.value.portrait),
            buttons=[dice, undo],
        )

    def tabs(self) -> list[Tab]:
        return [Tab(key, page.title, page.news()) for key, page in self.pages.items()]

    def page(self, key: str) -> Sequence[Block]:
        self.offers.follow()
        return self.pages[key].blocks()

    def notices(self) -> list[Block]:
        opened, file = self.opened, self.opened.file
        blocks: list[Block] = []
        if file.failure or file.conflict or file.missing:
            text = "The GM’s laptop cannot save this character just now. Tell the GM."
            blocks.append(Panel([Text(text, key="text")], "Not saved", Tone.BAD, key="unsaved"))
        # Where the GM keeps files is no news for a player.
        if opened.notice and str(opened.path) not in opened.notice:
            read = partial(opened.set_notice, "")
            dismiss = self.controls.button("dismiss", "Dismiss", read, meaning=opened.notice)
            row = Row(opened.notice, button=dismiss, key="text")
            blocks.append(Panel([row], tone=Tone.ACCENT, key="news"))
        for notice in opened.presenter.notices(opened.character):
            key = f"notice {notice.title}"
            buttons = [self.offers.action(f"{key}: {e.label}", e) for e in notice.actions]
            inside: list[Block] = [Text(notice.text, style="small", key="text")]
            if buttons:
                inside.append(Buttons(buttons, "chips", key="actions"))
            blocks.append(Panel(inside, notice.title, notice.tone, key=key))
        return blocks + [block for more in self.more_notices for block in more()]

    def result(self) -> Sequence[Block]:
        return self.results.blocks()

    def dialogs(self) -> list[Dialog]:
        is_own = self.opened.done and self.opened.done[-1].key == self.opened.latest_id
        question = self.questions.dialog(self._undo_button() if is_own else None)
        dialogs = self.controls.dialogs()
        return [*dialogs, question] if question else dialogs

    def take(self, tap: Tap, record: LastTap) -> None:
        opened, before, steps = self.opened, self.opened.value, list(self.opened.done)
        latest = opened.latest_id, opened.question_id
        opened.file.holds.add(self)  # No save may have the change without its tap's number.
        try:
            self.controls.take(tap)
        finally:
            opened.file.holds.discard(self)
            if opened.value is not before:
                opened.put_quietly(opened.value.but(phone=opened.value.phone.with_tap(record)))
                self._unsaved.append(record)
                self._note_own_steps(steps)
                if self.campaign.value.outbox:  # An order may have waited for this answer.
                    self.campaign.workspace.network.inbox.post(self.campaign.catch_up)
                if latest != (opened.latest_id, opened.question_id):
                    self.questions.touched = opened.latest_id
            if opened.file.unsaved:
                opened.start_saving()

    def last_tap(self, visit: str) -> LastTap | None:
        return self.opened.value.phone.last_tap(visit)

    def first_unsaved(self, visit: str) -> int | None:
        file = self.opened.file
        if file.rescued or not file.unsaved:
            self._unsaved = []
        elif saved := self.opened.saved_value:
            numbers = {each.visit: each.number for each in saved.phone.taps}
            self._unsaved = [e for e in self._unsaved if e.number > numbers.get(e.visit, 0)]
        return next((each.number for each in self._unsaved if each.visit == visit), None)

    def _note_own_steps(self, earlier: list[UndoStep]) -> None:
        """A step is the player's if their tap began it. Answering an order does not make it so."""
        orders = {receipt.order for receipt in self.opened.value.receipts}
        new = [e for e in self.opened.done if e.key not in orders and not _is_among(e, earlier)]
        self._own_steps = [e for e in self._own_steps if _is_among(e, self.opened.done)] + new

    def _undo_button(self) -> Button | None:
        done = self.opened.done
        if not done or not _is_among(done[-1], self._own_steps):
            return None
        step = done[-1]

        def undo() -> None:
            self.opened.undo()
            self.controls.message = f"Undone: {step.label}."

        meaning = step.key or (step.label, len(done))
        return self.controls.button("undo", "Undo", undo, help=step.label, meaning=meaning)

    def _open_dice(self) -> None:
        self.controls.open_dialog("Dice", self._dice_choices)

    def _dice_choices(self) -> list[Block]:
        if self.opened.uses_real_dice:
            now, name = "For now, you type what your dice show.", "Let the app roll for me"
        else:
            now, name = "For now, the app rolls for you.", "Roll my own dice"
        switch = partial(self._use_real_dice, not self.opened.uses_real_dice)
        buttons = [
            self.controls.button("roll any dice", "Any dice…", self._ask_for_dice, "primary"),
            self.controls.button(name, name, switch, help=now),
        ]
        return [Buttons(buttons, "stack", key="dice")]

    def _ask_for_dice(self) -> None:
        self.controls.close_lists()
        self.results.ask_for_dice()

    def _use_real_dice(self, real_dice: bool) -> None:
        value = self.opened.value
        self.opened.record(value.but(phone=value.phone.but(real_dice=real_dice)))
        self.controls.close_lists()


def _is_among(step: UndoStep, steps: Sequence[UndoStep]) -> bool:
    """A command's step is made anew with each answer, and keeps only its key."""
    return any(each is step or (step.key and each.key == step.key) for each in steps)
