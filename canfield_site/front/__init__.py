"""What answers ahead of Django, from what Django has answered before. A crowd that arrives asks for little else."""
