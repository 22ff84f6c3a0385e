"""Loading Qt and pyqtgraph, without two slow habits of theirs that nothing here needs."""

import builtins
import sys
from importlib import import_module


def load_qt() -> None:
    _load_pyside()
    _load_pyqtgraph()


def _load_pyside() -> None:
    """PySide replaces Python's importer with one that reads the source of every later module.

    That serves only `from __feature__ import …`, which nothing here uses.
    """
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain


def _load_pyqtgraph() -> None:
    """PySide builds a class when it is first used, but pyqtgraph asks for every one.

    It copies all that `dir` lists in three of Qt's modules into empty ones of its own. So it is
    given Qt's modules in their place, and they list nothing until it has loaded.
    """
    listings = {}
    for name in ("QtCore", "QtGui", "QtWidgets"):
        module = sys.modules[f"pyqtgraph.Qt.{name}"] = import_module(f"PySide6.{name}")
        listings[module] = module.__dir__
        vars(module)["__dir__"] = list
    import_module("pyqtgraph")
    for module, listing in listings.items():
        vars(module)["__dir__"] = listing
