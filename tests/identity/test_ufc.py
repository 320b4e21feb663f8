"""The UFC's public history, told three times over."""

from roundcast.importers.ufc_scrape import import_ufc_scrape
from roundcast.importers.ufcstats import import_ufcstats, import_ufcstats_cards
from roundcast.models.doubts import doubts_in
from roundcast.models.scoring import forwarded
from tests.identity.ledger import records


def test_cards_results_and_a_second_source_count_each_bout_once(shared_data):
    log = [
        *import_ufcstats_cards(shared_data / "ufc").events,
        *import_ufcstats(shared_data / "ufc").events,
        *import_ufc_scrape(shared_data / "ufc-scrape").events,
    ]
    reports = [event for event in (*log, *forwarded(log)) if event.aggregate == "mma/ufc"]
    assert len(reports) == 2 * 7982 + 1033

    careers = records(reports, "mma/ufc")
    assert careers == records(reports[:7982], "mma/ufc")
    bruno_silvas = [careers[one] for one in ("12ebd7d157e91701", "294aa73dbf37d281")]
    assert bruno_silvas == ["4-6-0", "4-3-0"]

    # The two sources give these three another date of birth.
    doubts = doubts_in("mma/ufc", reports)["doubts"]
    assert [doubt["text"].partition(" was born")[0] for doubt in doubts] == [
        "Feng Xiaocan",
        "Nassourdine Imavov",
        "Stewart Nicoll",
    ]
