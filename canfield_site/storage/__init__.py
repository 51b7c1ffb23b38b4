"""Where the data lies: the two database backends, and files that hold secrets."""
