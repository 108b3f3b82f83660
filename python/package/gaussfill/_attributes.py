"""The attributes that a subclass adds to one of our classes, for its pickles and copies."""

from typing import Any

Attributes = dict[str, Any] | None


def added_attributes(instance: object, ours: tuple[str, ...]) -> Attributes:
    """All in `__dict__` and in slots, except for the slots that are `ours`."""
    state: Any = object.__getstate__(instance)
    attributes = {**(state[0] or {}), **state[1]}
    return {name: value for name, value in attributes.items() if name not in ours} or None


def set_attributes(instance: object, attributes: Attributes) -> None:
    for name, value in (attributes or {}).items():
        setattr(instance, name, value)
