import pytest

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.play.campaign_library import add_files, new_campaign, open_campaign, watch_folder
from mm_desktop.table.host import HostSession
from tests.making import document, workspace_at
from tests.tables import Network


class Table:
    """A GM's laptop with a campaign, a watched folder and a network."""

    def __init__(self, root, name="gm"):
        self.root, self.laptops, self.network = root, [], Network()
        self.folder = root / f"{name}-table"
        self.folder.mkdir()
        self._host(new_campaign(workspace_at(root / name), "Ashfall"))
        watch_folder(self.campaign, self.folder)

    def _host(self, campaign):
        self.campaign, self.workspace = campaign, campaign.workspace
        self.host = self.network.host = HostSession(campaign, self.network.send)

    def restart(self):
        """The GM's app ends without warning, and starts again."""
        for line in self.network.lines.values():
            line.session.disconnected()
        self._host(open_campaign(workspace_at(self.workspace.folders.home), self.campaign.path))
        self.campaign.rescan()

    def laptop(self, name):
        self.laptops.append(workspace_at(self.root / name))
        return self.laptops[-1]

    def local(self, name="Ann", character=None):
        opened = self.workspace.library.add(document(character, name))
        add_files(self.campaign, [opened.path])
        return opened

    def player(self, way, name="Ilse", character=None, **fields):
        """A character on a laptop of its own, at the table by the `network`, `folder` or `both`."""
        laptop = self.laptop(name)
        opened = laptop.library.add(document(character, name, **fields))
        if way != "network":
            laptop.sharing.share(opened, self.folder)
        if way != "folder":
            self.network.join(name, opened)
        self.settle()
        return opened

    def order(self, command, *whom):
        ids = [each.value.id for each in whom] or self.campaign.names
        self.campaign.run(GiveOrders("the order", dict.fromkeys(ids, command)))

    def member(self, opened):
        return self.campaign.party.member(opened.value.id)

    def settle(self):
        for _ in range(3):
            for laptop in (*self.laptops, self.workspace):
                laptop.sync()
            for line in self.network.lines.values():
                line.flush()
            self.campaign.rescan()


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.fixture
def other_table(tmp_path):
    return Table(tmp_path, "other-gm")


@pytest.fixture(params=["network", "folder", "both"])
def way(request):
    return request.param
