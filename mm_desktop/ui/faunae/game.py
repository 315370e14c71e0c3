"""The Faunae sheet, put together."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.presentation.faunae import rows
from mm_desktop.presentation.telling import Tone
from mm_desktop.rules.faunae.tables import Counter
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.faunae import forms
from mm_desktop.ui.faunae.check_form import CheckForm
from mm_desktop.ui.faunae.sheet import Gear, Sheet
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.banners import Notice
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.layout import holding, row
from mm_desktop.ui.sheet.page import SheetParts


def _counter_act(seat: Seat, counter: Counter, keys: str) -> Act:
    return Act(
        f"{rows.COUNTERS[counter]}…", seat.when_free(partial(forms.counter, which=counter)), keys
    )


def controls(seat: Seat) -> QWidget:
    hurt = _counter_act(seat, Counter.HP, "")
    return holding(
        row(Button("Hurt or heal…", hurt.run), Button("Species…", seat.when_free(forms.species)))
    )


def acts(seat: Seat) -> list[Act | None]:
    return [
        Act("Roll the check", partial(seat.pointed.emit, (None, True)), "Ctrl+Return Ctrl+Enter"),
        _counter_act(seat, Counter.HP, "Ctrl+I"),
        _counter_act(seat, Counter.MP, "Ctrl+Shift+I"),
        None,
        Act("Species and vision…", seat.when_free(forms.species)),
        Act("Add a special skill…", seat.when_free(forms.skill)),
        Act("Add gear…", seat.when_free(forms.item)),
    ]


def notices(seat: Seat) -> list[Notice]:
    text = "That alone kills no one. The GM says what it means."
    return [Notice("At 0 hit points", text, Tone.WARNING)] * (not seat.character.left(Counter.HP))


GAME = SheetParts(
    controls=controls,
    tabs=(("Sheet", Sheet), ("Gear", Gear)),
    check_form=CheckForm,
    begin_hit=lambda seat, amount: forms.counter(seat, Counter.HP, amount),
    acts=acts,
    notices=notices,
    explain_subtitle=lambda seat: (f"{rows.VISIONS[seat.character.vision]}.", "characteristics"),
    keys=(
        ("Enter", "On a characteristic: roll it"),
        ("− and +", "On a characteristic or a counter: change it by 1"),
    ),
)
