"""Fast random numbers for NumPy, with the same bits on every machine.

>>> import gaussfill
>>> rng = gaussfill.default_rng(42)
>>> rng.normal(10.0, 2.0, size=(2, 3)).shape
(2, 3)
"""

from gaussfill import transform
from gaussfill._bit_generator import BitGenerator
from gaussfill._multivariate import MultivariateNormal
from gaussfill._native import __version__, fill_normal
from gaussfill._seed import KeySequence
from gaussfill.random import Generator, default_rng

__all__ = [
    "BitGenerator",
    "Generator",
    "KeySequence",
    "MultivariateNormal",
    "__version__",
    "default_rng",
    "fill_normal",
    "transform",
]
