"""All that the rest of the app may know of a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic

from mm_desktop.engine.flow import C, K

if TYPE_CHECKING:
    from mm_desktop.campaign.presenter import GmPresenter
    from mm_desktop.desktop.gm.board import BoardParts
    from mm_desktop.desktop.sheet.page import SheetParts
    from mm_desktop.engine.rules import Rules
    from mm_desktop.pdf.common import PdfParts
    from mm_desktop.views.glance import Glance
    from mm_desktop.views.packs import PackPresenter
    from mm_desktop.views.paper import PaperParts
    from mm_desktop.views.paper_form import ScreenParts
    from mm_desktop.views.phone_parts import PhoneParts
    from mm_desktop.views.presenter import GamePresenter
    from mm_desktop.views.reference import ReferenceTables
    from mm_desktop.views.sheet_columns import EntryColumns
    from mm_desktop.views.succession import Heirloom
    from mm_desktop.views.theme import GameTheme
    from mm_desktop.views.wizard import Wizard


class Game(ABC, Generic[C, K]):
    """A game whose characters are a `C`, and whose commands are a `K`.

    A game imports each part when it is first asked for, so that reading a file loads no windows.
    """

    @property
    @abstractmethod
    def rules(self) -> Rules[C, K]:
        """The character's type, the commands, and what each command does."""

    @property
    @abstractmethod
    def presenter(self) -> GamePresenter[C, K]:
        """What a player reads and may do: names, receipts, prompts, actions and notices."""

    @property
    @abstractmethod
    def gm_presenter(self) -> GmPresenter[C, K]:
        """What the GM reads and may do."""

    @property
    @abstractmethod
    def wizard(self) -> Wizard[C, K, Any]:
        """The steps that make a new character."""

    @property
    @abstractmethod
    def heirlooms(self) -> Sequence[Heirloom[C]]:
        """What can pass from a character's sheet to their successor's."""

    @property
    @abstractmethod
    def theme(self) -> GameTheme:
        """Colours, the heading font and the roundness of corners."""

    @property
    @abstractmethod
    def reference_tables(self) -> ReferenceTables:
        """The tables that the game's file in `resources/rules` refers to."""

    @property
    @abstractmethod
    def phone_parts(self) -> PhoneParts[C, K]:
        """Its own blocks of a phone's pages."""

    @property
    @abstractmethod
    def paper(self) -> PaperParts[C]:
        """The fields that can be written in on its printed sheet."""

    @property
    @abstractmethod
    def paper_screen(self) -> ScreenParts[C, K]:
        """The screen that brings those fields back."""

    @property
    @abstractmethod
    def sheet_parts(self) -> SheetParts[C, K]:
        """The widgets of its character sheet. Needs Qt."""

    @property
    @abstractmethod
    def board_parts(self) -> BoardParts[C]:
        """The cells of its row on the GM's board. Needs Qt."""

    @property
    @abstractmethod
    def pdf_parts(self) -> PdfParts[C, K]:
        """Its printed sheet. Needs Qt."""

    @abstractmethod
    def glance(self, character: C) -> Glance:
        """A character's numbers in brief, for the players' display in a browser."""

    @property
    def pack_presenter(self) -> PackPresenter[Any] | None:
        """How the entries of its content packs are listed and edited, if it has packs."""
        return None

    @property
    def pack_columns(self) -> EntryColumns[Any] | None:
        """How those entries are set out in a spreadsheet."""
        return None


AnyGame = Game[Any, Any]
