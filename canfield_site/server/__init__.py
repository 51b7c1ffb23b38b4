"""Start-up, workers, and what replaces parts of Daphne."""
