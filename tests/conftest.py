import gc
import os

import pytest
from hypothesis import settings
from PySide6.QtCore import QCoreApplication, Qt

from gui.cli.qt import load_qt
from gui.widgets.overrides import guard_overrides
from tests.screen import private_screen

# As in the app: BLAS threads only get in the way of arrays this narrow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# As in the app, Qt's classes are built only as they are used.
load_qt()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As in the app: what is loaded by now stays, so no search for garbage need go through it."""
    gc.freeze()


@pytest.fixture(scope="session")
def qapp_args():
    """pytest-qt asks for these before it makes the application, so the screen is ready by then."""
    with private_screen():
        # As in the app, garbage is only ever collected on the window's thread.
        gc.disable()
        guard_overrides()
        # A test cannot reach into the system's own dialogs.
        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        yield ["boundary-lab"]
        gc.enable()
