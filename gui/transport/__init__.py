"""Under the canvas: what the last step did, and the controls that move through the run."""
