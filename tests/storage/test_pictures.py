"""The store of pictures."""

import io
import random

import pytest
from PIL import Image

from mm_desktop.engine.values import Refused, Value
from mm_desktop.storage import archive, pictures
from mm_desktop.storage.pictures import PictureStore


def saved(image, kind, **options):
    target = io.BytesIO()
    image.save(target, kind, **options)
    return target.getvalue()


def test_a_photo_is_turned_upright_scaled_and_stripped(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretCamera"
    exif.get_ifd(0x8825)[1] = "N"
    photo = saved(Image.new("RGB", (4000, 2000), "red"), "JPEG", exif=exif, comment="SecretPlace")
    store = PictureStore(tmp_path)
    content = store.read(store.add(photo))
    kept = Image.open(io.BytesIO(content))
    assert kept.size == (960, 1920)
    assert not kept.getexif() and b"Secret" not in content


def test_a_picture_that_will_not_compress_still_fits_the_limit():
    noise = Image.frombytes("RGB", (1400, 1400), random.Random(1).randbytes(3 * 1400 * 1400))
    assert len(pictures.prepared(saved(noise, "BMP"), "Noise")) <= pictures.MAX_BYTES


@pytest.mark.parametrize(
    ("mode", "colour", "seen"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("1", 0, 0)]
)
def test_clear_parts_become_white_and_greys_stay(mode, colour, seen):
    content = pictures.prepared(saved(Image.new(mode, (4, 4), colour), "PNG"), "Map")
    assert Image.open(io.BytesIO(content)).getpixel((0, 0)) == (seen, seen, seen)


def test_a_picture_is_written_once_and_a_damaged_one_is_mended(tmp_path):
    store, source = PictureStore(tmp_path), saved(Image.new("RGB", (9, 9), "blue"), "PNG")
    name = store.add(source)
    before = (tmp_path / name).stat()
    assert store.add(source) == name
    assert (tmp_path / name).stat().st_ino == before.st_ino
    (tmp_path / name).write_bytes(b"scrambled")
    assert store.read(name) is None
    assert store.read(store.add(source))


def test_what_is_no_picture_is_refused_by_name(tmp_path):
    (tmp_path / "map.png").write_text("words")
    with pytest.raises(Refused, match=r"map\.png cannot be read as a picture"):
        PictureStore(tmp_path).add_file(tmp_path / "map.png")


def test_only_picture_fields_count_as_used():
    class Thing(Value, frozen=True):
        picture: str
        text: str

    used, quoted = pictures.name_of(b"one"), pictures.name_of(b"two")
    assert pictures.used_by(Thing(used, f'"picture":"{quoted}"')) == [used]


def test_an_archive_carries_pictures(tmp_path):
    held = {pictures.name_of(b"one"): b"one"}
    archive.write(tmp_path / "all", archive.Archive(archive.PortablePreferences(), pictures=held))
    assert archive.read(tmp_path / "all").pictures == held
