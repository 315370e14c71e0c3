"""Pictures and downloads, fetched from a real table on loopback."""

import io
import random

import pytest
from PIL import Image

from mm_desktop.engine.values import Refused
from mm_desktop.storage.pictures import PictureStore
from mm_desktop.web.files import Files
from tests.loopback import Room, fetch


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path) as room:
        yield room


def noise(side, kind):
    target = io.BytesIO()
    pixels = random.Random(1).randbytes(side * side * 3)
    Image.frombytes("RGB", (side, side), pixels).save(target, kind)
    return target.getvalue()


def test_a_download_is_made_when_asked_for_and_has_a_safe_name(room):
    host, _ = room.open()
    files, sheet = Files(host.links, "phone", lambda: True), [b"before"]
    url = files.download('../Åsa"\r\nX: y', ".pdf", lambda: sheet[0])
    sheet[0] = b"after"
    status, headers, body = fetch(host, url, room.until)
    assert (status, body, headers["Content-Type"]) == (200, b"after", "application/pdf")
    assert headers["Content-Disposition"] == "attachment; filename*=UTF-8''%C3%85sa%20X%20y.pdf"


def test_pictures_have_their_type_and_portraits_are_small(room, tmp_path):
    host, _ = room.open()
    files, store = Files(host.links, "phone", lambda: True), PictureStore(tmp_path / "pictures")
    picture = noise(20, "PNG")
    _, headers, body = fetch(host, files.picture(store, store.keep(picture)), room.until)
    assert (headers["Content-Type"], body) == ("image/png", picture)
    _, headers, body = fetch(host, files.portrait(noise(512, "JPEG")), room.until)
    assert headers["Content-Type"] == "image/jpeg"
    assert len(body) < 15_000
    assert files.portrait(b"") == files.portrait(b"not a picture") == ""


def test_a_link_ends_with_the_right_to_see_it(room):
    host, _ = room.open()
    seated = {"one", "two"}

    def link_of(device):
        files = Files(host.links, device, lambda: device in seated)
        return files.download("Ilse", ".mmchar", lambda: b"sheet")

    one, two = link_of("one"), link_of("two")
    assert one == link_of("one") != two
    seated.remove("one")
    assert [fetch(host, url, room.until)[0] for url in (one, two, two[:-1])] == [404, 200, 404]
    host.remove("two")
    assert fetch(host, two, room.until)[0] == 404


def test_a_file_that_cannot_be_made_says_why(room):
    def refuse():
        raise Refused("Answer the question first.")

    host, _ = room.open()
    url = Files(host.links, "phone", lambda: True).download("Ilse", ".pdf", refuse)
    assert fetch(host, url, room.until)[2] == b"Answer the question first."
