"""Keeps this process's readers up to date with their news. A reading takes as many queries for thousands as for one."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from django.utils import translation

from game import clock
from game.models import Device
from game.news import limits, queries
from game.news.sources import Call, CallSource, Item, ItemSource, items_seen
from game.players.visitor import Visitor
from game.queries.batches import padded
from game.realtime.bus import publish_on_commit
from game.realtime.feed import Feed, Message, Viewer
from game.realtime.services import Services
from game.refusals import RateLimited

SEEN_TOPIC = "news-seen"
# A reader follows the calls, and either their player's id or, until they have a row, NO_PLAYER.
CALLS, NO_PLAYER = -1, 0

# By id: the source's kind, a colon and the item's key.
Items: TypeAlias = dict[str, Item]


@dataclass
class _Reader:
    browser: str | None
    player_id: int
    sent: set[str] = field(default_factory=set)


class NewsDesk(Feed[int, Items, Viewer]):
    """The state of a player's key is their items. The other two keys have none."""

    reread_seconds = limits.ITEMS_REREAD_SECONDS
    gives_way = True

    def __init__(self, services: Services, items: Sequence[ItemSource], calls: Sequence[CallSource]) -> None:
        super().__init__(services)
        self._item_sources, self._call_sources = items, calls
        self._readers: dict[Viewer, _Reader] = {}
        self._calls: dict[str, Call] = {}
        for topic in {SEEN_TOPIC, *(source.topic for source in items)}:
            # The player may be someone who had no row until now.
            services.bus.listen(topic, lambda notice: self.changed([*notice["players"], NO_PLAYER]))
        for topic in {source.topic for source in calls}:
            services.bus.listen(topic, lambda _notice: self.changed([CALLS]))

    def add(self, viewer: Viewer, visitor: Visitor | None) -> None:
        """The visitor's `player` must have been read already."""
        browser = visitor.browser if visitor else None
        reader = self._readers[viewer] = _Reader(
            browser, visitor.player.pk if visitor and visitor.player else NO_PLAYER
        )
        self.follow(viewer, CALLS, reader.player_id)

    def unfollow(self, viewer: Viewer) -> None:
        self._readers.pop(viewer, None)
        super().unfollow(viewer)

    async def mark_seen(self, viewer: Viewer, ids: Collection[str]) -> None:
        """Passes over what this socket was not sent."""
        reader = self._readers[viewer]
        if seen := reader.sent.intersection(ids):
            await self.services.write(self._store_seen, reader.player_id, seen)
            reader.sent -= seen

    async def read(self, due: Mapping[int, list[Viewer]]) -> dict[int, Items]:
        calls = self._calls
        if CALLS in due:
            calls = await self.services.read(self._read_calls)
            self.read_within(limits.CALLS_REREAD_SECONDS, CALLS)
        # After the calls: whoever makes one has a row by then, and must not be called by themselves.
        if calls or NO_PLAYER in due:
            await self._recognise_new_players()
        player_ids = due.keys() - {CALLS, NO_PLAYER}
        items = await self.services.read(self._read_items, player_ids) if player_ids else {}
        # Unless the calls have changed, a crowd is spared a new message for each newcomer's sake.
        keys = due.keys() - {CALLS} if calls == self._calls else due.keys()
        self._calls = calls
        return {key: items.get(key, {}) for key in keys}

    def variant(self, state: Items, viewer: Viewer) -> Hashable:
        items, kinds = self._news_for(viewer)
        return viewer if items else (viewer.handshake.language, items is None, kinds)

    def describe(self, state: Items, viewer: Viewer) -> dict[str, Message]:
        items, kinds = self._news_for(viewer)
        if items is None:
            return {}
        self._readers[viewer].sent.update(items)
        with translation.override(viewer.handshake.language):
            listed = [_entry(name, item, str(item.text) % item.values) for name, item in items.items()]
            called = [_entry(kind, self._calls[kind], str(self._calls[kind].text)) for kind in kinds]
        return {"news": {"type": "news", "items": listed, "calls": called}}

    def _news_for(self, viewer: Viewer) -> tuple[Items | None, tuple[str, ...]]:
        """The items, or None until they have been read, and the kinds of calls."""
        if (reader := self._readers.get(viewer)) is None:
            return None, ()
        kinds = tuple(kind for kind, call in self._calls.items() if reader.player_id not in call.except_players)
        return self.states.get(reader.player_id), kinds

    async def _recognise_new_players(self) -> None:
        """A visitor gets a row at their first game, which may begin after this socket was opened."""
        rowless = {viewer: self._readers[viewer] for viewer in self.followers.get(NO_PLAYER, ())}
        browsers = {reader.browser for reader in rowless.values() if reader.browser}
        found = await self.services.read(_read_players, browsers) if browsers else {}
        for viewer, reader in rowless.items():
            if viewer in self._readers and reader.browser in found:
                reader.player_id = found[reader.browser]
                self.follow(viewer, CALLS, reader.player_id)
                with suppress(RateLimited):
                    viewer.belongs_to(reader.player_id)

    def _read_calls(self) -> dict[str, Call]:
        return {source.kind: call for source in self._call_sources if (call := source.call())}

    def _read_items(self, player_ids: Collection[int]) -> dict[int, Items]:
        unseen = unseen_items(player_ids, *self._item_sources)
        found: dict[int, Items] = defaultdict(dict)
        for name, item in sorted(unseen, key=lambda named: named[1].at, reverse=True):
            if len(found[item.player_id]) < limits.ITEMS_AT_ONCE:
                found[item.player_id][name] = item
        return found

    def _store_seen(self, player_id: int, ids: Collection[str]) -> None:
        for source in self._item_sources:
            prefix = f"{source.kind}:"
            if keys := [name.removeprefix(prefix) for name in ids if name.startswith(prefix)]:
                source.mark_seen(player_id, keys)
        items_seen.send(None, player_id=player_id, ids=ids)
        publish_on_commit(SEEN_TOPIC, {"players": [player_id]})


def unseen_items(player_ids: Collection[int], *sources: ItemSource) -> Iterator[tuple[str, Item]]:
    """With their ids. Mostly there are none, so one cheap query first tells which sources are worth asking."""
    signs = queries.signs_of_news(clock.now(), *padded(player_ids), sources=sources)
    for column, source in enumerate(sources, 1):
        if likely := {row[0] for row in signs if row[column]}:
            yield from ((source.id_of(item), item) for item in source.unseen(likely))


def _entry(name: str, news: Item | Call, text: str) -> Message:
    entry: Message = {"id": name, "text": text, "link": news.link, "action": str(news.action)}
    return entry | {"passing": True} if isinstance(news, Item) and news.passing else entry


def _read_players(browsers: Collection[str]) -> dict[str | None, int]:
    return dict(Device.objects.filter(browser__in=browsers).values_list("browser", "player"))
