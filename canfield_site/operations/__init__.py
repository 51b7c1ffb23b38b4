"""What an operator looks after: backups, the doctor, monitoring and the time zone."""
