"""The side panel: every number that describes the line on the canvas."""
