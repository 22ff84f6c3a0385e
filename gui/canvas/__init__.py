"""The canvas: layers that draw a Scene, and tools that turn gestures into edits."""
