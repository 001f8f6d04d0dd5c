"""Pairing the sentences of a text with those of its translation.

`evidence.weigh` does the heavy work once, for two `Document`s. `search.groups` then pairs them,
as often as a person corrects a group, and `groups.as_corpus` makes pairs of the result.
"""
