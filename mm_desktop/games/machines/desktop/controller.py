"""The controller that this game's widgets are given."""

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import AnyCommand

Controller = CharacterController[Character, AnyCommand]
