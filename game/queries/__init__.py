"""The game's hand-written SQL, its row locks, and the queries that are compiled once."""
