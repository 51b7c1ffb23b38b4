"""A club's first weeks, up to the tests' own day, played on a real server. It has one of everything that is stored."""

import re
from datetime import timedelta
from types import SimpleNamespace

from tests.duels import duel_socket
from tests.duels.duel_socket import SOLUTION, DuelSocket, skip
from tests.races import room_socket
from tests.support.dates import NOON
from tests.support.vectors import WINS

PASSWORD = "correct horse battery"
OPERATOR = f"from django.contrib.auth.models import User; User.objects.create_superuser('operator', '', {PASSWORD!r})"
NOTICE = "Prizes on Friday"
COMMENT = "That is no name"
# A Monday and the last of its month, so that a month closes as well as a week.
FIRST_NOON = NOON - timedelta(days=17)


def submit(player, path, **form):
    response = player.post(path, form)
    assert response.status in (200, 302) and "errorlist" not in response.text, response.text
    return response


def found_on(player, path, pattern):
    return re.search(pattern, player.get(path).text)[1]


def populate(server):
    for noon in (NOON, FIRST_NOON):
        server.set_clock(noon)
        server.seed()
    server.start()
    players = {name: server.player() for name in ("Zoë", "山田たろう", "Hinted", "Hidden", "Paused")}
    member, guest, hinted, hidden, paused = players.values()
    for name, player in players.items():
        submit(player, "/api/name/", name=name)
    submit(member, "/accounts/signup/", username="Zoë", password1=PASSWORD, password2=PASSWORD, email="zoe@example.org")
    group, season = found_group(member, {guest: "Taro", paused: "Paused"})
    closed_days = play_first_days(server, member, guest, hinted)

    server.set_clock(NOON - timedelta(hours=3))
    server.stop()
    server.start()
    play_today(server, member, guest, hinted, hidden, paused)
    shared_run = practise(server, member, guest)
    race(server, member, guest)
    challenge = duel(server, member, guest)
    linked = {name: link_device(server, players[name]) for name in ("Zoë", "山田たろう")}
    operator = moderate(server, guest, group)
    server.set_clock(NOON)

    periods = [f"{FIRST_NOON:%G-W%V}", f"{FIRST_NOON:%Y-%m}", "week", "month"]
    paths = [
        *(f"/api/leaderboard/{day}/?board={board}" for day in ("today", closed_days[0]) for board in ("best", "first")),
        *(f"/api/standings/{period}/" for period in periods),
        f"/api/standings/{periods[0]}/?group={group.split('/')[-2]}",
        "/api/statistics/",
        "/api/duels/",
    ]
    made = {"season": season, "shared_run": shared_run, "challenge": challenge, "operator": operator}
    return SimpleNamespace(players=players, linked=linked, paths=paths, **made)


def found_group(owner, members):
    group = submit(owner, "/groups/", name="Friends", own_name="Zoë").headers["Location"]
    invitation = found_on(owner, f"{group}invitation/", r"(/groups/join/[\w-]+/)")
    for player, name in members.items():
        submit(player, invitation, name=name)
    terms = {"first_day": FIRST_NOON.date(), "last_day": FIRST_NOON.date() + timedelta(days=27), "counted_days": 20}
    return group, submit(owner, f"{group}seasons/new/", board="first", **terms).headers["Location"]


def win_daily(server, player, seconds):
    with player.socket() as socket:
        socket.open("daily")
        skip(server, seconds)
        assert socket.play(server.daily()["solution"])["status"] == "won"


def play_first_days(server, member, guest, outsider):
    """The outsider wins the month. The member wins the week, and the guest the month within the group."""
    times = [{outsider: 100, guest: 150, member: 200}, {member: 120, guest: 400}, {member: 180}]
    for day, seconds in enumerate(times):
        server.set_clock(FIRST_NOON + timedelta(days=day))
        for player in seconds:
            win_daily(server, player, seconds[player])
    return [FIRST_NOON.date() + timedelta(days=day) for day in range(len(times))]


def pause(server, socket, seconds):
    assert socket.ask({"type": "pause", "run": socket.state["run"]})["paused"]
    skip(server, seconds)


def play_today(server, member, guest, hinted, hidden, paused):
    with hinted.socket() as socket:
        socket.open("daily")
        socket.hint()
    with member.socket() as socket:
        socket.open("daily")
        for _try in range(2):
            skip(server, 20)
            socket.play(["D", "undo", "D"])
            pause(server, socket, 600)
            socket.ask({"type": "resume", "run": socket.state["run"]})
            socket.restart()
        socket.play(["D", "undo"])
        pause(server, socket, 300)
        socket.ask({"type": "resume", "run": socket.state["run"]})
    for player, seconds in ((member, 130), (hidden, 110), (hinted, 140), (guest, 240)):
        win_daily(server, player, seconds)
    with paused.socket() as socket:
        socket.open("daily")
        skip(server, 45)
        socket.play(server.daily()["solution"][:10])
        pause(server, socket, 60)


def practise(server, member, guest):
    """Gives the key of a win that is shared."""
    with member.socket() as socket:
        socket.ask({"type": "open", "deal": 13, "rules": "draw-one"})
        socket.play(["D", "D"])
        socket.open(13)
        skip(server, 300)
        run = socket.play([*WINS[13][:179], "finish"])["run"]
    submit(member, f"/api/replay/{run}/share/")
    guest.win(1, WINS[1][:600])
    return run


def race(server, winner, loser):
    racers = room_socket.gather(winner, loser)
    deal = room_socket.begin(racers)
    room_socket.skip_countdown(server)
    table = racers[0].table()
    skip(server, 150)
    table.play(room_socket.solution_of(server, deal))
    racers[1].table().act("D")
    racers[1].ask("give_up")
    racers[0].until_phase("waiting")
    for racer in racers:
        racer.socket.close()


def duel(server, winner, loser):
    """A rated duel, and then a challenge that waits for a friend. Gives the challenge's deal."""
    duel_socket.stock(server)
    duelists = [DuelSocket(winner), DuelSocket(loser)]
    for request, present in (("find", duelists), ("challenge", duelists[:1])):
        deal = duel_socket.begin(server, *present, request=request)
        tables = [duelist.table() for duelist in present]
        skip(server, 200)
        for table in tables[1:]:
            table.play(SOLUTION[:30])
        tables[0].play(SOLUTION)
        for duelist in present:
            duelist.until_phase("ended")
            duelist.ask("cancel")
    for duelist in duelists:
        duelist.socket.close()
    return deal


def link_device(server, player):
    shown, device = r'class="device-code"[^>]*>([\w-]+)<', server.player()
    submit(player, "/profile/devices/code/")
    submit(device, "/link/", code=found_on(player, "/profile/devices/add/", shown), mine="on")
    submit(player, "/profile/devices/add/", number=found_on(device, "/link/wait/", shown))
    device.get("/link/wait/")
    for browser in (player, device):
        browser.get("/profile/", {"Accept": "text/html"})  # The first page that it asks for lists a device.
    return device


def moderate(server, reporter, group):
    """Gives the operator, who has hidden a result and put up a notice, and for whom a report waits."""
    form = f"/report/group/{group.split('/')[-2]}/"
    submit(reporter, form, about=found_on(reporter, form, r'value="(\w+)">Paused<'), comment=COMMENT)
    server.shell(OPERATOR)
    operator = server.player()
    submit(operator, "/admin/login/", username="operator", password=PASSWORD)
    result = server.shell(
        "from leaderboard.models import Result as R; print(R.objects.get(run__player__name='Hidden').pk)"
    )
    submit(operator, "/admin/leaderboard/result/", action="hide", _selected_action=result)
    operator.get("/admin/club/club/")
    submit(operator, "/admin/club/club/1/change/", name="De Patience", notice=NOTICE)
    return operator
