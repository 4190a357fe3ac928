"""Players, a solver and counts: what is true only of games of lines."""
