"""The two topics. Each message is a batch: all that one fetch brought from one partition."""

from roundcast.models.core.topics import Topic
from roundcast.streams.app import app
from roundcast.streams.driver import Batches

namespace = app.settings.namespace

# No acks: the only offsets that count are the cursors, which Redis stores with the views.
round_results = app.topic(Topic.ROUNDS.within(namespace), schema=Batches(), acks=False)
bout_completed = app.topic(Topic.BOUTS.within(namespace), schema=Batches(), acks=False)
