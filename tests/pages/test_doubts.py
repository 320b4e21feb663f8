"""Settling doubts and merging people in the console."""

from playwright.sync_api import expect

from tests.streams.feeds import bout


def open_doubts(page, serve, pool, *winners):
    serve.publish(
        *(
            bout(str(at), name, "Sam Ode", "mma", pool=pool, date=f"202{at}-03-07")
            for at, name in enumerate(winners)
        )
    )
    serve.wait_until_idle()
    page.goto(f"{serve.url}/console")
    page.get_by_text("Doubts and merges").click()
    page.get_by_role("link", name=f"mma/{pool}").click()


def confirm(page, name):
    page.get_by_role("button", name=name).click()
    page.get_by_role("button", name="Yes").click()


def wins(serve, pool, athlete, count):
    serve.wait_for(f"mma/{pool}/athletes/{athlete}", lambda view: view["record"]["wins"] == count)


def test_a_doubt_is_settled_by_a_merge_which_can_be_undone(page, serve, namespace):
    open_doubts(page, serve, namespace, "Rey Villalobos", "Rey Villalobos", "Rey Villalobo")
    confirm(page, "into Rey Villalobos")
    expect(page.get_by_text("Nothing is in doubt.")).to_be_visible()
    wins(serve, namespace, "rey-villalobos", 3)

    confirm(page, "Undo…")
    wins(serve, namespace, "rey-villalobos", 2)


def test_any_two_can_be_merged_and_their_names_stay_text(page, serve, namespace):
    open_doubts(page, serve, namespace, "Kid <b>Cole</b>", "Nat Price")
    for label, name in [("The duplicate", "Kid <b>Cole</b>"), ("Who stays", "Nat Price")]:
        picker = page.get_by_role("group", name=label)
        picker.get_by_role("textbox").fill(name[:3])
        picker.get_by_role("button", name=name).click()
    confirm(page, "Merge…")
    expect(page.get_by_text("Done: Merge Kid <b>Cole</b> into Nat Price.")).to_be_visible()
    wins(serve, namespace, "nat-price", 2)
