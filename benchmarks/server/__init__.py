"""Real games over real sockets, against servers started on loopback. docs/performance.md has the method and figures."""
