"""The OpenAPI description of show control: its buttons, the time and the images."""

from roundcast.web.control import BUTTONS, Button, graphic_options
from roundcast.web.images import MEDIA_TYPES
from roundcast.web.openapi_parts import (
    GUARDED,
    TEXT,
    WRITERS,
    Json,
    answer,
    error,
    get,
    ids_in,
    in_path,
    object_of,
    option,
    ref,
)
from roundcast.web.presses import Press

TAG = "Show control"


def control_routes() -> Json:
    time = {"200": answer("Milliseconds since 1970.", object_of(now={"type": "integer"}))}
    ids = {
        "200": answer(
            "Empty without `--images`.", object_of(images={"type": "array", "items": TEXT})
        )
    }
    image = {
        "200": {"description": "The file.", "content": {kind: {} for kind in MEDIA_TYPES.values()}},
        "404": error("No file has this id."),
    }
    buttons = {f"/v1/air/{{channel}}/{route}": _post(route, one) for route, one in BUTTONS.items()}
    return buttons | {
        "/v1/time": get(TAG, "The server's time, which the round clock counts by.", [], time),
        "/images": get(TAG, "The ids that have a logo or a headshot.", [], ids),
        "/images/{id}": get(TAG, "A logo or a headshot.", ids_in("{id}"), image),
    }


def _post(route: str, button: Button) -> Json:
    graphics, options = graphic_options(), button.options
    parameters = ids_in("{channel}")
    if "{graphic}" in route:
        parameters.append(in_path("graphic", {"enum": list(graphics)}))
    if button.decide is Press.take:
        options = {name: about for each in graphics.values() for name, about in each.items()}
    responses = {
        "202": answer("The log holds it, and this is the channel now.", ref("ChannelView")),
        "400": error("An option is unknown or wrong, or is a delay."),
        **GUARDED,
        "404": error("There is no such graphic, match or bout."),
        "503": error("The log or Redis is down: press again."),
    }
    if button.decide is Press.next:
        responses["409"] = error("No card is on air, or it has no more bouts.")
    operation = {"summary": button.about, "tags": [TAG], "security": WRITERS}
    parameters += (option(name, options) for name in options)
    return {"post": operation | {"parameters": parameters, "responses": responses}}
