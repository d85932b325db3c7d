"""`python -m mstool`."""

import sys

from mstool.cli.main import main

if __name__ == "__main__":  # a spawned worker imports this module too
    sys.exit(main())
