from django.dispatch import Signal

# Both are sent with `run`, freshly read and locked, inside the transaction that stores the change.
# A receiver's writes stand or fall with it.
run_started = Signal()
run_won = Signal()

# Sent with `run`, likewise, when a page says that a pause began some time ago.
paused_earlier = Signal()

# A topic of game.realtime.bus: a run was paused, resumed or set aside. The notice is {"player", "deal", "from"}.
RUN_CHANGED = "run-changed"
