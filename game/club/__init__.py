"""What an operator makes their own: the name, a notice, contact and privacy text, and entry by invitation."""
