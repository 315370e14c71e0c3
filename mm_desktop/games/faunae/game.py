"""Where each part of Faunae is found."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mm_desktop.games.api import Game
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.commands import AnyCommand

if TYPE_CHECKING:
    from mm_desktop.campaign.presenter import GmPresenter
    from mm_desktop.desktop.gm.board import BoardParts
    from mm_desktop.desktop.sheet.page import SheetParts
    from mm_desktop.engine.rules import Rules
    from mm_desktop.pdf.common import PdfParts
    from mm_desktop.views.glance import Glance
    from mm_desktop.views.paper import PaperParts
    from mm_desktop.views.paper_form import ScreenParts
    from mm_desktop.views.phone_parts import PhoneParts
    from mm_desktop.views.presenter import GamePresenter
    from mm_desktop.views.reference import ReferenceTables
    from mm_desktop.views.succession import Heirloom
    from mm_desktop.views.theme import GameTheme
    from mm_desktop.views.wizard import Wizard


class Faunae(Game[Character, AnyCommand]):
    """Faunae, as the rest of the app sees it."""

    @cached_property
    def rules(self) -> Rules[Character, AnyCommand]:
        from mm_desktop.games.faunae.rules.perform import RULES

        return RULES

    @cached_property
    def presenter(self) -> GamePresenter[Character, AnyCommand]:
        from mm_desktop.games.faunae.views.presenter import PRESENTER

        return PRESENTER

    @cached_property
    def gm_presenter(self) -> GmPresenter[Character, AnyCommand]:
        from mm_desktop.games.faunae.views.gm_presenter import GM_PRESENTER

        return GM_PRESENTER

    @cached_property
    def wizard(self) -> Wizard[Character, AnyCommand, Any]:
        from mm_desktop.games.faunae.views.wizard import WIZARD

        return WIZARD

    @cached_property
    def heirlooms(self) -> Sequence[Heirloom[Character]]:
        from mm_desktop.games.faunae.views.heirlooms import HEIRLOOMS

        return HEIRLOOMS

    @cached_property
    def theme(self) -> GameTheme:
        from mm_desktop.games.faunae.theme import THEME

        return THEME

    @cached_property
    def reference_tables(self) -> ReferenceTables:
        from mm_desktop.games.faunae.reference import TABLES

        return TABLES

    @cached_property
    def phone_parts(self) -> PhoneParts[Character, AnyCommand]:
        from mm_desktop.games.faunae.views.phone import PHONE_PARTS

        return PHONE_PARTS

    @cached_property
    def paper(self) -> PaperParts[Character]:
        from mm_desktop.games.faunae.views.paper import PAPER

        return PAPER

    @cached_property
    def paper_screen(self) -> ScreenParts[Character, AnyCommand]:
        from mm_desktop.games.faunae.views.paper_form import SCREEN

        return SCREEN

    def glance(self, character: Character) -> Glance:
        from mm_desktop.games.faunae.views.glance import glance

        return glance(character)

    @cached_property
    def sheet_parts(self) -> SheetParts[Character, AnyCommand]:
        from mm_desktop.games.faunae.desktop.parts import SHEET_PARTS

        return SHEET_PARTS

    @cached_property
    def board_parts(self) -> BoardParts[Character]:
        from mm_desktop.games.faunae.desktop.board import BOARD_PARTS

        return BOARD_PARTS

    @cached_property
    def pdf_parts(self) -> PdfParts[Character, AnyCommand]:
        from mm_desktop.games.faunae.pdf.sheet import PDF_PARTS

        return PDF_PARTS
