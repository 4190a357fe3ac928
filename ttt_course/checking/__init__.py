"""Trying one answer: the guard, the judge and the report."""
