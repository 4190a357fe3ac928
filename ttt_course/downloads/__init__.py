"""Whose work is whose, in a class's download."""
