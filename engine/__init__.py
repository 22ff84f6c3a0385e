"""Everything that Boundary Lab knows and does, apart from the screen. No Qt here."""
