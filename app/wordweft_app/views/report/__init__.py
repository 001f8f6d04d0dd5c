"""The Report page: a layer's errors, or a description of the two languages."""
