"""Reads that are made a slice at a time."""

import asyncio
import json
from contextlib import closing
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from client.lan.database import Limits, tree
from client.lan.database.accounts import Caller
from client.lan.database.file import TreeFile
from client.lan.database.quotas import Quota
from client.lan.database.reading import Reads
from client.lan.database.text import Text
from tests.support.database import SIGNED_IN, Client, running_database

keys = st.sampled_from(["0", "1", "2", "10", "a", "a-", "a b", "a0", "-", "я", '"'])
scalars = st.sampled_from([0, 1.5, False, "", "é\n"])
nodes = st.recursive(scalars, lambda inner: st.dictionaries(keys, inner, min_size=1), max_leaves=12)
writes = st.tuples(st.lists(keys, max_size=3).map(tuple), st.none() | nodes)


def test_a_read_gives_the_node_as_it_was_whatever_is_written_meanwhile(tmp_path):
    numbers = count()

    @settings(max_examples=60)
    @given(nodes, st.lists(writes), st.integers(0, 60))
    def check(node, meanwhile, slice_bytes):
        top, text = (f"k{next(numbers)}",), Text()
        store.apply(store.plan({top: node}))
        with store.freeze(top) as frozen:
            for each in frozen.slices(slice_bytes):
                text.add(each.leaves)
                if meanwhile:
                    place, value = meanwhile.pop()
                    store.apply(store.plan({top + place: value}))
        text.finish()
        assert b"".join(text.chunks).decode() == tree.encode(tree.present(node))
        assert text.etag == tree.etag(node)

    with closing(TreeFile(tmp_path / "db")) as store:
        check()


def test_every_kind_of_large_read_lets_others_run_between_its_slices(tmp_path):
    """Counted in SQLite's own instructions, which a busy machine cannot skew."""
    node, instructions = {f"k{number}": number for number in range(10_000)}, []

    async def shares_of(read):
        task, shares = asyncio.create_task(read), []
        while not task.done():
            instructions.clear()
            await asyncio.sleep(0)
            shares.append(len(instructions))
        return max(shares) / sum(shares), json.loads(b"".join(task.result().chunks))

    async def check():
        reads, place = Reads(store, Limits(small_bytes=10_000)), ("x",)
        transit = Quota(10**9, 10**9, 10**9, AssertionError).share(Caller(""))
        last = {"orderBy": '"$key"', "limitToLast": "1"}
        for read, expected in (
            (reads.node(transit, place), node),
            (reads.shallow(transit, place), dict.fromkeys(node, True)),
            (reads.filtered(transit, place, last), {"k9999": 9999}),
        ):
            longest, value = await shares_of(read)
            assert (longest < 0.2, value) == (True, expected)

    with closing(TreeFile(tmp_path / "db")) as store:
        store.apply(store.plan({("x",): node}))
        store._sql.set_progress_handler(lambda: instructions.append(1), 100)
        asyncio.run(check())


def test_a_range_of_too_many_children_is_refused():
    with running_database(rules=SIGNED_IN, limits=Limits(children_per_query=2)) as server:
        client = Client(server.port).sign_up()
        client.put("x", {"few": [1, 2], "many": [1, 2, 3]})
        statuses = [client.get(f"x/{key}", orderBy='"$key"').status for key in ("few", "many")]
        assert statuses == [200, 413]
