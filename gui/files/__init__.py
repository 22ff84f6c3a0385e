"""Opening, saving, importing and pasting, as the window does them."""
