import pytest

import gaussfill


@pytest.fixture
def rng():
    return gaussfill.Generator(1)


@pytest.fixture
def twin():
    """A second generator with the values of `rng`."""
    return gaussfill.Generator(1)
