"""Dask arrays that equal a fill in one process. This needs the extra `gaussfill[dask]`."""

from gaussfill.dask._generator import Generator, default_rng, normal

__all__ = ["Generator", "default_rng", "normal"]
