"""What real duels leave as news. tests/news has the rest."""

from game.duels import asking, news


def told(visitor):
    sources = news.Results(), news.Rematches()
    return [str(item.text) % item.values for source in sources for item in source.unseen([visitor.player.pk])]


def test_only_the_absent_player_is_told_how_their_recording_did(ring, ann, bob):
    ring.record(ann)
    assert told(ann) == []
    ring.find(bob)
    ring.give_up(bob)
    assert (told(ann), told(bob)) == (["Your recording held against Bob"], [])


def test_a_challenge_that_was_taken_and_the_rematch_are_news(ring, ann, bob):
    deal = ring.challenge(ann)
    ring.wait(100)
    ring.play(ann, home=10)
    ring.wait(361)
    asking.accept(bob.player.pk, deal)
    ring.wait(100)
    ring.play(bob)
    ring.wait(1)
    assert told(ann) == ["Bob took your challenge and won"]

    ring.challenge(bob, rematch=deal)
    ring.wait(100)
    ring.play(bob)
    ring.wait(1)
    assert (told(ann)[1:], told(bob)) == (["Bob wants a rematch"], [])
