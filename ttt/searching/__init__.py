"""What a search stands on: limits, the order of moves, the cache, dice and the record."""
