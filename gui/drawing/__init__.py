"""Drawing shared by the canvas and the views, in plain QPainter calls so that it exports."""
