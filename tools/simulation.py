"""Seeded evenings over both transports, with every mishap: `python -m tools.simulation [COUNT]`.

The laptops are real workspaces with real files. The seed decides when each disk job runs, what a
sync tool and the network deliver or lose, who crashes, and how wrong each clock is.
"""

import os
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from pathlib import Path
from unittest import mock

from mm_desktop.campaign.commands import AskPlayers, GiveOrders
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.faunae.rules.tables import Characteristic
from mm_desktop.games.machines.rules import commands as machines
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import TRACKS, Ability
from mm_desktop.play.campaign_library import add_files, new_campaign, open_campaign, watch_folder
from mm_desktop.play.hand_over import hand_back, play_for_owner
from mm_desktop.play.requests import settle, waiting_requests
from mm_desktop.storage import document
from mm_desktop.table import role_views
from mm_desktop.table.host import HostSession
from mm_desktop.table.whispers import Conversation
from tests import making
from tests.random_play import random_answer
from tests.tables import Network
from tools.goods import Goods

STEPS = 150
MOST_ROUNDS_TO_SETTLE = 100


class Laptop:
    """A workspace whose disk jobs wait until the evening runs them."""

    def __init__(self, evening, name):
        self.evening, self.name, self.home = evening, name, evening.root / name
        self.clock_error = timedelta(hours=evening.chance.choice((0, 0, 1, -1, 9_000)))
        self.start()

    def start(self):
        self.evening.active, self.jobs = self, []
        self.workspace = making.workspace_at(self.home, self.evening.chance.random())
        self.workspace.worker.patience = 0
        self.workspace.worker.on_start = lambda: self.jobs.append(self.evening.started.pop())

    def work(self):
        """Let one job reach the disk, and perhaps hear that it has."""
        if self.jobs:
            self.jobs.pop(self.evening.chance.randrange(len(self.jobs)))()
        if self.evening.chance.random() < 0.7:
            self.workspace.worker.deliver()

    def finish_work(self):
        self.evening.active = self
        for _ in range(1_000):
            if not self.workspace.worker.busy_lanes:
                return
            self.work()
        raise AssertionError("the disk never comes to rest")

    def tick(self):
        self.workspace.start_sync()


class Player(Laptop):
    def __init__(self, evening, name):
        super().__init__(evening, name)
        self.opened = self.workspace.library.add(evening.new_character(name))
        self.workspace.library.remember(self.opened.path)
        self.finish_work()

    def crash(self):
        self.start()
        self.opened = self.workspace.library.open(self.opened.path)
        for gm in self.evening.gms:
            if line := gm.network.lines.get(self.name):
                self.evening.active = gm
                gm.host.disconnected(self.name)
                line.is_open = False
                gm.network.join(self.name, self.opened)


class Gm(Laptop):
    def __init__(self, evening, name):
        super().__init__(evening, name)
        self.network, self.folder = Network(), evening.root / f"{name}-table"
        self.folder.mkdir()
        self.campaign = new_campaign(self.workspace, name)
        watch_folder(self.campaign, self.folder)
        own = self.workspace.library.add(evening.new_character(f"Friend of {name}"))
        self.finish_work()
        add_files(self.campaign, [own.path])
        self.host = self.network.host = HostSession(self.campaign, self.network.send)
        self.given = []
        """Each order so far: whom it is for, its id and its number."""
        self.undone = set()

    def tick(self):
        super().tick()
        self.campaign.start_rescan()

    def give_orders(self):
        chance, members = self.evening.chance, self.campaign.party.members
        chosen = chance.sample(members, chance.randint(1, len(members)))
        commands = {member.id: self.evening.random_command() for member in chosen}
        before = self.campaign.value
        self.campaign.run(chance.choice((GiveOrders, AskPlayers))("the orders", commands))
        after = self.campaign.value
        for order in (*after.carried_out, *after.outbox):
            if order.sequence > before.seat(order.to).sent and not order.is_from_a_player:
                self.given.append((order.to, order.id, order.sequence, self.campaign.done[-1].key))

    def undo(self):
        if self.campaign.done and self.campaign.done[-1].label == "the orders":
            key = self.campaign.done[-1].key
            self.undone |= {order for _, order, _, step in self.given if step == key}
            self.campaign.undo()

    def settle_requests(self):
        requests = waiting_requests(self.campaign)
        settle(self.campaign, requests)
        self.evening.counts["requests settled"] += len(requests)

    def hand_over(self):
        member = self.evening.chance.choice(self.campaign.party.members)
        with suppress(Refused):
            (hand_back if member.is_stand_in else play_for_owner)(self.campaign, member.id)
            self.evening.counts["hand-overs"] += 1

    def crash(self):
        self.start()
        self.campaign = open_campaign(self.workspace, self.campaign.path)
        seat = self.campaign.value.seat
        kept = {step for to, _, number, step in self.given if number <= seat(to).sent}
        lost = [each for each in self.given if each[2] > seat(each[0]).sent]
        assert not any(step in kept for *_, step in lost), "a command reached only some"
        self.evening.never_given |= {order for _, order, _, _ in lost}
        self.given = [each for each in self.given if each not in lost]
        self.host = self.network.host = HostSession(self.campaign, self.network.send)
        self.campaign.start_rescan()
        for line in self.network.lines.values():
            line.session.disconnected()
            line.is_open = False
            line.up.clear()
            line.down.clear()


class SyncTool:
    """Copies order files one way and a shared copy the other: late, cut short, or out of date."""

    def __init__(self, chance, gm_folder, player_folder):
        self.chance, self.ends = chance, (gm_folder, player_folder)
        self.seen, self.writes = {}, 0

    def _sources(self):
        gm, player = self.ends
        from_gm = (*gm.glob("*.mmorder"), *gm.glob("*.mmparty"))
        found = {player / path.name: path.read_bytes() for path in from_gm}
        return found | {gm / path.name: path.read_bytes() for path in player.glob("*.mmchar")}

    def _write(self, path, content):
        if not path.exists() or path.read_bytes() != content:
            path.write_bytes(content)
            self.writes += 1
            os.utime(path, (self.writes, self.writes))

    def step(self):
        for path, content in sorted(self._sources().items()):
            if content not in self.seen.setdefault(path, []):
                self.seen[path].append(content)
        for path in self.chance.sample(sorted(self.seen), (len(self.seen) + 1) // 2):
            versions, luck = self.seen[path], self.chance.random()
            if luck < 0.1:
                path.unlink(missing_ok=True)
            elif luck < 0.2:
                self._write(path, versions[-1][:200])
            else:
                self._write(path, self.chance.choice(versions) if luck < 0.4 else versions[-1])

    def catch_up(self):
        sources = self._sources()
        for path in self.ends[1].glob("*.mmorder"):
            if path not in sources:
                path.unlink()
        for path, content in sources.items():
            self._write(path, content)


class Evening:
    """One or two GMs, and players who reach them by the network, a folder or both."""

    def __init__(self, root, seed):
        self.root, self.chance = root, random.Random(seed)
        self.game = ("machines", "faunae")[seed % 2]
        self.started, self.active, self.whispered = [], None, {}
        self.goods = Goods(self.game, self.chance)
        self.counts, self.never_given, self.shown = Counter(), set(), {}

    def play(self):
        with ExitStack() as stack:
            for name, stand_in in self._stand_ins().items():
                stack.enter_context(mock.patch(name, stand_in))
            self._gather()
            for _ in range(STEPS):
                self._step()
                self._check_that_no_board_goes_back()
            self._settle()
            self._check()
        return self.counts

    def _stand_ins(self):
        evening = self

        class Thread:
            def __init__(self, target, daemon):
                self.start = lambda: evening.started.append(target)

        class Clock:
            @staticmethod
            def now():
                return datetime.now() + evening.active.clock_error

        return {
            "mm_desktop.storage.worker.Thread": Thread,
            "mm_desktop.storage.stored.datetime": Clock,
            "os.urandom": random.Random(self.chance.random()).randbytes,
            "os.fsync": lambda descriptor: None,
        }

    def new_character(self, name):
        character = Animal() if self.game == "faunae" else making.hero()
        return making.document(self.goods.deal(character, name), name, self.game)

    def random_command(self):
        """One that always leaves a chronicle entry. Some ask a question."""
        if self.game == "faunae":
            check = faunae.Attempt((Characteristic.AGILITY,))
            return self.chance.choice((check, faunae.ChangeCharacteristic(Characteristic.SPEED, 1)))
        hit = machines.Hit(self.chance.choice(TRACKS), "1d3")
        check = machines.MakeCheck(Check(Ability.FOCUS))
        return self.chance.choice((hit, check, machines.GainExperience(1)))

    def _gather(self):
        self.gms = [Gm(self, f"gm{at}") for at in range(self.chance.choice((1, 1, 2)))]
        self.players, self.sync_tools = [Player(self, f"player{at}") for at in range(2)], []
        for gm in self.gms:
            for player in self.players:
                self.active, ways = player, self.chance.choice(("network", "folder", "both"))
                if ways != "network":
                    (folder := self.root / f"{gm.name}-table-of-{player.name}").mkdir()
                    player.workspace.sharing.share(player.opened, folder)
                    self.sync_tools.append(SyncTool(self.chance, gm.folder, folder))
                if ways != "folder":
                    gm.network.join(player.name, player.opened)
        self._round()
        self._round()

    def _step(self):
        chance = self.chance
        gm, player = chance.choice(self.gms), chance.choice(self.players)
        laptop = chance.choice((gm, player))
        line = gm.network.lines.get(player.name)
        weights = {"work": 30, "tick": 12, "pass": 22, "sync": 8, "orders": 8, "play": 8}
        weights |= {"settle": 2, "undo": 1.5, "hand over": 1.5, "drop": 3, "crash": 2}
        weights |= {"give": 7, "whisper": 3}
        (what,) = chance.choices(list(weights), list(weights.values()))
        self.active = gm if what in ("orders", "settle", "undo", "hand over") else laptop
        if what == "work":
            for _ in range(4):
                laptop.work()
        elif what == "tick":
            laptop.tick()
        elif what == "pass" and line:
            self._pass_messages(line, gm, player)
        elif what == "sync" and self.sync_tools:
            chance.choice(self.sync_tools).step()
        elif what == "orders" and gm.campaign.party.members:
            gm.give_orders()
        elif what == "settle":
            gm.settle_requests()
        elif what == "undo":
            gm.undo()
        elif what == "hand over" and gm.campaign.party.members:
            gm.hand_over()
        elif what == "whisper" and line:
            self._whisper(laptop, gm, player)
        elif what == "give":
            self.counts["gifts"] += self.goods.give(chance.choice(self._characters_on(laptop)))
        elif what == "play":
            self._play(chance.choice(self._characters_on(laptop)))
        elif what == "drop" and line and line.is_open:
            self.active = gm
            line.drop()
            self.counts["dropped connections"] += 1
        elif what == "crash":
            laptop.crash()
            self.shown = {key: each for key, each in self.shown.items() if key[0] is not laptop}
            self.counts["crashes"] += 1

    def _whisper(self, speaker, gm, player):
        side = self._conversations(gm, player)[speaker is player]
        side.say(text := f"{speaker.name} {self.counts['whispers']:04}")
        self.counts["whispers"] += 1
        if self.chance.random() < 0.5:
            speaker.finish_work()
            self.whispered.setdefault((gm, player), set()).add(text)

    def _conversations(self, gm, player):
        return (
            Conversation(gm.campaign, player.opened.value.id),
            Conversation(player.opened, gm.campaign.value.id),
        )

    def _check_whispers(self, gm, player):
        """One that a crash has taken before it was saved is on neither side."""
        ours, theirs = ([e.text for e in side.whispers] for side in self._conversations(gm, player))
        assert sorted(ours) == sorted(theirs) == sorted(set(ours)), "the whispers differ"
        assert self.whispered.get((gm, player), set()) <= set(ours), "a whisper is lost"
        said = [text for text in ours if text.startswith(player.name)]
        assert said == sorted(said), "whispers are swapped"

    def _characters_on(self, laptop):
        if laptop in self.players:
            return [laptop.opened]
        return [member.opened for member in laptop.campaign.party.members if member.opened]

    def _play(self, opened):
        if opened.request and self.chance.random() < 0.5:
            question, command = opened.question_id, opened.waiting.command
            opened.take_up(question, command)
            opened.take_up(question, command)
        elif opened.question:
            question, answer = opened.question_id, random_answer(self.chance, opened.question)
            opened.answer(question, answer)
            opened.answer(question, answer)
        else:
            opened.run(self.random_command())

    def _pass_messages(self, line, gm, player):
        if not line.is_open:
            self.active = gm
            line.connect()
        for _ in range(self.chance.randint(1, 6)):
            self.active, queue, pass_on = self.chance.choice(
                ((gm, line.up, line.pass_up), (player, line.down, line.pass_down))
            )
            if queue:
                if self.chance.random() < 0.1:
                    queue.appendleft(queue[0])
                pass_on()

    def _check_that_no_board_goes_back(self):
        for gm in self.gms:
            for member in gm.campaign.party.members:
                if sheet := member.saved_sheet:
                    assert sheet.descends_from(self.shown.get((gm, member.id), sheet))
                    self.shown[gm, member.id] = sheet

    def _round(self):
        """Everything gets through, once."""
        for laptop in (*self.players, *self.gms):
            for tool in self.sync_tools:
                tool.catch_up()
            self.active = laptop
            laptop.tick()
            laptop.finish_work()
        for gm in self.gms:
            self.active = gm
            for line in gm.network.lines.values():
                if not line.is_open:
                    line.connect()
                line.flush()

    def _settle(self):
        quiet = 0
        for _ in range(MOST_ROUNDS_TO_SETTLE):
            self._round()
            busy = any(gm.campaign.value.outbox for gm in self.gms)
            for laptop in (*self.gms, *self.players):
                self.active = laptop
                for opened in self._characters_on(laptop):
                    busy = busy or bool(opened.question) or opened.file.unsaved
                    busy = busy or bool(opened.value.outgoing)
                    if opened.question:
                        opened.answer(opened.question_id, opened.question.declined)
                    if opened.value.played is not None:
                        busy = True
                        hand_back(laptop.campaign, opened.value.id)
            quiet = 0 if busy else quiet + 1
            if quiet == 2:
                return
        raise AssertionError("the table never settles")

    def _check(self):
        owned = [
            each for laptop in (*self.gms, *self.players) for each in self._characters_on(laptop)
        ]
        files = {each.value.id: document.decode(each.path.read_bytes()) for each in owned}
        self.counts["gifts that came back"] += self.goods.check(files.values())
        for gm in self.gms:
            self.active, members = gm, gm.campaign.party.members
            assert len(members) == len(self.players) + 1, "someone is missing from the board"
            for member in members:
                seen, real = (
                    role_views.for_the_gm(each) for each in (member.document, files[member.id])
                )
                assert seen == real, f"the board disagrees with {member.name}"
                self._check_orders(gm, files[member.id])
            for player in self.players:
                self._check_whispers(gm, player)
            rolls = tuple(role_views.public_rolls(gm.campaign.value, 6))
            seen = {line.session.rolls.lines for line in gm.network.lines.values()}
            assert seen <= {rolls}, (seen, rolls)
            problems = {line.session.problem for line in gm.network.lines.values()}
            assert problems <= {""}, problems

    def _check_orders(self, gm, sheet):
        entries = [entry.id for entry in sheet.chronicle]
        assert len(entries) == len(set(entries)), "something happened twice"
        assert self.never_given.isdisjoint(entries), "a forgotten order was applied"
        given = [order for to, order, _, _ in gm.given if to == sheet.id and order not in gm.undone]
        assert [each for each in entries if each in given] == given, "orders are lost or swapped"
        self.counts["orders"] += len(given)
        # A chronicle could be right and the sheet wrong, so count one kind of command in both.
        if self.game == "machines":
            gains = sum(entry.title.startswith("Experience") for entry in sheet.chronicle)
            assert sheet.character.experience == gains
        else:
            gains = sum(entry.title.startswith("Speed") for entry in sheet.chronicle)
            assert sheet.character.characteristics.speed == 1 + gains


def run(seeds):
    """Play these evenings, and count what happened in them. One that ends wrongly raises."""
    counts = Counter()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                counts += Evening(Path(scratch).resolve(), seed).play()
            except Exception as error:
                error.add_note(f"In the evening with seed {seed}.")
                raise
        counts["evenings"] += 1
    return counts


if __name__ == "__main__":
    began = time.monotonic()
    print(dict(run(range(int(sys.argv[1]) if sys.argv[1:] else 100))))
    print(f"{time.monotonic() - began:.0f} s")
