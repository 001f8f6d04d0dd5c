from hypothesis import given
from hypothesis import strategies as st

from wordweft.encoder.batches import batches


@given(st.lists(st.integers(0, 400), min_size=1))
def test_batches_keep_the_order_and_a_bounded_size_and_start_with_one_item(lengths):
    made = list(batches(lengths, int, "cpu"))
    assert [length for batch in made for length in batch] == lengths
    assert made[0] == lengths[:1]
    assert all(batch and sum(batch[:-1]) + len(batch) <= 256 for batch in made)
