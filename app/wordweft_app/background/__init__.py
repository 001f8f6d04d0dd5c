"""The one way to do long work without holding up the window."""
