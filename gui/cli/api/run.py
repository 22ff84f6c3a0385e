"""A finished run, as Python sees it. Whatever takes time is worked out when first asked for."""

import os
from argparse import Namespace
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from engine.document.document import Document
from engine.errors import InputError
from engine.export.saving import spare_inputs
from engine.files import documents
from engine.files.atomic import write_whole
from engine.language import tr
from engine.maths.arrays import Floats
from engine.training.folds import CrossValidation
from engine.training.frame import Frame
from engine.training.runner import Runner
from gui.cli.api import process
from gui.cli.api.data import Data
from gui.cli.api.history import history_of
from gui.cli.api.options import public
from gui.cli.api.places import places_of
from gui.cli.api.player import Player
from gui.cli.train import cross_validated, report_text, whole_report


class Run:
    """What `train` and `load` return. It never changes, and shows in a notebook as its picture."""

    def __init__(
        self, data: Data, options: Namespace, reached: Document | Frame, seconds: float
    ) -> None:
        self._data, self._options, self._reached, self._seconds = data, options, reached, seconds
        self._document = reached.document if isinstance(reached, Frame) else reached

    @cached_property
    def _frame(self) -> Frame:
        if isinstance(self._reached, Frame):
            return self._reached
        return Runner(draws_curve=False).frame(self._reached)

    @property
    def weights(self) -> Floats | Any:
        """One for each feature, in X's units. Several classes have a row each.

        With hidden layers it is a list, which has such rows for each layer.
        """
        return self._of_each_unit(slice(-1))

    @property
    def bias(self) -> float | Any:
        """An array for several classes, and a list of arrays for hidden layers."""
        bias = self._of_each_unit(-1)
        return float(bias) if self._document.has_one_score else bias

    def _of_each_unit(self, part: slice | int) -> Any:
        document = self._document
        layers = [layer[:, part] + 0.0 for layer in document.model.layers(document.now.weights)]
        if document.settings.hidden:
            return layers
        return layers[0][0] if document.has_one_score else layers[0]

    @property
    @public
    def report(self) -> dict[str, Any]:
        """What `boundary-lab train --json` prints."""
        return deepcopy(self._facts)

    @cached_property
    def _folds(self) -> CrossValidation | None:
        return cross_validated(self._frame, self._options)

    @cached_property
    def _facts(self) -> dict[str, Any]:
        return whole_report(self._data.opened, self._frame, self._seconds, self._folds)

    @cached_property
    @public
    def history(self) -> Floats:
        """A row for the start and one for each step, with the bias last. It is read-only."""
        rows = history_of(self._frame)
        rows.flags.writeable = False
        return rows

    @public
    def predict(self, X: object) -> NDArray[Any]:
        """The label for each row of X, as y wrote it. A data frame's columns go by their names."""
        said = self._frame.predictions_at(places_of(X, self._document))
        return self._data.answers[said.astype(int)] if self._document.has_classes else said

    @public
    def save(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """Writes a .boundary file, for `load`, the window and the command line.

        It replaces a file that `save` wrote, so a cell can be run again. Any other, such as one
        since saved from the window, needs `force`. It never replaces the run's own input.
        """
        out = Path(path).expanduser()
        if out.suffix.lower() != documents.SUFFIX:
            raise InputError(tr("The file's name must end in {ending}.", ending=documents.SUFFIX))
        spare_inputs(out, [self._data.source])
        if out.is_file() and not (force or documents.is_from_script(out)):
            raise InputError(
                tr(
                    "“{name}” already exists, and may hold other work; to replace it, add "
                    "force=True.",
                    name=out.name,
                )
            )
        write_whole(out, documents.encode(self._kept, from_script=True))

    @public
    def animate(self) -> Player:
        """For a notebook: the run in pictures, with a slider. It needs no display."""
        if self._document.now.step == self._document.first_step:
            raise InputError(tr("This run has no steps, so there is nothing to play."))
        return Player(process.film(self._kept))

    @public
    def show(self) -> None:
        """Opens the run in the window, and returns while that stays open."""
        process.show(self._kept)

    @cached_property
    def _kept(self) -> Document:
        return self._data.to_keep(self._document)

    @cached_property
    def _picture(self) -> bytes:
        return process.picture(self._kept)

    @public
    def _repr_png_(self) -> bytes:
        return self._picture

    @public
    def __repr__(self) -> str:
        """What `boundary-lab train` prints."""
        return "\n".join(filter(None, report_text(self._frame, self._facts, self._folds)))
