"""What the server counts, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

ACTIONS = Counter("canfield_actions", "Actions committed")
RUNS = Counter("canfield_runs", "Runs started")
WINS = Counter("canfield_wins", "Runs won")
REFUSALS = Counter("canfield_refusals", "Socket requests refused", ["code"])
LIMITS_HIT = Counter("canfield_limits_hit", "Times that a limit was passed", ["limit"])
SOCKETS = Gauge("canfield_sockets", "Open sockets", ["kind"], multiprocess_mode="livesum")
COMMIT_SECONDS = Histogram(
    "canfield_commit_seconds", "Duration of a shared commit", buckets=(0.001, 0.005, 0.02, 0.1, 0.5, 2)
)
FAILED_WRITES = Counter("canfield_failed_writes", "Writes that the database did not take")
FAILED_NOTIFICATIONS = Counter("canfield_failed_notifications", "Notifications that did not reach the other workers")
