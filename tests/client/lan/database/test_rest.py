"""Firebase's habits over plain requests, the awkward ones included."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.lan.database.answers import REFRESH
from tests.support.database import (
    NOW,
    SIGNED_IN,
    Client,
    first_game,
    room_opening,
    running_database,
    seat_claim,
)

ETAG = {"X-Firebase-ETag": "true"}


@pytest.fixture(scope="module")
def signed_in():
    with running_database(rules=SIGNED_IN) as server:
        yield Client(server.port).sign_up()


@pytest.fixture
def client(signed_in):
    signed_in.delete("")
    return signed_in


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ({"a": None, "b": {}, "c": [], "d": {"e": None}, "f": 1}, {"f": 1}),
        ({"a": {}}, None),
        ({"a": "", "b": 0, "c": False}, {"a": "", "b": 0, "c": False}),
        (["x", None, "z"], ["x", None, "z"]),
        ({"0": "x", "1": "y"}, ["x", "y"]),
        ({"1": "y"}, [None, "y"]),
        ({"0": "x", "3": "y"}, ["x", None, None, "y"]),
        ({"0": "x", "4": "y"}, {"0": "x", "4": "y"}),
        ({"00": "x"}, {"00": "x"}),
        ({"a": {"x": 1}, "a b": 2, "a0": 3, "小": 4}, {"a": {"x": 1}, "a b": 2, "a0": 3, "小": 4}),
        ("half \ud83d a pair\0", "half \ud83d a pair\0"),
        (2**53 + 1, 2.0**53),
    ],
)
def test_what_comes_back(client, written, read):
    assert client.put("x", written).value == read
    assert client.get("x").value == read


def test_a_post_can_stand_for_another_write(client):
    def post(method, value):
        status = client.request("POST", "x", value, **{"x-http-method-override": method}).status
        return status, client.get("x").value

    assert post("PUT", {"a": 1}) == (200, {"a": 1})
    assert post("PATCH", {"b": 2}) == (200, {"a": 1, "b": 2})
    assert post("TRACE", 3) == (400, {"a": 1, "b": 2})
    assert post("DELETE", 4) == (200, None)


def test_the_wire_is_ascii_and_has_one_kind_of_number(client):
    assert client.put("x", ["♥", 1.0]).body == b'["\\u2665",1]'


def test_a_leaf_and_a_branch_replace_each_other(client):
    client.put("x", 1)
    client.delete("x/y")
    assert client.get("x").value == 1
    client.put("x/y/z", 2)
    assert client.get("").value == {"x": {"y": {"z": 2}}}
    client.delete("x/y/z")
    assert client.get("").value is None


def test_patch_replaces_the_named_children_only(client):
    client.put("x", {"a": {"b": 1, "c": 2}, "d": {"e": 3, "f": 4}, "g": 5})
    change = {"a": {"b": 9}, "d/e": 8, "g": None}
    assert client.patch("x", change).value == change
    assert client.get("x").value == {"a": {"b": 9}, "d": {"e": 8, "f": 4}}


@pytest.mark.parametrize(
    ("method", "body"),
    [
        *[("PUT", b'{"ok":1,"a%sb":1}' % sign) for sign in b". $ # [ ] / \\n \\ud800".split()],
        *[("PUT", text) for text in (b"", b"{", b"\xff", b"NaN", b"1e999", b"9" * 400, b'{"":1}')],
        ("PUT", b'{".sv":"yesterday"}'),
        ("PUT", b'{"%s":1}' % (b"k" * 768)),
        ("PUT", b"[" * 32 + b"1" + b"]" * 32),
        pytest.param("PUT", b"[" * 100_000, id="bottomless"),
        *[("PATCH", text) for text in (b"1", b'{"a":1,"a/b":2}', b'{"a":1,"/a":2}', b'{"/":1}')],
    ],
)
def test_bad_data_is_refused_whole(client, method, body):
    reply = client.send(method, client.target("x"), body)
    assert (reply.status, list(reply.value)) == (400, ["error"])
    assert client.get("").value is None


def test_bad_addresses(client):
    assert client.get("a.b").status == 400
    assert client.get("a/../b").status == 400
    assert client.get("a\nb").status == 400
    assert client.send("GET", "/no-suffix").status == 404
    assert client.send("TRACE", client.target("x")).status == 405


def test_server_values(client):
    before = int(time.time() * 1000)
    stamps = client.put("x", [NOW, NOW]).value
    assert before <= stamps[0] == stamps[1] <= time.time() * 1000
    assert [client.put("n", {".sv": {"increment": 2}}).value for _ in range(2)] == [2, 4]


def test_silence(client):
    reply = client.put("x", 1, print="silent")
    assert (reply.status, reply.body, client.get("x").value) == (204, b"", 1)


def test_pushed_keys_sort_by_time(client):
    keys = [client.request("POST", "x", number).value["name"] for number in range(20)]
    assert sorted(keys) == keys
    assert client.get("x").value == dict(zip(keys, range(20), strict=True))


def test_shallow(client):
    client.put("x", {"a": {"b": 1}, "a b": 2, "c": "leaf"})
    assert client.get("x", shallow="true").value == {"a": True, "a b": True, "c": True}
    assert client.get("x/c", shallow="true").value == "leaf"
    assert client.get("y", shallow="true").value is None
    assert client.get("x", shallow="true", orderBy='"$key"').status == 400


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ({"limitToFirst": 2}, {"9", "10"}),
        ({"limitToLast": 1}, {"b"}),
        ({"startAt": '"10"', "endAt": '"a"'}, {"10", "02", "a"}),
        ({"equalTo": '"a"'}, {"a"}),
        ({"startAt": '"z"'}, set()),
    ],
)
def test_integer_keys_sort_first(client, query, keys):
    client.put("x", dict.fromkeys(["b", "10", "a", "9", "02"], 1))
    assert set(client.get("x", orderBy='"$key"', **query).value or ()) == keys


@pytest.mark.parametrize(
    "query",
    [{"orderBy": '"age"'}, {"orderBy": "$key"}, {"startAt": 1}, {"limitToLast": 0}],
)
def test_bad_queries(client, query):
    assert client.get("x", **{"orderBy": '"$key"'} | query).status == 400


def test_conditional_writes(client):
    assert client.get("x", headers=ETAG).headers["ETag"] == "null_etag"
    tag = client.put("x", "first", headers={"if-match": "null_etag"}).headers["ETag"]
    late = client.put("x", "second", headers={"if-match": "null_etag"})
    assert (late.status, late.value, late.headers["ETag"]) == (412, "first", tag)
    assert client.get("x", headers={"if-none-match": tag}).status == 304
    assert client.get("x", headers={"if-match": tag}).status == 400
    assert client.patch("x", {"a": 1}, headers={"if-match": tag}).status == 400
    assert client.patch("x", {"a": 1}, headers=ETAG).status == 400
    assert client.delete("x", headers={"if-match": tag}).status == 200
    assert client.get("x").value is None


def test_a_mismatch_does_not_show_what_may_not_be_read():
    with running_database(rules={"rules": {".write": True}}) as server:
        client = Client(server.port)
        assert client.put("x", "secret").status == 200
        assert client.put("x", 1, headers={"if-match": "null_etag"}).status == 401


def test_refreshing_keeps_the_uid(client):
    grant = client.refresh().value
    assert (grant["user_id"], grant["expires_in"]) == (client.uid, "3600")
    assert client.get("x").status == 200
    assert Client(client.port).sign_up().uid != client.uid


def test_bad_tokens_are_refused_and_not_quoted(client):
    with running_database() as elsewhere:
        foreign = Client(elsewhere.port).sign_up().token
    other = Client(client.port)
    forged = client.token.replace(client.uid, "0" * 28)
    for other.token in (foreign, forged, client.refresh_token, "nonsense", "ключ"):
        reply = other.get("x")
        assert (reply.status, reply.value) == (401, {"error": "Could not parse auth token."})
    other.refresh_token = client.token
    assert other.refresh().value == {"error": {"code": 400, "message": "INVALID_REFRESH_TOKEN"}}
    assert other.send("POST", REFRESH, b"\xff").status == 400


def test_owner_means_nothing_unless_asked_for(client):
    assert Client.owner(client.port).get("x").status == 401


@pytest.mark.parametrize("same_name", [False, True])
def test_simultaneous_claims_have_one_winner_each(same_name):
    with running_database() as server:
        host, *guests = (Client(server.port).sign_up() for _ in range(7))
        host.patch("", room_opening(host.uid))
        together = Barrier(len(guests))

        def sit(guest):
            together.wait()
            for number in range(6):
                claim = seat_claim(guest.uid, number, "Ann" if same_name else guest.uid)
                if guest.patch(first_game(), claim).status == 200:
                    return {f"p{number}": guest.uid}
            return {}

        with ThreadPoolExecutor(len(guests)) as pool:
            won = [seat for seats in pool.map(sit, guests) for seat in seats.items()]
        game = host.get(first_game()).value
    assert len(won) == len(game["names"]) - 1 == (1 if same_name else 5)
    assert {key: seat["uid"] for key, seat in game["seats"].items()} == dict(won, p0=host.uid)


KEYS = st.sampled_from(["a", "a b", "a0", "b"])
PLACES = st.lists(KEYS, max_size=3)
VALUES = st.recursive(st.none() | st.integers(0, 9), lambda inner: st.dictionaries(KEYS, inner))


def placed(node, keys, value):
    """A model of a write, on plain dictionaries."""
    if not keys and not isinstance(value, dict):
        return value
    if not keys:
        children = {key: placed(None, [], child) for key, child in value.items()}
    elif isinstance(node, dict):
        children = node | {keys[0]: placed(node.get(keys[0]), keys[1:], value)}
    elif (child := placed(None, keys[1:], value)) is None:
        return node
    else:
        children = {keys[0]: child}
    return {key: child for key, child in children.items() if child is not None} or None


@settings(max_examples=50)
@given(st.lists(st.tuples(PLACES, VALUES), max_size=6))
def test_the_store_and_its_stream_follow_a_model(signed_in, writes):
    model = mirror = signed_in.delete("").value
    with signed_in.listen("") as stream:
        for keys, value in writes:
            signed_in.put("/".join(["top", *keys]), value)
            model = placed(model, ["top", *keys], value)
        assert signed_in.get("").value == model
        signed_in.put("end", True)
        while (event := stream.next()[1])["path"] != "/end":
            mirror = placed(mirror, [*filter(None, event["path"].split("/"))], event["data"])
    assert mirror == model
