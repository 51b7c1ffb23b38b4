"""A player's history in a few figures, so that statistics read only what has happened since they were last stored."""
