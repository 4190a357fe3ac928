"""How a command says no."""


class Refusal(Exception):
    """A command cannot go on. The message is for its user, and says what to do."""
