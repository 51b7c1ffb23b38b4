"""Keeps this process's readers up to date with their news. A reading takes as many queries for thousands as for one."""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

from django.db.models import Q
from django.utils import translation

from game.models import Player
from game.news import limits
from game.news.sources import Call, CallSource, Item, ItemSource
from game.players.visitor import Visitor
from game.realtime.bus import Notice, publish_on_commit
from game.realtime.feed import Throttle, Viewer, fan_out_variants, give_way
from game.realtime.services import Services
from game.realtime.socket import encode
from game.refusals import RateLimited

SEEN_TOPIC = "news-seen"

# An account's id, or a guest's browser.
Owner: TypeAlias = int | str
# By id: the source's kind, a colon and the item's key.
Items: TypeAlias = dict[str, Item]


@dataclass
class _Reader:
    owner: Owner | None
    player_id: int | None
    # None until they have been read.
    items: Items | None = None
    sent: set[str] = field(default_factory=set)
    # What their last message was made from, which spares a crowd a new one for each newcomer's sake.
    told: tuple[int | None, Items | None, dict[str, Call]] | None = None


class NewsDesk:
    def __init__(self, services: Services, items: Sequence[ItemSource], calls: Sequence[CallSource]) -> None:
        self._services, self._item_sources, self._call_sources = services, items, calls
        self._throttle = Throttle(limits.GAP_SECONDS, limits.CALLS_REREAD_SECONDS)
        self._readers: dict[Viewer, _Reader] = {}
        self._changed: set[int] = set()
        self._read_all_at = time.monotonic()
        for topic in {SEEN_TOPIC, *(source.topic for source in items)}:
            services.bus.listen(topic, self._hear_of_change)
        for topic in {source.topic for source in calls}:
            services.bus.listen(topic, lambda _notice: self._throttle.wake())
        services.scheduler.every(0, self._take_turn)

    def add(self, viewer: Viewer, visitor: Visitor | None) -> None:
        """The visitor's `player` must have been read already."""
        owner = (visitor.signed_in.pk if visitor.signed_in else visitor.browser) if visitor else None
        self._readers[viewer] = _Reader(owner, visitor.player.pk if visitor and visitor.player else None)
        self._throttle.wake()

    def remove(self, viewer: Viewer) -> None:
        self._readers.pop(viewer, None)

    async def mark_seen(self, viewer: Viewer, ids: Collection[str]) -> None:
        """Passes over what this socket was not sent."""
        reader = self._readers[viewer]
        if reader.player_id and (seen := reader.sent.intersection(ids)):
            await self._services.write(self._store_seen, reader.player_id, seen)
            reader.sent -= seen

    async def refresh(self) -> None:
        changed, self._changed = self._changed, set()
        readers = dict(self._readers)
        if not readers:
            return
        now = time.monotonic()
        reads_all = now - self._read_all_at >= limits.ITEMS_REREAD_SECONDS
        try:
            calls = await self._services.read(self._read_calls)
            # After the calls: whoever makes one has a row by then, and must not be called by themselves.
            if calls or changed or reads_all:
                await self._recognise_new_players(readers)
            await self._update_items(readers.values(), None if reads_all else changed)
        except Exception:
            self._changed |= changed
            raise
        if reads_all:
            self._read_all_at = now
        await self._send(readers, calls)

    async def _take_turn(self) -> None:
        await self._throttle.wait()
        await give_way()
        await self.refresh()

    def _hear_of_change(self, notice: Notice) -> None:
        self._changed.update(notice["players"])
        self._throttle.wake()

    async def _recognise_new_players(self, readers: dict[Viewer, _Reader]) -> None:
        """A visitor gets a row at their first game, which may begin after this socket was opened."""
        rowless = {viewer: reader for viewer, reader in readers.items() if reader.owner and not reader.player_id}
        if not rowless:
            return
        found = await self._services.read(_read_players, {reader.owner for reader in rowless.values()})
        for viewer, reader in rowless.items():
            if viewer in self._readers and reader.owner in found:
                reader.player_id, reader.items = found[reader.owner], None
                with suppress(RateLimited):
                    viewer.belongs_to(reader.player_id)

    async def _update_items(self, readers: Collection[_Reader], changed: set[int] | None) -> None:
        due = [
            (reader, reader.player_id)
            for reader in readers
            if reader.player_id and (changed is None or reader.items is None or reader.player_id in changed)
        ]
        if due:
            found = await self._services.read(self._read_items, {player_id for _reader, player_id in due})
            for reader, player_id in due:
                reader.items = found.get(player_id, {})
                reader.sent.update(reader.items)

    async def _send(self, readers: dict[Viewer, _Reader], calls: dict[str, Call]) -> None:
        def message(language: str, kinds: tuple[str, ...], items: Items) -> str:
            with translation.override(language):
                listed = [_entry(name, item, str(item.text) % item.values) for name, item in items.items()]
                called = [_entry(kind, calls[kind], str(calls[kind].text)) for kind in kinds]
            return encode({"type": "news", "items": listed, "calls": called})

        @cache
        def without_items(language: str, kinds: tuple[str, ...]) -> str:
            return message(language, kinds, {})

        def text_for(viewer: Viewer, reader: _Reader) -> str:
            language = viewer.handshake.language
            kinds = tuple(kind for kind, call in calls.items() if reader.player_id not in call.except_players)
            return message(language, kinds, reader.items) if reader.items else without_items(language, kinds)

        texts = []
        for viewer, reader in readers.items():
            if reader.told != (reader.player_id, reader.items, calls):
                reader.told = reader.player_id, reader.items, calls
                texts.append((viewer, text_for(viewer, reader)))
        await fan_out_variants(texts, "news")

    def _read_calls(self) -> dict[str, Call]:
        return {source.kind: call for source in self._call_sources if (call := source.call())}

    def _read_items(self, player_ids: Collection[int]) -> dict[int, Items]:
        unseen = [
            (f"{source.kind}:{item.key}", item) for source in self._item_sources for item in source.unseen(player_ids)
        ]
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
        publish_on_commit(SEEN_TOPIC, {"players": [player_id]})


def _entry(name: str, news: Item | Call, text: str) -> dict[str, str]:
    return {"id": name, "text": text, "link": news.link, "action": str(news.action)}


def _read_players(owners: Collection[Owner | None]) -> dict[Owner | None, int]:
    accounts = [owner for owner in owners if isinstance(owner, int)]
    browsers = [owner for owner in owners if isinstance(owner, str)]
    players = Player.objects.filter(Q(user__in=accounts) | Q(browser__in=browsers))
    return {user or browser: pk for pk, user, browser in players.values_list("pk", "user", "browser")}
