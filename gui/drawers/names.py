"""The names of the axes and classes, and the ranges on show."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from engine.document import edits, plane
from engine.document.document import Document
from engine.document.points import MOST_CLASSES, checked_values
from engine.document.viewport import is_edge_on
from engine.errors import InputError
from engine.language import Phrase, tr, trc
from engine.plots import sentences
from engine.words.facing import edge_axis_names
from engine.words.numbers import number, parse_number
from gui.drawers.drawer import Drawer, When, Worded, always
from gui.widgets.field import Field
from gui.widgets.layout import Hairline, row
from gui.widgets.text import Text

_RANGES = ("x_range", "y_range")
_END_TITLES = (Phrase("Across from"), Phrase("Across to")), (Phrase("Up from"), Phrase("Up to"))


def _has_two_classes(document: Document) -> bool:
    return len(document.points.class_names) == 2


def _axis_names(document: Document) -> tuple[str, str]:
    if is_edge_on(document.viewport, document.features):
        return edge_axis_names(document, has_boundary=True)
    return plane.axis_names(document)


class NamesDrawer(Drawer):
    key, title = "names", Phrase("Names and axes")
    lists_hidden_controls = False

    def build(self) -> None:
        titles = tr("First feature"), tr("Second feature"), tr("Third feature")
        for index, title in enumerate(titles):
            self._add_name(f"feature {index}", title, "feature_names", index)
        self.add_field(
            "label",
            tr("Label"),
            lambda document: document.points.label_name,
            lambda text: self.session.edit_points(
                tr("Rename"), lambda p: replace(p, label_name=_name(text))
            ),
            numeric=False,
        )
        self._add_name(
            "yes",
            lambda d: tr("Name for {yes}", **d.notation.symbols()),
            "class_names",
            1,
            when=_has_two_classes,
        )
        self._add_name(
            "no",
            lambda d: tr("Name for {no}", **d.notation.symbols()),
            "class_names",
            0,
            when=_has_two_classes,
        )
        for index in range(MOST_CLASSES):
            title = tr("Class {number}", number=index + 1)
            self._add_name(
                f"class {index}",
                title,
                "class_names",
                index,
                when=lambda d: not _has_two_classes(d),
            )
        self.add_row(Hairline())
        for axis in range(2):
            self._add_range(axis)
        self.add_tick(
            "equal scales",
            tr("Equal scales"),
            lambda document: document.viewport.equal_scales,
            lambda on: self._set_view(equal_scales=on),
            tip=tr("One unit is as long across as up. One range widens to fill the canvas."),
        )
        self.add_field(
            "slice",
            tr("Slice at"),
            lambda document: number(document.viewport.slice_at, 6),
            lambda text: self._set_view(slice_at=float(checked_values(parse_number(text)))),
            when=lambda document: document.features == 3,
            tip=tr("The value of the third feature that the canvas shows"),
        )

    def _add_name(
        self, key: str, title: Worded[str], group: str, index: int, when: When = always
    ) -> None:
        def names(document: Document) -> tuple[str, ...]:
            return document.class_names if group == "class_names" else document.points.feature_names

        def rename(text: str) -> None:
            new = list(names(self.session.document))
            if (name := _name(text)) in new[:index] + new[index + 1 :]:
                raise InputError(tr("The name “{name}” is already in use.", name=name))
            if group == "feature_names" and self.session.document.points.texts:
                self.session.edit(
                    tr("Change word"), lambda old: sentences.with_word(old, index, name)
                )
                return
            new[index] = name
            changes: dict[str, Any] = {group: tuple(new)}
            self.session.edit_points(tr("Rename"), lambda points: replace(points, **changes))

        def applies(document: Document) -> bool:
            return index < len(names(document)) and when(document)

        self.add_field(
            key, title, lambda document: names(document)[index], rename, when=applies, numeric=False
        )

    def _add_range(self, axis: int) -> None:
        label = Text()
        ends = [
            Field(title(), partial(self._set_end, axis, side), self.session.attempt)
            for side, title in enumerate(_END_TITLES[axis])
        ]
        self.controls |= {f"{_RANGES[axis]} {side}": field for side, field in enumerate(ends)}

        def show(document: Document) -> None:
            label.set(
                trc(
                    "before the two ends of a range",
                    "{axis} from",
                    axis=_axis_names(document)[axis],
                )
            )
            values = getattr(document.viewport, _RANGES[axis])
            digits = 3 + max(0, round(math.log10(max(map(abs, values)) / (values[1] - values[0]))))
            for field, value in zip(ends, values, strict=True):
                field.show_value(number(value, digits))

        self.add_row(
            row(
                (label, 1),
                ends[0],
                Text(trc("between the two ends of a range", "to"), hug=True),
                ends[1],
            ),
            show=show,
        )

    def _set_end(self, axis: int, side: int, text: str) -> None:
        """A typed range is shown exactly, which equal scales would not allow."""
        ends = list(getattr(self.session.document.viewport, _RANGES[axis]))
        span, ends[side] = ends[1] - ends[0], parse_number(text)
        if ends[0] >= ends[1]:
            # The other end has yet to be typed. Keep it out of the way meanwhile.
            ends[1 - side] = ends[side] + span * (1 - 2 * side)
        self._set_view(**{_RANGES[axis]: tuple(ends), "equal_scales": False})

    def _set_view(self, **changes: object) -> None:
        self.session.edit(tr("Axes"), lambda document: edits.with_viewport(document, **changes))


def _name(text: str) -> str:
    if not (name := " ".join(text.split())):
        raise InputError(tr("A name cannot be empty."))
    return name
