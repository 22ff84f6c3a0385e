"""The exported formats, as far as they can be made without Qt. See docs/export.md."""
