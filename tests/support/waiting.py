import atexit
import socket
import sys
import time


def wait_for(condition, seconds=60, what=None):
    """The condition's first true value. The limit only ends a hang: it says nothing about speed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what or condition}")
        time.sleep(0.05)
    return value


def free_port():
    """A port that no test beside this one is given, even while its server is starting or down."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    # Linux hands out no port that is bound, yet lets a server that asks for it listen there.
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


def accepts_connections(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
