import sys
import time

from tools.simulation.evening import run

if __name__ == "__main__":
    began = time.monotonic()
    print(dict(run(range(int(sys.argv[1]) if sys.argv[1:] else 100))))
    print(f"{time.monotonic() - began:.0f} s")
