from game.realtime.requests import Request


class GiveUp(Request, tag="give_up"):
    pass
