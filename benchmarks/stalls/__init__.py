"""How long an unrelated player waits for a move while others do the heaviest things that they can."""
