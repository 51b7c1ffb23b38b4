"""All that replaces a part of Daphne, Twisted, Autobahn or Django's handler. pyproject.toml caps their versions."""
