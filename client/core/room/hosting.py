"""Creating a room, or going back to the one that has that name."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from secrets import token_hex

from client.core.plans import FrontEndOptions, Hosting
from client.core.ports import SeatFile
from client.core.room import departure, flags, joining, protocol
from client.core.room.invite import DEFAULT_PORT, EVERY_INTERFACE, SECRET_BYTES, Invite, room_name
from client.core.room.membership import Membership, NoRoom
from client.core.room.protocol import CHAIRS, Opening, RoomListing
from client.core.room.reopening import finds_it_empty
from client.core.session import bot_name
from client.errors import Denied, Failure, Forgotten
from client.i18n import _, phrase, sentences
from client.present.refusals import explained
from engine.engine import require_seats

LOBBY_PARTS = ("open", "plan", "seats", "presence", "start", "dealt", "results", "counted")


async def host(
    plan: Hosting, member: Membership, name: Callable[[], Awaitable[str]], front: FrontEndOptions
) -> None:
    """Fill in the membership. `name` is asked only if the player is new to the room."""
    game, options = plan.setup.rules(sealed=True)
    with explained():
        require_seats(game, options, max(1 + plan.bots, plan.start_at or game.seats(options)[0]))
    invite, network = Invite(room_name(plan.room)), member.ports.network
    named = joining.named_database(network, plan.database) if plan.database else None
    seats = await joining.seats_in(member, invite)
    earlier = [
        seat
        for seat in seats
        if seat.saved.hosted
        and (seat.saved.address == named if named else seat.saved.serves or not plan.lan)
    ]
    shared = named or (None if plan.lan else network.project())
    for seat in earlier:
        # A room that lives on this machine is kept with its seat from one evening to the next.
        privacy_fits = plan.private in (None, bool(Invite.parse(seat.saved.invite).secret))
        lasts = seat.saved.serves and privacy_fits and not shared
        wanted = (lasts or not seat.saved.left) and not seat.in_use()
        if wanted and await _resume(plan, member, seat, typed=front.typed):
            return await _check_flags(plan, member)

    member.founded(invite, await name(), game.name, flags.given(plan))
    if shared:
        await member.connect(shared, None)
        await member.signed_in()
    reach = await network.reach(shared) if shared else None
    private = bool(reach and reach.worldwide) if plan.private is None else plan.private
    if shared and await _enter_known(plan, member, seats, private=private):
        _welcome_back(member, typed=front.typed, interrupted=False)
        return await _check_flags(plan, member)
    secret = token_hex(SECRET_BYTES) if private else ""
    member.invite = Invite(invite.room, secret, reach.address if reach else None)
    if shared:
        if reach and reach.worldwide and (key := network.host_key(shared)):
            with suppress(Denied):  # The rules may list no hosts. If they do, the room is refused.
                await member.retry(lambda: member.store.put(("hosts", member.uid), key))
        await _note_and_sweep(member)
    else:
        await member.keep()
        bind = plan.bind or EVERY_INTERFACE
        server = await member.serve(bind, DEFAULT_PORT if plan.port is None else plan.port)
        if plan.port is None:  # Nobody asked for the usual port, so its being busy is no news.
            member.notices.clear()
        await member.began_serving(bind, server)
    return await _create(plan, member, front)


async def _check_flags(plan: Hosting, member: Membership) -> None:
    """Refuse those that this room cannot take. A lobby takes the others when it is reached."""
    if flags.are_new(plan, member.saved):
        await member.read_facts()
        state = await member.read_game(member.saved.id, LOBBY_PARTS)
        if finds_it_empty(state, member, _now(member), to_host=True):
            return
        flags.require_possible(plan, state, member.uid, member.saved.name)
        if state.started:
            await member.flags_taken(flags.given(plan))


async def _resume(plan: Hosting, member: Membership, seat: SeatFile, *, typed: bool) -> bool:
    """False if the player wants a new room, or if this one's database no longer has it."""
    if plan.fresh:
        await member.take(seat)
        await member.quit()
    else:
        was = seat.saved.serves
        flags.require_privacy(plan, Invite.parse(seat.saved.invite), typed=typed)
        try:
            await member.resume(seat, serves=was and (plan.bind or was[0], plan.port or was[1]))
        except NoRoom:
            departure.let_go(member, departure.Reason.ROOM_GONE)
        except Forgotten:
            pass
        else:
            _welcome_back(member, typed=typed, interrupted=not member.had_left)
            return True
    member.let_go()
    return False


def _welcome_back(member: Membership, *, typed: bool, interrupted: bool) -> None:
    line = phrase("You are back in this room, with its link and its standings.")
    if interrupted:
        line = phrase("This room was interrupted, so you are back in it.")
    member.notices.insert(
        0, sentences(line, phrase("--fresh starts a new one.")) if typed else line
    )


async def _enter_known(
    plan: Hosting, member: Membership, seats: list[SeatFile], *, private: bool
) -> bool:
    """Go into the room of this name that the database has, if it is this player's to host."""
    seats = [seat for seat in seats if seat.saved.address == member.store.address]
    for invite in await joining.invites_at(member, member.invite):
        if plan.private not in (None, bool(invite.secret)):
            continue
        listing = await _sign_in_as_owner(member, invite, seats)
        if listing and not plan.fresh and await _is_ours(member, invite, listing, private=private):
            own = [
                seat for seat in seats if seat.saved.hosted or seat.saved.first_name == plan.name
            ]
            if kept := [
                seat for seat in own if seat.saved.id == listing.room and not seat.in_use()
            ]:
                await member.resume(kept[0])
            else:
                await member.entered(invite, member.saved.name, listing.room)
            return True
    return False


async def _sign_in_as_owner(
    member: Membership, invite: Invite, seats: list[SeatFile]
) -> RoomListing | None:
    """Sign in as the user who owns the room's name, if that is one of this home's.

    Gives the listing behind the invite's door, unless another window has that user in the room.
    """
    address, identity = member.store.address, member.saved.identity
    notes = [room for room in await member.ports.storage.known_rooms() if room.url == address.url]
    owners = {note.room: note.identity for note in notes}
    owners |= {seat.saved.id: seat.saved.identity for seat in seats if seat.saved.hosted}
    listing = await joining.read_listing(member, invite.door)
    busy = {seat.saved.identity.uid for seat in seats if seat.saved.identity and seat.in_use()}
    if listing and listing.host in busy:
        return None
    if listing and (owner := owners.get(listing.room)):
        try:
            await member.connect(address, owner)
            await member.signed_in()
        except Forgotten:
            await member.connect(address, identity)
    return listing


async def _is_ours(
    member: Membership, invite: Invite, listing: RoomListing, *, private: bool
) -> bool:
    """Whether `host` means this room. Anyone may host an open room in which there is nobody."""
    with suppress(NoRoom):
        state = await member.read_game(listing.room, ("seats", "presence"))
        empty = state.is_deserted(_now(member))
        current = empty or listing.protocol == protocol.PROTOCOL
        return current and bool(
            invite.secret or listing.host == member.uid or (empty and not private)
        )
    return False


def _now(member: Membership) -> float:
    return 1000 * member.ports.storage.date()


async def _note_and_sweep(member: Membership) -> None:
    """Remember the new room. Firebase deletes nothing, so each host clears away its old ones."""
    storage, store = member.ports.storage, member.store
    url, today = store.address.url, storage.date()
    await member.note_opening(member.saved.id, member.invite)
    with suppress(Failure):  # What is not deleted now will be next time.
        for old in await storage.known_rooms():
            if old.url == url and old.has_expired(today):
                with suppress(Denied):  # It has been deleted already, or is still in use.
                    await store.put(("rooms", old.room), None)
                storage.forget_known(old)


async def _create(plan: Hosting, member: Membership, front: FrontEndOptions) -> None:
    await member.keep()
    store, room, name = member.store, member.saved.id, member.saved.name
    occupants = {CHAIRS[0]: member.occupant(name)}
    for chair in CHAIRS[1 : 1 + plan.bots]:
        taken = (who.name for who in occupants.values())
        occupants[chair] = member.occupant(bot_name(taken), plan.level)
    opening = Opening(str(member.invite), plan.start_at and max(plan.start_at, len(occupants)))
    lobby = protocol.lobby(CHAIRS[0], opening, plan.setup, occupants, None)
    changes = protocol.new_room(
        member.invite.door, room, member.uid, lobby, server=name if member.server else None
    )
    try:
        await member.retry(lambda: store.patch((), changes))
    except Denied:
        # A write whose reply was lost is denied when it is repeated, though it made the room.
        listing = await joining.read_listing(member, member.invite.door)
        if listing and listing.host != member.uid:
            message = _("The room name {room} is in use. Choose another, or join it.")
            raise Failure(message.format(room=member.invite.room)) from None
        if not listing or listing.room != room:
            raise await _refusal(member, front) from None
    member.announce(member.saved.hosted)
    await member.moved(member.invite)


async def _refusal(member: Membership, front: FrontEndOptions) -> Failure:
    """A browser opens rooms by a host link alone."""
    if front.browser:
        return Failure(_("Your host link no longer works. Ask whoever sent it for the new one."))
    network, address = member.ports.network, member.store.address
    if not (await network.reach(address)).worldwide:
        return protocol.old_rules()
    line = _("To open rooms there, ask its owner to add your host key: {key}")
    line = line.format(key=network.host_key(address))
    return Failure(f"{protocol.old_rules()} {line}" if address.api_key else line)
