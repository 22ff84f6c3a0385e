"""What the views of models beyond one straight line show, worked out without drawing it."""
