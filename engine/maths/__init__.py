"""The mathematics, in the textbook's symbols. It imports nothing else of ours."""
