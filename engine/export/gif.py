"""An animated GIF, encoded a picture at a time with one palette for all of them."""

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

END = b";"
# The one index that the palette leaves free. It stands for "as in the picture before".
_UNCHANGED = 255
_COMMON_COLOURS = 150


class GifEncoder:
    """Pillow's own `save_all` would hold every picture until the end, and could not be stopped."""

    def __init__(self, samples: list[Image.Image]) -> None:
        """The palette is chosen from the samples, which are RGB pictures of the film's size."""
        self._size = samples[0].size
        pixels = Image.fromarray(np.concatenate([np.asarray(s)[::2, ::2] for s in samples]))
        # Cutting by count keeps the wide shading smooth; by coverage, the small marks true.
        common = pixels.quantize(_COMMON_COLOURS, Image.Quantize.MEDIANCUT)
        rare = pixels.quantize(_UNCHANGED - _COMMON_COLOURS, Image.Quantize.MAXCOVERAGE)
        self._colours = b"".join(bytes(each.getpalette() or ()) for each in (common, rare))
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(self._colours)
        self._before: NDArray[np.uint8] | None = None

    def header(self) -> list[bytes]:
        blank = Image.new("P", self._size)
        blank.putpalette(self._colours.ljust(3 * 256, b"\0"))
        return GifImagePlugin.getheader(blank, info={"loop": 0, "optimize": False})[0]

    def picture(self, image: Image.Image, milliseconds: int) -> list[bytes]:
        indices = np.asarray(image.quantize(palette=self._palette, dither=Image.Dither.NONE))
        before, self._before = self._before, indices
        if before is None:
            return GifImagePlugin.getdata(Image.fromarray(indices), duration=milliseconds)
        changes = Image.fromarray(np.where(indices == before, np.uint8(_UNCHANGED), indices))
        return GifImagePlugin.getdata(
            changes, duration=milliseconds, transparency=_UNCHANGED, disposal=1
        )
