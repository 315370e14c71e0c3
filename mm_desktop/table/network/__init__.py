"""Carries bytes between the GM's laptop and the devices that it has let in.

Start at `network.Network`. `server`, `dialer`, `pipe`, `mdns` and `thread` run on the network's
thread, and are imported only when they are needed. The rest belongs to the main thread.
"""
