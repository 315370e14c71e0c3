"""The Info dictionary is whole, whichever PySide6 wrote it."""

import re

from mm_desktop.pdf import export


def test_the_info_dictionary_is_closed(qapp):
    export.start_without_a_screen()
    content = export.render(export.compose(export.PrintJob("a4", blank="machines")))
    assert re.search(rb"/Trapped /False\s*>>\nendobj", content)


def test_a_sound_file_is_left_alone_even_if_an_object_is_the_number_2():
    sound = b"1 0 obj\n<<\n/Trapped /False\n>>\nendobj\n9 0 obj\n2\nendobj\n"
    assert export.mend_info(sound) == sound
