"""The aligners, one module a family, and the catalogue that lists them."""
