"""Forms that slide over the canvas. None is modal: training goes on, and changes apply at once."""
