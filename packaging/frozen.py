"""The entry point of both frozen programs, which differ only in name."""

import sys
from pathlib import Path

if Path(sys.executable).stem == "mm-sheet":
    from mm_desktop import cli

    sys.exit(cli.main())

from mm_desktop.__main__ import main

sys.exit(main())
