"""The 560 shapes of a hand. Anything known about a shape is a table in this order."""

import numpy as np
from numpy.typing import NDArray

ShapeTable = NDArray[np.int32]  # (560,): a number for each shape

_lengths = np.indices((14, 14, 14), dtype=np.int32).reshape(3, -1).T
_lengths = _lengths[_lengths.sum(axis=1) <= 13]

# (560, 4): each shape's suit lengths, and the same with the longest first.
SHAPES: NDArray[np.int32] = np.column_stack([_lengths, 13 - _lengths.sum(axis=1)]).astype(np.int32)
PATTERNS: NDArray[np.int32] = -np.sort(-SHAPES, axis=1)

# (14, 14, 14): the shape with these lengths in spades, hearts and diamonds.
SHAPE_INDEX = np.zeros((14, 14, 14), dtype=np.intp)
SHAPE_INDEX[tuple(_lengths.T)] = np.arange(len(SHAPES))
