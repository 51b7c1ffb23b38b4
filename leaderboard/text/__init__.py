"""What people type for others to read: its characters, its looks and its words. Nothing here queries."""
