"""Lessons and challenges in the window, and the drawer where a teacher writes a lesson."""
