"""The keyboard in forms, and what a closed form leaves behind."""

import ctypes
import gc
import platform

import pytest

from tests.making import BRAMBLE, document


def test_enter_still_saves_after_turning_to_another_tab(user):
    opened = user.open(document())
    user.menu("Override")
    user.fill("Physique: Base", 7)
    user.turn_to("Damage")
    user.press("Return")
    assert opened.character.bought.physique == 7


def test_typing_goes_on_after_a_first_digit_and_replaces_a_suggestion(user):
    opened = user.open(document())
    user.click("More")
    user.menu("Save this check")
    user.type("Shove")
    user.press("Return")
    assert opened.character.favourites[0].name == "Shove"
    user.start(opened.path, gm=True)
    user.click_cell("The party", 0, 1)
    user.type("12")
    assert user.find("Amount").text() == "12"


def test_fields_that_a_menu_opens_take_the_keyboard(user):
    user.open(document())
    user.click("More")
    user.menu("Oppose")
    assert user.window.focusWidget() is user.find("Their ability")


def test_a_forced_tick_does_not_outlast_its_cause(user):
    user.start(user.start(BRAMBLE).opened.path, gm=True)
    user.pause()
    user.menu("Call a check")
    user.pick("Common check", "Estimate")
    assert user.find("Only you see it").isChecked()
    user.pick("Common check", "Hide")
    assert not user.find("Only you see it").isChecked()


class _Mallinfo(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = (("counts", ctypes.c_size_t * 10),)


def allocated_kib():
    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = _Mallinfo
    counts = mallinfo().counts
    mapped, in_use = counts[4], counts[7]
    return (mapped + in_use) / 1024


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="It asks glibc what is allocated.")
def test_opening_a_form_again_and_again_keeps_memory_flat(user):
    user.open(document())

    def open_and_close(times):
        for _ in range(times):
            user.menu("Override")
            user.dialog.reject()
            user.pause()

    open_and_close(5)  # These fill the caches of fonts and styles.
    before = allocated_kib()
    open_and_close(25)
    assert (allocated_kib() - before) / 25 < 2
