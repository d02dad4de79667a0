from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from annotator.accounts.actors import COMMAND_LINE, Role
from annotator.accounts.links import invite
from annotator.study.importing.saving import save_conversations, save_judge_scores, save_ratings
from annotator.study.rubrics import set_rubric
from annotator.study.settings import get_settings
from annotator.transcript import Conversation, Turn
from tests.support.browser import choose, go_to, new_page, settle
from tests.support.findings import RUBRIC, audit, rated

# The place on screen of a mark, or of a line's second stretch, and whose conversation it is.
# Marks that lie under others are passed over, since a click there would be another's.
FIND_MARK = """paths => {
  for (const path of paths) {
    const conversation = path.__data__.datum.conversation_id;
    if (!conversation) continue;
    path.scrollIntoView({block: "center"});
    const line = path.closest(".mark-line") !== null;
    const local = line ? path.getPointAtLength(path.getTotalLength() / 3) : new DOMPoint(0, 0);
    const place = new DOMPoint(local.x, local.y).matrixTransform(path.getScreenCTM());
    const [x, y] = [Math.round(place.x), Math.round(place.y)];
    if (document.elementFromPoint(x, y) === path) return {x, y, conversation};
  }
}"""


def fill(db):
    data = rated(audit(replicates=2))
    lengths = data.judge_scores.groupby("conversation_id")["turn"].max()
    conversations = [
        Conversation(
            key,
            tuple(
                Turn(n, f"Message {n}", f"Reply {n} in {key}") for n in range(1, lengths[key] + 1)
            ),
            metadata=labels,
        )
        for key, labels in data.metadata.set_index("conversation_id").to_dict("index").items()
    ]
    save_conversations(db, COMMAND_LINE, conversations)
    save_judge_scores(db, COMMAND_LINE, data.judge_scores)
    save_ratings(db, COMMAND_LINE, data.ratings)


def click_through(page, chart, marks):
    """Click a mark, see its conversation, and come back to a page that stays put."""
    address = urlsplit(page.url).path
    paths = page.locator(f".st-key-chart-{chart} .{marks}.role-mark path")
    paths.first.wait_for(state="attached")
    mark = paths.evaluate_all(FIND_MARK)
    page.mouse.click(mark["x"], mark["y"])
    expect(page.get_by_text(f"Reply 2 in {mark['conversation']}")).to_be_visible()
    assert parse_qs(urlsplit(page.url).query)["conversation"] == [mark["conversation"]]
    page.go_back()
    paths.first.wait_for(state="attached")
    settle(page)
    assert urlsplit(page.url).path == address


@pytest.fixture
def page(sqlite_db, serve, browser):
    server = serve(sqlite_db)
    opened = new_page(browser)
    opened.goto(invite(sqlite_db, COMMAND_LINE, ["Lead"], Role.LEAD)[0].link(server.url))
    settle(opened)
    return opened


def test_a_lead_goes_from_empty_pages_to_the_conversations_behind_the_findings(sqlite_db, page):
    go_to(page, "Risk map")
    expect(page.get_by_text("the study has no rubric")).to_be_visible()
    set_rubric(sqlite_db, COMMAND_LINE, RUBRIC)
    for title, lack in [
        ("Trajectories", "turn by turn"),
        ("Corrected estimates", "probability sample"),
        ("User state", "Nothing is known"),
        ("Risk map", "No judge has scored"),
    ]:
        go_to(page, title)
        expect(page.get_by_test_id("stAlert").filter(has_text=lack)).to_be_visible()

    fill(sqlite_db)
    go_to(page, "Corrected estimates")
    expect(page.get_by_text("Had clinicians rated all")).to_be_visible()
    go_to(page, "User state")
    expect(page.get_by_text("show no cause")).to_be_visible()
    go_to(page, "Trajectories")
    click_through(page, "archetypes", "mark-line")
    click_through(page, "slopes", "mark-symbol")
    go_to(page, "Risk map")
    click_through(page, "map-of-conversations", "mark-symbol")

    choose(page, "Reference judge", "Judge B")
    expect(page.get_by_text("In the scores of Judge B, the reference judge")).to_be_visible()
    assert get_settings(sqlite_db, COMMAND_LINE).analysis.reference_judge == "Judge B"
