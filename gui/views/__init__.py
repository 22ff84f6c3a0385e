"""Views that open beside the canvas. A new one is one file, and one line in a list of `VIEWS`."""
