"""AUC on the seeded items."""

from annotator.accounts.actors import Actor
from annotator.reports.parts.discrimination import discrimination_section
from annotator.store.database import Database
from annotator.web.display import page_link
from annotator.web.lead.results.blocks import show_blocks
from annotator.web.lead.results.common import Shown, results_page


def render(db: Database, actor: Actor) -> None:
    results_page(db, actor, "Discrimination", _body)


def _body(shown: Shown) -> None:
    show_blocks(discrimination_section(shown.data, shown.results).blocks)
    if shown.data.seeds.empty:
        page_link("corpus", "Pick seeded items among the conversations")
        page_link("upload", "Upload a file of seeded items")
