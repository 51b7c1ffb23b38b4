"""Backups that any later release, on either database, can restore."""
