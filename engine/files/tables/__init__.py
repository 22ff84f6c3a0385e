"""Reading people's tables as points, and writing points as a table. See docs/tables.md."""

from engine.files.tables.columns import Column
from engine.files.tables.convert import Imported, to_points
from engine.files.tables.guessing import Choice, guess
from engine.files.tables.reading import read_table, table_from_text
from engine.files.tables.source import Progress
from engine.files.tables.table import Table
from engine.files.tables.writing import points_as_cells, points_csv

__all__ = [
    "Choice",
    "Column",
    "Imported",
    "Progress",
    "Table",
    "guess",
    "points_as_cells",
    "points_csv",
    "read_table",
    "table_from_text",
    "to_points",
]
