"""`canfield doctor`: it calls a running site as a browser would, and asks it how the call looked from inside."""
