"""Joins the cube game, walks to the nearest player and sends a chat line. See docs/protocol.md."""

import argparse
import contextlib
import logging
import math
import re
import secrets
import string
import sys
import time
from typing import Any

import enet
import secure
from dial import dial
from records import from_struct, to_struct
from session import Session, ask_listing, load_schema

cubes = load_schema("cubes.capnp")
TICK_S = 1 / 60
NEAR_TILES = 1.5


def walk_towards(here: complex, there: complex) -> Any:
    turns = math.atan2((there - here).imag, (there - here).real) / math.tau
    # Holding jump climbs whatever is in the way.
    return cubes.Input.new_message(heading=round(turns * 65536) % 65536, walk=True, jump=True)


def ground_level(session: Session, land: int, place: complex) -> int:
    x, z = int(place.real), int(place.imag)
    patch = to_struct(cubes.Patch, session.view.patches[land, x // 8, z // 8])
    tile = 8 * (z % 8) + x % 8
    return int(getattr(patch, f"heights{tile // 16}") >> 4 * (tile % 16) & 15)


def visit(session: Session, text: str, seconds: float) -> None:
    """Walks to the nearest player, says `text`, and returns when the server echoes the line.

    Positions are complex numbers, x + iz, in tiles.
    """
    names: dict[int, str] = {}
    spoken = False
    for tick in range(round(seconds / TICK_S)):
        time.sleep(TICK_S - time.monotonic() % TICK_S)
        for payload in session.receive():
            message = payload.as_struct(cubes.Message)
            names |= {member.id: member.name for member in message.members}
            for line in message.lines:
                print(f"{line.channel}: {line.name!r} {line.text!r}")
                if line.channel == "world" and line.speaker == session.player:
                    return
        if session.player not in session.view.tables["players"]:
            continue

        me = to_struct(cubes.Player, session.view.tables["players"][session.player])
        here = complex(me.x, me.z) / 960
        others = {
            names[key]: complex(entity.x, entity.z) / 64
            for key, record in session.view.tables["entities"].items()
            if (entity := to_struct(cubes.Entity, record)).kind == "player" and key in names
        }
        name = min(others, key=lambda name: abs(others[name] - here), default=None)

        controls = cubes.Input.new_message()
        if name is not None and abs(others[name] - here) > NEAR_TILES:
            controls = walk_towards(here, others[name])
        elif name is not None and not spoken:
            level = ground_level(session, me.land, others[name])
            print(f"reached {name!r} at {others[name]:.2f}, level {level}, after {tick} ticks")
            session.request(cubes.Request.new_message(text=text))
            spoken = True
        session.command(from_struct(controls))
    problem = "the server did not echo the chat line" if spoken else "the bot reached no player"
    raise TimeoutError(f"{problem} within {seconds:g} s")


def fingerprint(text: str) -> str:
    digits = re.sub(r"[\s-]", "", text)
    if not re.fullmatch("[0-9a-fA-F]{32}", digits):
        raise argparse.ArgumentTypeError("a fingerprint has 32 hexadecimal digits")
    return bytes.fromhex(digits).hex("-", 2)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host")
    parser.add_argument("--port", type=int, default=7777)
    parser.add_argument("--name", default="Python")
    parser.add_argument("--say", default="Hello from Python")
    parser.add_argument("--password-file", type=argparse.FileType(encoding="utf-8-sig"))
    parser.add_argument("--with-key", action="store_true", help="join with a new, temporary key")
    parser.add_argument("--seconds", type=float, default=30, help="give up after this long")
    parser.add_argument(
        "--server-key", type=fingerprint, help="join only a server with this fingerprint"
    )
    parser.add_argument(
        "--require-encryption", action="store_true", help="refuse a server that has no encryption"
    )
    parser.add_argument(
        "--protocol", type=int, choices=(1, 2), default=2, help="1 has no encryption"
    )
    options = parser.parse_args()
    if options.protocol == 1 and (options.server_key or options.require_encryption):
        parser.error("--server-key and --require-encryption need protocol 2")
    return options


def connect(options: argparse.Namespace) -> secure.Connection | enet.Connection:
    if options.protocol == 1:
        return enet.Connection(options.host, options.port)

    connection = dial(
        options.host, options.port, options.seconds, options.server_key, options.require_encryption
    )
    if isinstance(connection, secure.Connection):
        note = " (temporary)" if connection.key_is_temporary else ""
        print(f"encrypted; the server has fingerprint {connection.fingerprint}{note}")
    else:
        logging.warning("the connection is not private, since the server speaks only protocol 1")
    return connection


def main() -> None:
    logging.basicConfig(format="bot.py: warning: %(message)s")
    options = parse_options()

    listing = ask_listing(options.host, options.port, "cubes")
    print(f"found {listing.name!r}: {listing.players} of {listing.maxPlayers} players")
    password = (
        options.password_file.read().strip(string.whitespace) if options.password_file else ""
    )
    key = secrets.token_bytes(32) if options.with_key else None

    with contextlib.closing(connect(options)) as connection:
        hello = cubes.Hello.new_message(name=options.name)
        session = Session(connection, "cubes", hello, password, key)
        visit(session, options.say, options.seconds)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"bot.py: {error}")
