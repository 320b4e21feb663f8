"""An agent of your own: prints an alert when a match's next round matters twice as much as usual.

cd examples && faust -A leverage_alert worker
"""

from urllib.parse import quote

from roundcast import RoundResult
from roundcast.streams.agent_app import AgentApp

app = AgentApp("leverage-alert")


@app.agent(app.round_results)
async def alert(events):
    async for event in events:
        if isinstance(event, RoundResult):
            # The view, unlike the event, keeps a held round to itself.
            season, match_id = quote(event.season, safe=""), quote(event.match_id, safe="")
            match = await app.view(f"seasons/{season}/matches/{match_id}")
            if match and event.round not in match["held_rounds"] and (match["leverage"] or 0) >= 2:
                print(f"{match['home']} v {match['away']}: leverage {match['leverage']:.1f}")
