import json
import re

import pytest
from jsonschema import Draft202012Validator

from roundcast import BrandSet, GraphicTaken
from roundcast.errors import BadInput
from roundcast.models.codec import dump_event, parse_event
from roundcast.models.core.topics import Topic
from roundcast.models.projections import view_shapes
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.simulation.boxing import simulate_boxing
from roundcast.simulation.card import simulate_card
from roundcast.simulation.mma import simulate_mma
from roundcast.simulation.season import simulate_season
from roundcast.streams.log import Record, accept
from roundcast.streams.log.kafka.topics import REQUIRED_CONFIG
from scripts import schemas
from tests.promises.stored import topic_of

ROUND = {"season": "2026", "match_id": "6", "round": 1, "home_points": 4, "away_points": 0}


def validator(name):
    schema = json.loads((schemas.FOLDER / name).read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)


@pytest.fixture(scope="module")
def events():
    return [
        *simulate_season(1, matches=5),
        *simulate_boxing(1, bouts=60),
        *simulate_mma(1, bouts=300),
        *simulate_card(1),
        GraphicTaken(graphic="bug", options={"position": "top"}),
        BrandSet(id="Las Vegas", short_name="LV"),
    ]


def test_the_schemas_are_those_of_the_models():
    kept = {
        str(file.relative_to(schemas.FOLDER)): file.read_text(encoding="utf-8")
        for file in schemas.FOLDER.rglob("*.json")
    }
    fresh = schemas.generate()
    drifted = sorted(name for name in kept | fresh if kept.get(name) != fresh.get(name))
    assert not drifted, "run `python -m scripts.schemas`"


def test_the_event_schema_passes_what_the_service_accepts(events):
    schema = validator("event.json")
    for event in events:
        schema.validate(json.loads(dump_event(event)))


@pytest.mark.parametrize(
    "event",
    [
        ROUND,
        ROUND | {"type": "round"},
        ROUND | {"type": "round_result", "home_points": 100},
        ROUND | {"type": "round_result", "home_points": "4"},
        ROUND | {"type": "round_result", "revision": 0},
        ROUND | {"type": "round_result", "season": "x" * 201},
        ROUND | {"type": "match_hold"},
        ROUND | {"type": "match_scheduled", "home": "A", "away": "B", "date": "7/3/2026"},
        # Only its missing `type` is wrong, and no other kind of event has these fields.
        {"season": "2026", "match_id": "6", "status": "official"},
    ],
)
def test_the_event_schema_fails_what_the_service_refuses(event):
    with pytest.raises(BadInput):
        parse_event(json.dumps(event).encode())
    assert not validator("event.json").is_valid(event)


def test_asyncapi_gives_each_event_its_topic_key_and_an_example_that_the_service_accepts():
    document = json.loads((schemas.FOLDER / "asyncapi.json").read_bytes())
    messages, keys, schema = document["components"]["messages"], {}, validator("event.json")
    for topic in Topic:
        channel = document["channels"][topic]
        assert channel["address"] == "{namespace}." + topic
        config = channel["bindings"]["kafka"]["topicConfiguration"]
        assert {name: str(value).strip("[']") for name, value in config.items()} == {
            name: value for name, (value, _) in REQUIRED_CONFIG.items()
        }
        for name in channel["messages"]:
            examples = (example["payload"] for example in messages[name]["examples"])
            sent = next((one for one in examples if topic_of(one) == topic), None)
            assert sent, "add one to scripts/example-events.jsonl"
            event = accept(Record(1_800_000_000_000, 0, 0, json.dumps(sent).encode()), topic)
            assert event.type == name
            schema.validate(sent)  # @asyncapi/parser does not check examples.
            assert sent.keys() <= type(event).model_fields.keys()
            key = messages[name]["bindings"]["kafka"]["key"]
            keys[name] = key["description"].partition(", hashed")[0], *key["examples"]
    assert keys.keys() == messages.keys()
    assert keys["round_result"] == ("`SEASON`", "2026")
    assert keys["round_scored"] == ("`CARD`", "night-1")
    assert keys["clock_set"] == ("`air/CHANNEL`", "air/main")
    assert keys["brand_set"] == ("`brands/main`", "brands/main")
    assert keys["bout_completed"] == ("`boxing/POOL` or `mma/POOL`", "boxing/pro")


def test_every_view_has_a_schema_and_meets_it(events):
    views = score(events, Rules())
    for pattern in view_shapes().keys() - {"status"}:
        schema = validator(schemas.view_file(pattern))
        shape = re.sub(r"\{\w+\}", "[^/]+", pattern)
        paths = [path for path in views if re.fullmatch(shape, path)]
        assert paths, f"nothing was scored at {pattern}"
        for view in [views.pop(path) for path in paths][:10]:
            schema.validate(view)
            assert view.keys() == schema.schema["properties"].keys()
    assert not views
