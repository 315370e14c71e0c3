"""The Faunae sheet, put together."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.sheet.page import SheetParts
from mm_desktop.desktop.widgets.banners import Notice
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import as_widget, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.games.faunae.desktop import forms
from mm_desktop.games.faunae.desktop.check_form import CheckForm
from mm_desktop.games.faunae.desktop.sheet import Gear, Sheet
from mm_desktop.games.faunae.rules.tables import Counter
from mm_desktop.games.faunae.views import rows
from mm_desktop.views.presenter import Tone


def _counter_act(controller: CharacterController, counter: Counter, keys: str) -> MenuItem:
    return MenuItem(
        f"{rows.COUNTERS[counter]}…",
        controller.when_free(partial(forms.counter, which=counter)),
        keys,
    )


def controls(controller: CharacterController) -> QWidget:
    hurt = _counter_act(controller, Counter.HP, "")
    return as_widget(
        row(
            Button("Hurt or heal…", hurt.run),
            Button("Species…", controller.when_free(forms.species)),
        )
    )


def acts(controller: CharacterController) -> list[MenuItem | None]:
    return [
        MenuItem(
            "Roll the check",
            partial(controller.pointed.emit, (None, True)),
            "Ctrl+Return Ctrl+Enter",
        ),
        _counter_act(controller, Counter.HP, "Ctrl+I"),
        _counter_act(controller, Counter.MP, "Ctrl+Shift+I"),
        None,
        MenuItem("Species and vision…", controller.when_free(forms.species)),
        MenuItem("Add a special skill…", controller.when_free(forms.skill)),
        MenuItem("Add gear…", controller.when_free(forms.item)),
    ]


def notices(controller: CharacterController) -> list[Notice]:
    text = "That alone kills no one. The GM says what it means."
    return [Notice("At 0 hit points", text, Tone.WARNING)] * (
        not controller.character.left(Counter.HP)
    )


GAME = SheetParts(
    controls=controls,
    tabs=(("Sheet", Sheet), ("Gear", Gear)),
    check_form=CheckForm,
    begin_hit=lambda controller, amount: forms.counter(controller, Counter.HP, amount),
    acts=acts,
    notices=notices,
    explain_subtitle=lambda controller: (
        f"{rows.VISIONS[controller.character.vision]}.",
        "characteristics",
    ),
    keys=(
        ("Enter", "On a characteristic: roll it"),
        ("− and +", "On a characteristic or a counter: change it by 1"),
    ),
)
