"""Views that open beside the canvas. A new one is one file, and one line in `gui.explore.VIEWS`."""
