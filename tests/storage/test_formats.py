import json
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from mm_desktop.games.registry import game_named
from mm_desktop.play.pack_library import EXAMPLES
from mm_desktop.storage import campaign, disk, document, drafts, orders, packs
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.folders import user_folders
from mm_desktop.storage.stored import FORMAT, TooNew, encode
from tests import making
from tests.making import BRANNOCH, DATA

DECODERS = {module.SUFFIX: module.decode for module in (document, packs, campaign, drafts, orders)}
FIXTURES = sorted(path for path in (DATA / "formats").iterdir() if path.suffix in DECODERS)
PACK = EXAMPLES / "example.mmpack"


def edited(path, edit):
    data = json.loads(path.read_bytes())
    edit(data)
    return json.dumps(data).encode()


def test_the_file_is_readable_json_with_its_format_game_and_name_first():
    text = encode(making.document(name="Zoë")).decode()
    assert text.startswith('{\n "format": 2,\n "game": "machines",\n "name": "Zoë",')


@pytest.mark.parametrize("path", [BRANNOCH, PACK], ids=["character", "pack"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_resaved_by_notepad_or_a_formatter_reads_the_same(path, encoding):
    decode, text = DECODERS[path.suffix], path.read_text("utf-8")
    formatted = json.dumps(json.loads(text), sort_keys=True, indent="\t")
    for resaved in (text.replace("\n", "\r\n"), formatted):
        assert decode(resaved.encode(encoding)) == decode(path.read_bytes())


def test_another_encoding_is_refused_with_advice():
    with pytest.raises(Unreadable, match="save it again as UTF-8"):
        document.decode(BRANNOCH.read_text("utf-8").replace("−", "-").encode("cp1252"))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (
            lambda d: d["character"]["scores"].update(fear=21),
            "character.scores.fear: it may be at most 20",
        ),
        (lambda d: d["character"].update(rank="high"), "character.rank: expected a whole number"),
        (
            lambda d: d["character"].update(causes=["dread"]),
            r"character.causes\[0\]: 'dread' is not",
        ),
        (lambda d: d["character"].update(luck=3), "unknown field, luck"),
        (
            lambda d: d["character"].update(causes=["fear"] * 2001),
            "causes: it may have at most 2000",
        ),
        (lambda d: d.update(name="x" * 501), "name: it may have at most 500 characters"),
        (lambda d: d.update(portrait="AAAA" * 400_000), "portrait: it may have at most"),
        (lambda d: d.update(game="chess"), "Field game"),
        (lambda d: d.update(id="../up"), "Field id"),
        (lambda d: d.pop("character"), "lacks the field character"),
    ],
)
def test_a_wrong_value_is_refused_with_its_field(edit, message):
    with pytest.raises(Unreadable, match=message):
        document.decode(edited(BRANNOCH, edit))


def test_a_newer_format_says_so():
    with pytest.raises(TooNew, match="newer MM Desktop"):
        document.decode(
            edited(BRANNOCH, lambda d: d.update(format=FORMAT + 1, game="chess", more=1))
        )


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"", "empty"),
        (bytes(4096), "damaged"),
        (b'{"x":' + b"[" * 200_000, "nested"),
        (b"[" + b"0," * 4_000_001, "values"),
    ],
    ids=["empty", "zeros", "nested", "values"],
)
def test_junk_and_files_past_a_limit_are_refused(raw, message):
    with pytest.raises(Unreadable, match=message):
        document.decode(raw)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(disk.MAX_BYTES + 1)
    with pytest.raises(Unreadable, match="64 MiB"):
        disk.read(tmp_path / "huge")


def pry_bar(pack):
    return next(entry for entry in pack["entries"] if entry["id"] == "pry-bar")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (
            lambda d: d["entries"][1]["abilities"].update(observation=500),
            "Entry 2, “Fen folk”, field abilities.observation",
        ),
        (
            lambda d: pry_bar(d)["weapon"]["damage"].update(amount="__import__('os')"),
            "“Pry bar”, field weapon.damage: Cannot read",
        ),
        (lambda d: d["entries"][0].update(kind="hat"), "Entry 1, “Foundry-born”, field kind"),
        (lambda d: d["entries"][1].update(id="sapper"), "“Sapper”, field id"),
    ],
)
@pytest.mark.parametrize("version", [1, FORMAT])
def test_a_faulty_pack_is_refused_with_its_entry_and_field(edit, message, version):
    with pytest.raises(Unreadable, match=message):
        packs.decode(edited(PACK, lambda d: (edit(d), d.update(format=version))))


def test_a_slip_in_a_hand_written_pack_of_format_1_is_given_its_line():
    with pytest.raises(Unreadable, match="on line 3"):
        packs.decode(b'{"format": 1,\n"game": "machines"\n"id": "ours"}')


def test_a_packs_words_may_be_capitalised():
    typed = edited(
        PACK, lambda d: d["entries"][3].update(kind="Class", affinities=["TECHNOLOGY", " Weapon"])
    )
    assert packs.decode(typed) == packs.decode(PACK.read_bytes())


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def use(path, raw):
    with suppress(Unreadable):
        value = DECODERS[path.suffix](raw)
        assert DECODERS[path.suffix](encode(value)) == value
        if path.suffix == document.SUFFIX:
            assert game_named(value.game).presenter.text(value.so_far())


@settings(max_examples=400)
@given(st.sampled_from(FIXTURES), st.randoms(use_true_random=True), any_json | st.integers(-2, 30))
def test_any_wrong_value_gives_a_result_or_a_refusal(path, random, wrong):
    data = node = json.loads(path.read_bytes())
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], dict | list) or not node[key] or random.random() < 0.1:
            break
        node = node[key]
    node[key] = wrong
    use(path, json.dumps(data).encode())


@settings(max_examples=400)
@given(st.sampled_from(FIXTURES), st.floats(0, 1), st.integers(0, 50), st.binary(max_size=6))
def test_any_damaged_bytes_give_a_result_or_a_refusal(path, where, cut, junk):
    raw = path.read_bytes()
    at = int(where * len(raw))
    use(path, raw[:at] + junk + raw[at + cut :])


@given(
    st.text()
    | st.sampled_from(["CON", "nul.txt", "a/b\\c", "..", "x" * 500, "李" * 500, "𠀀" * 500])
)
def test_any_name_makes_a_safe_file_name(name):
    file_name = making.document(name=name[:500]).file_name("-shared.mmchar")
    assert not set(file_name) & set('<>:"/\\|?*') and file_name.isprintable()
    assert len(file_name.encode()) < 220 and file_name[0] not in ". -"


def test_an_empty_xdg_setting_is_ignored(monkeypatch):
    monkeypatch.delenv("MM_DESKTOP_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    usual = user_folders().home
    monkeypatch.setenv("XDG_DATA_HOME", "")
    assert user_folders().home == usual
