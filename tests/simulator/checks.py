"""What must hold all evening for honest people. Each check raises AssertionError if it does not."""

import json
from collections import Counter, defaultdict

from client.core import actions, updates
from client.core.plans import Hosting
from client.core.room.invite import Invite, read_invite
from client.i18n import Phrase
from tests.simulator.observed import Observed, ledger_of

SLACK = 10
"""Seconds that news may take to get round a healthy table, beyond the timeouts."""
REFUSALS = ("already begun", "table is full", "already at this table", "gone on without you")
CHEATING_HOST = ("caught in a foul", "scores that this table never had", "start entry is malformed")
NOT_FOUND = ("room called", "Cannot reach", "No reply", "not as a database", "no longer knows")
LASTING_TEXTS = {
    **dict.fromkeys((updates.Notice, updates.Closed, updates.Progress, updates.Remark), "text"),
    **dict.fromkeys((updates.CarriedOn, updates.Over), "text"),
    **dict.fromkeys((updates.NoSeat, updates.NameWanted), "reason"),
    updates.Link: "cause",
}


class Checks:
    def __init__(self, world, people):
        self.world, self.people = world, []
        self.counts = Counter()
        self.troubled_until = defaultdict(float)
        """When each person's latest fault ends. The key None is the shared database's."""
        self._runs = []
        self._removed = set()
        """The uids that a host has removed."""
        self._entries, self._events, self._endings, self._said_at = {}, {}, {}, {}
        self._name_retaken, self._losses = set(), set()
        self._unlisted_since = {}
        world.on_commit, world.on_send = self._committed, self._sending
        self.watch(*people)

    def watch(self, *people):
        self.people += people
        for person in people:
            person.on_start, person.on_show, person.on_end = self._started, self._shown, self._ended

    # No move is lost or made twice, and all agree on what happened.

    def _sending(self, process, path, value):
        honest = any(process.machine is person.machine for person in self.people)
        if honest and "steps" in path and isinstance(value, str):
            assert value in self.world.journalled, f"{path} was sent before it was saved"
            assert self._entries.setdefault(path, value) == value, f"two answers for {path}"

    def _shown(self, run, update):
        text = lasting_text(update)
        assert isinstance(text, Phrase) or not text, f"{update} would not change its language"
        run.seen.note(update)
        match update:
            case updates.Begun():
                run.heard = 0
            case updates.Scene(event=event, glimpse=False) if event:
                begun = run.latest[updates.Begun]
                earlier = self._events.setdefault((begun.fingerprint, begun.seat), [])
                assert earlier[run.heard : run.heard + 1] in ([], [event]), "a game has changed"
                earlier[run.heard : run.heard + 1] = [event]
                run.heard += 1
            case updates.Over():
                assert update.outcome, f"an honest deal is void: {update.text}"
                fingerprint = run.latest[updates.Begun].fingerprint
                self.counts["games"] += fingerprint not in self._endings
                ending = update.digest, update.names
                assert self._endings.setdefault(fingerprint, ending) == ending, "results differ"
            case updates.CarriedOn(text):
                self.counts["deals carried on"] += 1
                self._blames_nobody_honest(run, text)
            case updates.Notice(text):
                self._blames_nobody_honest(run, text)
            case updates.Said(text=text):
                heard = [said.text for said in run.all(updates.Said)]
                assert heard.count(text) == 1, "a line of chat was heard twice"
                times = [self._said_at[line] for line in heard[-2:] if line in self._said_at]
                assert times == sorted(times), "the chat is out of order"

    def _blames_nobody_honest(self, run, text):
        begun, news = run.seen.begun, text.removeprefix("The deal is void. ")
        for seat, player in enumerate(begun.players if begun else ()):
            honest = self._runs_of(run.seen.uids[seat])
            blamed = news.startswith(f"{player.name} is out of this game")
            assert not (honest and blamed), "an honest player is blamed"
            lost = news.startswith(f"The table has stopped waiting for {player.name}.")
            if honest and lost and (begun.fingerprint, seat) not in self._losses:
                self._losses.add((begun.fingerprint, seat))
                # A roll call that began while they were away may end a countdown after that.
                needed = self._notice(run) + run.seen.timeouts.grace
                calm = all(self._steady_for(each) > needed for each in self.people if each.run)
                assert not (calm and honest[-1].seen.playing), "a connected player is put out"

    def _marked(self, uid):
        for run in self._runs_of(uid)[-1:]:
            if run.seen.playing:
                steady = self._steady_for(run.person) > self._notice(run)
                assert not steady, f"{run.person.name} is connected, but was marked"

    def _runs_of(self, uid):
        """None for a dishonest player."""
        return [run for run in self._runs if uid and run.seen.uid == uid]

    # Nobody loses a seat, a score or a room.

    def _started(self, run):
        self._runs.append(run)
        run.seen = Observed(run)
        run.process.on_discard = lambda seat: self._discarding(run, seat)
        kept = [seat.saved for seat in run.person.machine.seats if seat.saved.invite]
        run.interrupted = [saved.id for saved in kept if saved.hosted and not saved.left]

    def _may_go(self, run):
        return run.sent(actions.Leave) or not run.options.attended

    def _discarding(self, run, seat):
        if seat.saved.invite and not self._may_go(run):
            removed = seat.saved.identity.uid in self._removed
            excused = removed or self._was_closed(run) or self._has_a_dishonest_host(run)
            assert excused, f"{run.person.name}'s seat was deleted"

    def _has_a_dishonest_host(self, run):
        """A player may then refuse to stay. `_ended` sees that this is what they did."""
        return not self._runs_of(run.seen.state.host)

    def _refuses_the_host(self, uid):
        return any(map(self._has_a_dishonest_host, self._runs_of(uid)[-1:]))

    def _was_closed(self, run):
        """By the person whose machine it lived on, or by the last who could host it."""
        state, server = run.seen.state, run.seen.server
        if server and not self._runs_of(server):
            return False
        hosts = [server] if server else state.chairs
        if not (run.options.attended or server):  # A program does not wait long for an heir.
            hosts = [state.host]
        return all(self._has_gone(uid) for uid in hosts)

    def _has_gone(self, uid):
        runs = self._runs_of(uid)
        return uid in self._removed or not runs or any(map(self._may_go, runs))

    def _has_lost_the_key(self, seat):
        """Someone who comes back without their chair's key gives it up, and takes another."""
        stay = self._runs_of(seat["uid"])[-1].room.stay
        return bool(stay) and stay.context.member.key != seat["key"]

    def _ended(self, run):
        self.troubled_until[run.person] = max(self.world.now, self.troubled_until[run.person])
        reason = str(run.outcome or "")
        if not reason:
            assert self._may_go(run) or run.sent(actions.StepAway), "a session ended by itself"
        elif "removed you" in reason:
            assert run.seen.uid in self._removed, reason
        elif any(each in reason for each in CHEATING_HOST):
            assert self._has_a_dishonest_host(run), f"{run.person.name}: {reason}"
            self.counts["a cheating host refused"] += 1
            self._removed.add(run.seen.uid)
        elif "closed the room" in reason:
            assert self._was_closed(run), f"{run.person.name}: {reason}"
        elif not run.options.attended and any(each in reason for each in REFUSALS):
            self.counts["programs refused"] += 1
        elif "Leave out --" in reason:
            assert run.plan.given or run.plan.private is not None, reason
        elif "in use" in reason:
            assert not self._owns_the_name(run), f"{run.person.name}: {reason}"
        else:
            excused = any(each in reason for each in NOT_FOUND) and not run.all(updates.Lobby)
            assert excused or "No space" in reason, f"{run.person.name}: {reason}"

    def _owns_the_name(self, run):
        database = self.world.listening[run.process.stores[-1].address.url]
        owner = database.get("doors", Invite(run.plan.room).door, "host")
        return any(room.identity.uid == owner for room in run.person.machine.hosted.values())

    def _committed(self, database, writer, changes, before):
        for place, node in changes.items():
            match place:
                case ("doors", _door) if node and before[place]:
                    if before[place]["room"] != node["room"]:
                        self._name_retaken.add(before[place]["room"])
                case (*_, "chat", _key):
                    self._said_at[node["text"]] = node["at"]
                case (*game, "steps", _step, chair) if isinstance(node, dict):
                    if not database.get(*game, "next"):
                        self._marked(database.get(*game, "seats", chair, "uid"))
                case (*game, "counted"):
                    self._counted_truly(database.get(*game))
                case (*game, "removed", uid) if node:
                    assert not database.get(*game, "start"), "someone was removed from a deal"
                    self._removed.add(uid)
                case (*_, "seats", _chair) if not node and before[place]:
                    uid = before[place]["uid"]
                    gone = uid in (each[-1] for each in changes) or self._has_gone(uid)
                    if writer == uid and not gone:
                        gone = self._refuses_the_host(uid) or self._has_lost_the_key(before[place])
                    assert gone or "bot" in before[place], "a chair was taken from its owner"
                case ("rooms", room, "games", game, "open") if "previous" in node:
                    games = database.get("rooms", room, "games")
                    assert int(game[1:]) == int(node["previous"][1:]) + 1, "a game was skipped"
                    self._connected_are_carried(room, games[node["previous"]], games[game])
                    if self._runs_of(writer) and "seat" in games[node["previous"]]["next"]:
                        self._carried(games[node["previous"]], games[game])

    def _counted_truly(self, game):
        """A false result goes in only if no honest player is there to say otherwise."""
        for chair, given in game["results"].items():
            honest = self._runs_of(game["seats"][chair]["uid"])
            assert not honest or given == game["counted"], "a false result was counted"

    def _connected_are_carried(self, room, old, new):
        """Whoever opens the lobby. Someone who has gone to another room is not in this one."""
        for chair, who in old.get("seats", {}).items():
            for run in self._runs_of(who["uid"])[-1:] if "bot" not in who else ():
                here = run.seen.placed and run.seen.room == room
                if here and self._steady_for(run.person) > self._notice(run):
                    kept = new["seats"].get(chair, {}).get("uid") == who["uid"]
                    assert kept or self._may_go(run), f"{who['name']} is there, but lost a chair"

    def _carried(self, old, new):
        """Whoever the opener could have known of keeps their chair."""
        dealt = dict(json.loads(old["start"])["roster"]) if "start" in old else {}
        match = "start" in old and json.loads(new["open"]["body"])["match"]
        for chair, who in dealt.items():
            if match and "bot" not in who and self._runs_of(who["uid"]):
                assert who["key"] in match["keys"], "an honest player is blamed"
            if "bot" not in who and not self._has_gone(who["uid"]):
                now = new["seats"].get(chair, {})
                kept = now.get("uid") == who["uid"] or "stands_for" in now
                assert kept, f"{who['name']} has lost their chair"

    # The checks that take time to come true

    def look_round(self):
        for person in self.people:
            if not (run := person.run):
                continue
            counted = Counter(run.process.sign_ups)
            assert max(counted.values(), default=0) <= 1, f"{person.name} signed up again and again"
            if run.seen.inside:
                self._in_the_same_room(run)
                if self._steady_for(person) > self._notice(run):
                    self._told_for_whom(run)
                    self._invite_works(run)

    def _in_the_same_room(self, run):
        if isinstance(run.plan, Hosting) and run.interrupted and not run.plan.fresh:
            assert run.seen.room in run.interrupted, "the host has a new room"

    def _steady_for(self, person):
        troubles = self.troubled_until[person], self.troubled_until[None], person.run.began
        linked_at = person.run.seen.linked_at if person.running else 0
        return self.world.now - max(*troubles, linked_at)

    def _notice(self, run):
        return run.seen.timeouts.away + run.seen.timeouts.beat + SLACK

    def _told_for_whom(self, run):
        seen = run.seen
        server = next((each.person for each in self._runs_of(seen.server)), None)
        if server and self._steady_for(server) < self._notice(run):
            return
        for uid in seen.state.chairs:
            if not self._runs_of(uid):
                continue
            other, name = self._runs_of(uid)[-1], seen.state.names[uid]
            shown = seen.status_of(uid)
            if other.seen.placed:
                # A stall is not counted as trouble here: heartbeats must not wait for the core.
                linked_at = max(other.seen.linked_at, other.person.machine.offline_until)
                linked = self.world.now - linked_at > self._notice(run)
                # Following a host to a new port does, though.
                together = other.seen.following == seen.following
                if together and linked and self.world.now - other.seen.placed_at > SLACK:
                    assert shown in (None, "here", "bot"), f"{name} is running, but shown {shown}"
            elif not other.running and self._steady_for(other.person) > self._notice(run):
                assert shown not in ("here", "bot"), f"{run.person.name} is not told of {name}"
                self._told_of_wait(run, uid)

    def _told_of_wait(self, run, uid):
        if run.seen.in_game and not (ledger := ledger_of(run)).ended:
            seats = {seat for seat, each in enumerate(run.seen.uids) if each == uid}
            missing = run.latest.get(updates.Missing, updates.Missing(()))
            if seats & {ledger.machines.of[seat] for seat in ledger.awaited}:
                assert seats & {*missing.seats}, "nobody is told who has gone"

    def _invite_works(self, run):
        lobby, room = run.latest.get(updates.Lobby), run.seen.room
        if not (lobby and run.seen.uid in run.seen.state.chairs and run.options.attended):
            return
        invite = read_invite(lobby.invite)
        database = self.world.listening.get(invite.address.url)
        listed = hasattr(database, "get") and database.get("doors", invite.door, "room")
        if listed and listed != room:
            self._name_retaken.add(room)
        if listed or room in self._name_retaken:
            self._unlisted_since.pop(run, None)
        else:
            since = self._unlisted_since.setdefault(run, self.world.now)
            assert self.world.now - since < self._notice(run), "the invite leads nowhere"


def lasting_text(update):
    """What it leaves on show. A disk's complaint is passed on as the Storage worded it."""
    text = getattr(update, LASTING_TEXTS.get(type(update), ""), "")
    return "" if "No space" in text else text
