"""Seeded evenings over both transports, with every mishap: `python -m tools.simulation [COUNT]`.

The laptops are real workspaces with real files. The seed decides when each disk job runs, what a
sync tool and the network deliver or lose, who crashes, and how wrong each clock is.
"""
