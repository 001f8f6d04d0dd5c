"""The window around the features. It puts them together, and knows none of their insides."""
