"""The error that every part raises for input that it cannot use."""


class BadInput(ValueError):
    """Input that cannot be used. The message names the file or option, the field and the cause."""
