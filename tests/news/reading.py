from game.news.desk import unseen_items


def news_from(source, player_ids):
    """The items, as the desk finds them."""
    return [item for _id, item in unseen_items(player_ids, source)]
