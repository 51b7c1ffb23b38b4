"""Measurements. docs/ gives each command and its figures."""
