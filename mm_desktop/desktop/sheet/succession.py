"""The dialogs that lead from an epitaph to the wizard, and the wizard's reminder of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.play import succession
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage.drafts import AnyDraft, Inheritance
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.succession import carried_over, succession_form


def ask_what_carries_over(
    controller: AnyCharacterController, then: Callable[[Inheritance[Any]], object]
) -> None:
    opened = controller.opened
    folder = succession.table_folder_of(controller.workspace, opened)
    form = partial(succession_form, folder, controller.seat.remembered)
    FormDialog(controller.host, form, lambda: opened.value, lambda chosen, _: then(chosen))


def begin_or_ask(inheritance: Inheritance[Any], parent: QWidget, draft: OpenFile[AnyDraft]) -> None:
    """Give the wizard the inheritance, asking first if it holds a half-made character."""
    begin = partial(succession.begin, draft, inheritance)
    if not succession.is_half_made(draft.value):
        begin(afresh=True)
        return
    name = one_line(draft.value.name, 60) or "A character with no name yet"
    inform(
        parent,
        "A character is half made",
        f"{name} is still in the wizard. They can follow {one_line(inheritance.predecessor, 60)}, "
        "or you can replace them with a blank character. To keep them as they are, cancel and "
        "finish them first.",
        MenuItem("Make them the successor", partial(begin, afresh=False)),
        MenuItem("Replace them", partial(begin, afresh=True)),
        close="Cancel",
    )


def notices(draft: OpenFile[AnyDraft]) -> list[Notice[MenuItem]]:
    """Whom the character in the wizard follows, if anyone, and what they will inherit."""
    inheritance = draft.value.inheritance
    if inheritance is None:
        return []
    title = f"After {one_line(inheritance.predecessor, 30)}"
    text = carried_over(draft.value.game, inheritance)
    renounce = MenuItem("Not a successor", partial(succession.renounce, draft))
    return [Notice(title, text, Tone.ACCENT, [renounce])]
