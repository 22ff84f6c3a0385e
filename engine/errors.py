"""The one exception that users are meant to read."""


class InputError(Exception):
    """Something given to the app cannot be used. The message is one sentence naming the cause."""
