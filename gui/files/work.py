"""What the open document is called, where it belongs, and how it stood when last saved."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.document import Document
from engine.files.recovery import Origin
from engine.session import Session


@dataclass(eq=False)
class Work:
    name: str
    saved: Document
    saved_version: object
    is_ready_made: bool = False
    # Where Save writes. An example or an imported table has no such place.
    path: Path | None = None
    # How that file stood when it was last read or written here.
    stamp: str = ""
    # The file that it was read from, of whatever kind.
    source: Path | None = None

    def is_unsaved(self, session: Session) -> bool:
        now, saved = session.document, self.saved
        edited = session.version is not self.saved_version
        if self.is_ready_made:
            # Playing an example, or trying settings on it, makes nothing that could be lost.
            by_hand = now.start is not saved.start and now.start.any() and not now.settings.hidden
            return edited and bool(
                now.points is not saved.points or now.pins != saved.pins or by_hand
            )
        moved = not np.array_equal(now.now.weights, saved.now.weights)
        return edited or moved or now.now.step != saved.now.step

    @property
    def origin(self) -> Origin:
        return Origin(self.name, str(self.path.absolute()) if self.path else "", self.stamp)
