import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.load import SimulatedRater, open_round, stored_scores
from tests.support.server import wait_until

KILLS = 20


def acknowledged(raters):
    return {key: score for rater in raters for key, score in rater.acknowledged.copy().items()}


def test_every_acknowledged_score_outlives_twenty_kills_under_load(sqlite_db, serve):
    invited = open_round(sqlite_db, raters=6, conversations=150)
    server = serve(sqlite_db)
    raters = [SimulatedRater(server.client(each), seed) for seed, each in enumerate(invited)]
    stop, moments = threading.Event(), random.Random(0)

    def keep_rating(rater):
        while not stop.is_set():
            assert rater.save_turn()
            if rater.outbox:
                time.sleep(0.1)

    with ThreadPoolExecutor(len(raters)) as pool:
        running = [pool.submit(keep_rating, rater) for rater in raters]
        try:
            for _ in range(KILLS):
                before = len(acknowledged(raters))
                wait_until(lambda before=before: len(acknowledged(raters)) > before)
                time.sleep(moments.uniform(0, 0.3))
                server.kill()
                assert acknowledged(raters).items() <= stored_scores(sqlite_db).items()
                server.start()
        finally:
            stop.set()
    for each in running:
        each.result()
    for rater in raters:
        assert rater.failures > 0
        rater.save_turn()
    assert stored_scores(sqlite_db) == acknowledged(raters)


def test_two_servers_share_one_postgresql_and_either_can_die(postgres_db, serve):
    invited = open_round(postgres_db, raters=4, conversations=3, turns=4)
    first, second = serve(postgres_db), serve(postgres_db)
    raters = [SimulatedRater(first.client(each), seed) for seed, each in enumerate(invited)]

    def rate_on(rater, servers):
        for server in servers:
            rater.client.base_url = server.url
            assert rater.save_turn()

    with ThreadPoolExecutor(len(raters)) as pool:
        list(pool.map(rate_on, raters, [[first, second] * 3, [second, first] * 3] * 2))
        first.kill()
        list(pool.map(rate_on, raters, [[first] + [second] * 6] * 4))
    assert [(rater.failures, rater.save_turn()) for rater in raters] == [(1, False)] * 4
    assert stored_scores(postgres_db) == acknowledged(raters)
    assert len(acknowledged(raters)) == 4 * 3 * 4 * 13
