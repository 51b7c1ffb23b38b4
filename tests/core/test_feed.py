import asyncio
import json
import math
import time

import pytest

from game.realtime import repeater
from game.realtime.feed import Feed, Viewer
from game.refusals import Unavailable
from tests.support.realtime import own_services, until


class Tab(Viewer):
    def __init__(self, services, language="en"):
        super().__init__(services)
        self.language, self.messages = language, []

    def push(self, topic, text):
        self.messages.append(json.loads(text))

    @property
    def scores(self):
        return [message["score"] for message in self.messages]


class Scores(Feed):
    reread_seconds = math.inf

    def __init__(self):
        super().__init__(own_services())
        self.stored, self.readings, self.described = {"a": 0, "b": 0}, [], 0
        self.failures, self.due_in, self.is_reading = 0, math.inf, asyncio.Event()

    def open(self, key, language="en"):
        tab = Tab(self.services, language)
        self.follow(tab, key)
        return tab

    async def read(self, due):
        self.readings.append(set(due))
        self.is_reading.set()
        if self.failures:
            self.failures -= 1
            raise Unavailable
        states = {key: self.stored[key] for key in due}
        await asyncio.sleep(0)
        return states

    def variant(self, state, viewer):
        return viewer.language

    def describe(self, state, viewer):
        self.described += 1
        return {"score": {"score": state, "language": viewer.language, "clock_ms": self.described}}

    def seconds_until_due(self, state):
        return self.due_in

    def gap_seconds(self, viewers, sent):
        return 0


def in_a_loop(test):
    def run(monkeypatch):
        asyncio.run(asyncio.wait_for(test(Scores(), monkeypatch), 30))

    return run


@in_a_loop
async def test_keys_are_read_together_and_then_only_the_changed_one(feed, _monkeypatch):
    a, b = feed.open("a"), feed.open("b")
    await feed.catch_up("a")
    feed.stored = {"a": 1, "b": 1}
    feed.changed(["a", "a", "nobody follows this"])
    await feed.catch_up("a")
    assert (feed.readings, a.scores, b.scores) == ([{"a", "b"}, {"a"}], [0, 1], [0])


@in_a_loop
async def test_each_variant_is_described_once_and_a_new_clock_alone_is_not_sent(feed, _monkeypatch):
    tabs = [feed.open("a", language) for language in ("en", "nl") * 50]
    await feed.catch_up("a")
    assert feed.described == 2
    tabs.append(feed.open("a"))
    await feed.catch_up("a")
    assert all([message["language"] for message in tab.messages] == [tab.language] for tab in tabs)


@in_a_loop
async def test_a_newcomer_is_not_given_a_state_from_before_they_came(feed, _monkeypatch):
    first = feed.open("a")
    await feed.is_reading.wait()
    feed.stored["a"] = 1
    second = feed.open("a")
    await feed.catch_up("a")
    assert (first.scores, second.scores) == ([0, 1], [1])


@pytest.mark.parametrize("cause", ["reread", "moment", "clock set"])
def test_a_change_that_no_notice_tells_of_is_found(cause, monkeypatch):
    async def run():
        feed = Scores()
        feed.reread_seconds = 0.01 if cause == "reread" else math.inf
        feed.due_in = 0.01 if cause == "moment" else math.inf
        tab = feed.open("a")
        await feed.catch_up("a")
        feed.stored["a"] = 1
        if cause == "clock set":
            monkeypatch.setattr(time, "time", lambda before=time.time: before() + 3600)
        await until(lambda: tab.scores == [0, 1])

    asyncio.run(run())


@in_a_loop
async def test_a_failed_reading_is_tried_again(feed, monkeypatch):
    monkeypatch.setattr(repeater, "RETRY_SECONDS", 0)
    feed.failures = 2
    tab = feed.open("a")
    await until(lambda: tab.scores == [0])
    assert len(feed.readings) == 3


@in_a_loop
async def test_it_runs_and_remembers_only_while_it_has_followers(feed, _monkeypatch):
    idle = asyncio.all_tasks()
    for _visit in range(2):
        tab = feed.open("a")
        await feed.catch_up("a")
        assert tab.scores == [0]
        feed.unfollow(tab)
        await asyncio.gather(*asyncio.all_tasks() - idle)
        assert not (feed.followers or feed.states)
