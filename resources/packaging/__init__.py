"""Builds the self-contained app: `./run bundle`. Nothing here ships with it."""

from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
WORK, DIST = ROOT / "build" / "bundle", ROOT / "dist"
