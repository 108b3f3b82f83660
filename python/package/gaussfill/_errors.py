"""The exceptions that the native module cannot make for itself."""


class ByteOrderError(TypeError, ValueError):
    """A dtype is not in this machine's byte order, for which NumPy raises either of these."""


class RangeError(ValueError, OverflowError):
    """A number is out of range, in one of the cases where NumPy raises `OverflowError`."""
