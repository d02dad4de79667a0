from datetime import UTC, datetime

from sqlalchemy import select

from annotator.store.lists import among, among_given, insert_rows
from annotator.store.tables.people import people
from annotator.store.tables.study import settings

MOMENT = datetime(2026, 3, 1, 12, 30, 15, 250, tzinfo=UTC)
AWKWARD = ['say "no", {twice}', "back\\slash", "NULL", "", "%(x)s 😀 '", "007"]


def test_a_list_may_be_empty_or_longer_than_a_statement_has_parameters(db):
    rows = [{"key": str(number), "value": number} for number in range(3)]
    chosen = select(settings.c.value).where(among_given(settings.c.key, "keys"))
    with db.write() as connection:
        insert_rows(connection, settings, rows)
        many = [str(number) for number in range(1, 300_000)]
        assert sorted(connection.scalars(chosen, {"keys": many})) == [1, 2]
        assert connection.scalars(chosen, {"keys": []}).all() == []
        others = select(settings.c.value).where(~among(settings.c.key, []))
        assert sorted(connection.scalars(others)) == [0, 1, 2]


def test_text_stays_text_in_a_list_and_in_rows(db):
    rows = [{"key": text, "value": {"said": [text, None, 0.1]}} for text in AWKWARD]
    with db.write() as connection:
        insert_rows(connection, settings, rows)
        for row in rows:
            found = connection.execute(select(settings).where(among(settings.c.key, [row["key"]])))
            assert found.mappings().all() == [row]


def test_rows_keep_their_order_their_moments_and_what_a_column_does_to_text(db):
    names = ["Zed", "nul\0", "half \ud83d", "Abe"]
    common = {"role": "rater", "status": "active", "created_at": MOMENT}
    rows = [{"name": name, **common} for name in names]
    with db.write() as connection:
        insert_rows(connection, people, rows)
        found = connection.execute(select(people).order_by(people.c.id)).all()
    assert [row.name for row in found] == ["Zed", "nul\ufffd", "half ?", "Abe"]
    assert {row.created_at for row in found} == {MOMENT}
