"""What races and duels have in common."""
