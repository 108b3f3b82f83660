"""Functions of whole arrays that give the same bits on every machine, as NumPy's do not.

Each returns a new array: `float32` for `float32`, and `float64` for any other real input.
"""

from gaussfill._native import exp, inverse_cdf, ln, normal_cdf

__all__ = ["exp", "inverse_cdf", "ln", "normal_cdf"]
