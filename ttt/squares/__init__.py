"""Marks on a grid of squares: their lines, their symmetries, and how they are written down."""
