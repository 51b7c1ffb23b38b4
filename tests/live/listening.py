def until(socket, kind, condition):
    """The next message of that type that meets the condition."""
    while not condition(message := socket.receive(kind)):
        pass
    return message


def names_in(rows):
    return [row["name"] for row in rows]
