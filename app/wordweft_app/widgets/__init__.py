"""Small widgets that any part of the window may use, with the theme and the preferences."""
