"""The exception that the native module cannot make for itself."""


class RangeError(ValueError, OverflowError):
    """A number is out of range, in one of the cases where NumPy raises `OverflowError`."""
