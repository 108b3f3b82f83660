"""Fast normal random numbers for NumPy, with the same bits on every machine.

>>> import gaussfill
>>> rng = gaussfill.default_rng(42)
>>> rng.normal(10.0, 2.0, size=(2, 3)).shape
(2, 3)
"""

from gaussfill._native import Generator, __version__, default_rng, fill_normal

__all__ = ["Generator", "__version__", "default_rng", "fill_normal"]
