"""One definition is all that a new column needs."""

import json
import os
from pathlib import Path

from playwright.sync_api import expect

from tests.air.fight_night import feed
from tests.analysis.league import SEASON, mixed_league
from tests.harness import Serve

expect.set_options(timeout=30_000)

WITH_THE_COLUMN = {"PYTHONPATH": str(Path(__file__).with_name("one_more_column"))}
# Ann won three rounds with 6 points, and Ned two with 5. Bea and Max have none to spare.
SPARE = ["+3", "+3", "0", "0"]


def test_a_column_defined_once_shows_in_every_output(page, tmp_path):
    with Serve(tmp_path, env=os.environ | WITH_THE_COLUMN) as serve:
        serve.publish(*mixed_league())
        serve.wait_until_idle()

        def printed(*arguments):
            return serve.run(*arguments).stdout

        shown = printed("show", f"{SEASON}/fighters", "--all", "--by", "spare_points")
        assert [line.split()[-1] for line in shown.splitlines() if line[:1].isdigit()] == SPARE
        # Its rows are the export's.
        top = json.loads(printed("top", "fighters", "--by", "spare_points", "--json"))
        assert [row["spare_points"] for row in top] == [3, 3, 0, 0]
        assert "spare_points" in printed("export", "fighters").splitlines()[0].split(",")
        rows = feed(serve, "fighters", "by=spare_points")
        assert [row["spare_points_text"] for row in rows] == SPARE

        printed("graphics", "--overlay", "leaderboard", "--by", "spare_points", "--url", serve.url)
        page.goto((tmp_path / "graphics/browser/roundcast-leaderboard.html").as_uri())
        expect(page.locator(".title")).to_have_text("Spare points")
        expect(page.locator(".major .figure")).to_have_text(SPARE)

        page.goto(f"{serve.url}/#/{SEASON}/fighters?board=all")
        expect(page.locator("th", has_text="Spare")).to_have_count(1)
        page.goto(f"{serve.url}/control")
        page.get_by_role("button", name="Leaderboard", exact=True).click()
        page.get_by_label("Ranked by").select_option(label="Spare points")
        page.get_by_label("Gender").select_option(label="Female")
        preview = page.frame_locator("iframe[title=Preview]")
        expect(preview.locator(".major .figure")).to_have_text(["+3", "0"])
