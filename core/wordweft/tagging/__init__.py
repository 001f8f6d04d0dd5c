"""Part-of-speech taggers, and the catalogue that lists them."""
