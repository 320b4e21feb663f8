"""A scorer gives a team or a corner its short name and colour."""

from tests.cards.feed import scheduled
from tests.pages.ringside import Console


def test_a_team_and_a_corner_are_branded_from_their_desks(page, serve, match, bout, namespace):
    team, athlete = f"Club {namespace}", f"Sam {namespace}"
    match.schedule(home=team)
    bout.publish(scheduled("Ira Voss", athlete, pool=None))
    for contest, name in [(match, team), (bout, athlete)]:
        console = Console(page, contest)
        console.press("Branding")
        side = page.get_by_role("group", name=name)
        side.get_by_label("Short name").fill(name[:3])
        side.get_by_label("Colour").fill("#0a2240")
        with page.expect_response("**/v1/events"):
            console.press(f"Save the brand of {name}")

    expected = {
        f"club-{namespace}": {"short_name": "Clu", "color": "#0a2240"},
        f"sam-{namespace}": {"short_name": "Sam", "color": "#0a2240"},
    }
    serve.wait_for("brands/main", lambda view: expected.items() <= view["brands"].items())
