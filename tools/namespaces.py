"""Three pretend laptops on one pretend Wi-Fi, with no way out to any real network.

    python -m tools.namespaces "COMMAND" "COMMAND" "COMMAND" [--cut 2:10:20] [--seconds 60]

Laptop N is a network namespace with the address 192.168.77.N. The bridge that joins them has a
namespace of its own, so this machine's network is never touched. The namespaces have no names:
each ends with its last process, however this program ends. It needs Linux, iproute2 and root.
"""

import argparse
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

LAPTOPS = (1, 2, 3)
_BRIDGE = 0
_DIES_WITH_US = ("setpriv", "--pdeathsig", "KILL")


def address_of(number):
    return f"192.168.77.{number}"


class Namespaces:
    """A context manager. Leaving it ends all that was started inside."""

    def __enter__(self):
        with ExitStack() as self._cleanup:
            self._holders = {number: self._new_namespace() for number in (_BRIDGE, *LAPTOPS)}
            self.ip(_BRIDGE, "link add name wifi type bridge mcast_snooping 0")
            self.ip(_BRIDGE, "link set dev wifi up")
            for number in LAPTOPS:
                peer = f"peer name wlan0 netns {self._holders[number]}"
                self.ip(_BRIDGE, f"link add name port{number} type veth {peer}")
                self.ip(_BRIDGE, f"link set dev port{number} master wifi up")
                self.ip(number, "link set dev lo up")
                self.ip(number, "link set dev wlan0 up")
                self.move(number, address_of(number))
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def start(self, number, command, **options):
        """Start a command on a laptop. The options are those of `subprocess.Popen`."""
        return self._spawn([*self._enter(number), *command], **options)

    def ip(self, number, words):
        subprocess.run([*self._enter(number), "ip", *words.split()], check=True, timeout=10)

    def cut(self, number):
        """Lose all of a laptop's packets. Its own link stays up, so it is given no sign."""
        self.ip(_BRIDGE, f"link set dev port{number} nomaster")

    def mend(self, number):
        self.ip(_BRIDGE, f"link set dev port{number} master wifi")

    def move(self, number, address):
        """Give a laptop another address."""
        self.ip(number, "-4 address flush dev wlan0")
        self.ip(number, f"address add {address}/24 dev wlan0")

    def _enter(self, number):
        return "nsenter", f"--net=/proc/{self._holders[number]}/ns/net"

    def _new_namespace(self):
        """The id of a process that keeps a new namespace alive."""
        holder = self._spawn(
            ["unshare", "--net", "sh", "-c", "echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        # Until it says so, it is still in this machine's own namespace.
        if holder.stdout.readline() != b"ready\n":
            raise OSError("A network namespace could not be made. That needs root.")
        return holder.pid

    def _spawn(self, command, **options):
        process = subprocess.Popen([*_DIES_WITH_US, *command], start_new_session=True, **options)
        self._cleanup.callback(_end, process)
        return process


def _end(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait(10)


def _cut(text):
    laptop, start, end = text.split(":")
    if int(laptop) not in LAPTOPS:
        raise ValueError(laptop)
    return int(laptop), float(start), float(end)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commands", nargs="+", metavar="COMMAND", help="one for each laptop")
    parser.add_argument("--seconds", type=float, default=60, help="end them all after this long")
    parser.add_argument(
        "--cut", type=_cut, metavar="LAPTOP:FROM:TO", help="cut a laptop off between these seconds"
    )
    options = parser.parse_args()
    if len(options.commands) > len(LAPTOPS):
        parser.error("there are only three laptops")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with Namespaces() as network:
        commands = enumerate(options.commands, start=1)
        running = [network.start(number, shlex.split(command)) for number, command in commands]
        steps, began = [], time.monotonic()
        if options.cut:
            laptop, start, end = options.cut
            steps = [(start, network.cut), (end, network.mend)]
        while (now := time.monotonic() - began) < options.seconds:
            if all(each.poll() is not None for each in running):
                return int(any(each.returncode for each in running))
            if steps and now >= steps[0][0]:
                steps.pop(0)[1](laptop)
            time.sleep(0.05)
    return f"Ended after {options.seconds:g} seconds."


if __name__ == "__main__":
    sys.exit(main())
