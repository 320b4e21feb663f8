import roundcast

FUNCTIONS = "follow load_table publish read_events read_view score"
RESULTS = "Scores Table"
ERRORS = "BadInput Misconfigured NotFound RoundcastError TooLarge Unavailable"
EVENTS = """
    Event PersonMerged
    MatchHold MatchScheduled MatchStatus RoundPlanned RoundResult RoundVoided
    BoutCompleted BoutStats BoutVoided Corner PriorRecord
    BoutCancelled BoutEnded BoutScheduled BoutStarted EntryVoided PointsDeducted
    RoundEnded RoundFigures RoundScored RoundStats
    BrandSet ClockSet ContestChosen GraphicOut GraphicTaken
"""


def test_the_package_exports_these_names_and_no_others():
    names = f"{FUNCTIONS} {RESULTS} {ERRORS} {EVENTS}".split()
    assert sorted(roundcast.__all__) == sorted(names)
    assert [name for name in names if not hasattr(roundcast, name)] == []
