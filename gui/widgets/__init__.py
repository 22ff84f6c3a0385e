"""Small controls, drawn from the theme. All of them show their text as plain text."""
