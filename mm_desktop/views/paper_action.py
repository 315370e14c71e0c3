"""The menu's “Update from paper”, which loads its screen only when it is chosen."""

from functools import partial
from typing import Any

from mm_desktop.games.registry import game_named
from mm_desktop.views.actions import Action
from mm_desktop.views.form_builder import FormBuilder

LABEL = "Update from paper…"


def _form(game: str, form: FormBuilder[Any, Any], character: object) -> None:
    from mm_desktop.views.paper_form import command_form

    command_form(game_named(game).paper_screen, form)


def paper_action(game: str) -> Action[Any, Any]:
    return Action(LABEL, form=partial(_form, game))
