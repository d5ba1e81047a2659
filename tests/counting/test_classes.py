"""Grouping rows, here and on a host whose indices have 32 bits, as a browser's do."""

import numpy as np
import pytest

from trickwise.counting import classes


class NarrowNumPy:
    """NumPy, with the results that `classify` gets as indices narrowed to 32 bits."""

    intp = np.int32

    def __getattr__(self, name):
        return getattr(np, name)

    def cumsum(self, values):
        return np.cumsum(values, dtype=np.int32)

    def unique(self, values, return_inverse):
        distinct, inverse = np.unique(values, return_inverse=return_inverse)
        return distinct, inverse.astype(np.int32)


COLUMNS = {
    "codes past 32 bits": [np.arange(70_000), np.arange(70_000) % 2 * 65_535],
    "the widest formulas": [np.array([0, 1, 2, 2]), np.array([1, -1, 1, -1]) * (2**31 - 1)],
    "codes past 64 bits": [np.array([0, 4, 1, 2, 3]), np.array([0, 0, 0, 2**62 - 1, 0])],
    "unsigned labels": [np.array([2**64 - 1, 2**63, 2**64 - 1], dtype=np.uint64)],
}


@pytest.mark.parametrize("numpy", [np, NarrowNumPy()], ids=["native", "32 bits"])
@pytest.mark.parametrize("name", COLUMNS)
def test_rows_are_numbered_in_order_however_large_their_values(name, numpy, monkeypatch):
    monkeypatch.setattr(classes, "np", numpy)
    rows = list(zip(*(column.tolist() for column in COLUMNS[name]), strict=True))
    distinct = sorted(set(rows))
    found, examples = classes.classify(COLUMNS[name], len(rows))
    assert [distinct[number] for number in found] == rows
    assert [rows[example] for example in examples] == distinct
    assert found.dtype == numpy.intp  # np.bincount refuses anything wider
