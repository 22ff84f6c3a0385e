"""The exports that have to be drawn, and the window's way of running every export."""
