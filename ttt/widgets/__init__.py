"""Things to click: a game, and a search to step through or to do yourself."""
