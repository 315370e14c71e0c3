"""The general types of `views`, for this game's character and commands."""

from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.commands import AnyCommand
from mm_desktop.views.actions import Action
from mm_desktop.views.blocks import Offers
from mm_desktop.views.form_builder import FormBuilder, Section

SheetAction = Action[Character, AnyCommand]
SheetForm = FormBuilder[Character, AnyCommand]
SheetSection = Section[Character, AnyCommand]
SheetOffers = Offers[Character, AnyCommand]
