"""Starts Boundary Lab from a checkout."""

import sys

from gui.cli import main

if __name__ == "__main__":
    sys.exit(main())
