"""The reader of a feed."""

from darkest_rules import views


class Follower:
    """A viewer who knows only what their feed has said."""

    def __init__(self, viewer):
        self.viewer, self.cursor, self.held, self.seen = viewer, None, {}, set()

    def poll(self, game):
        page = views.feed(game, self.viewer, self.cursor)
        if page.reset:
            self.held, self.seen = {}, set()
        for id in page.undone:
            del self.held[id]
        for entry in page.entries:
            assert entry.events
            assert entry.id not in self.seen
            self.held[entry.id] = entry.events
            self.seen.add(entry.id)
        self.cursor = page.cursor
        return tuple(event for events in self.held.values() for event in events)
