"""The laptops of an evening, and the sync tool between their folders."""

import os
from contextlib import suppress
from datetime import timedelta

from mm_desktop.campaign.commands import AskPlayers, GiveOrders
from mm_desktop.engine.values import Refused
from mm_desktop.play.campaign_library import add_files, new_campaign, open_campaign, watch_folder
from mm_desktop.play.requests import settle, waiting_requests
from mm_desktop.play.stand_ins import hand_back, play_for_owner
from mm_desktop.table.host import HostSession
from tests import making
from tests.tables import Network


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
