@0xfaf1dca00983bbbe;
# The library's own messages, which carry any game's records. docs/protocol.md says how to use them.
#
# Each ENet packet is one packed Cap'n Proto message. The channel determines its root struct:
#
#   channel                    client to server   server to client
#   0, reliable and ordered    ToServer           ToClient
#   1, unreliable, sequenced   Pulse              Snapshot
#
# A *record* is one of the game's structs that has no pointers. It travels as the 64-bit words of
# its data section.
#
# A list of *delta words* holds N records column by column: word 0 of every record, then word 1 of
# every record, and so on. The list's length is a multiple of N. A reader treats missing columns as
# zero and ignores extra columns, so a game can add fields to its schema.
#
# Ticks and counts wrap around at their field's width. To recover the full value, a reader picks the
# candidate that is nearest to the value that it expects.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("tickwire::wire");

const protocolVersion :UInt16 = 1;
const encryptedProtocolVersion :UInt16 = 2;
# Protocol 2 has the same messages as protocol 1, and encrypts the datagrams that carry them.

struct ToServer {
  union {
    hello @0 :Hello;
    commands @1 :Commands;
    # Every command is sent here once, even if a copy has already arrived in a Pulse.

    # The members below are *numbered messages*. Each side counts them from 0 over the whole
    # session, so that none is lost or repeated when a session resumes on a new connection.
    request @2 :AnyPointer;
    # The game's own message to its server.
    addPartner @3 :AnyPointer;
    # Asks for a second player (a *seat*) on this connection. Holds the game's hello for the player.
    dropPartner @4 :Void;
    watch @5 :Watch;
    # Moves a spectator's viewpoint.
  }
}

struct ToClient {
  union {
    challenge @0 :Challenge;
    welcome @1 :Welcome;
    goodbye @2 :Goodbye;

    # The next two members are numbered messages, as in ToServer.
    message @3 :AnyPointer;
    # The game's own message to a client.
    partnerRefused @4 :Text;

    helloQueued @5 :Void;
    # Not numbered. The hello is waiting in the server's queue, so the client need not reconnect.

    # These are numbered, and are sent only if the hello had takesDetails.
    detail @6 :Detail;
    players @7 :List(UInt16);
    # For a spectator: the entity ids of all players, in ascending order.
  }
}

struct Watch {
  # With all fields zero, the viewpoint follows the player who has the lowest id.

  followed @0 :UInt16;
  # The entity to follow, or 0.
  fixed @1 :Bool;
  # Whether the viewpoint is the place below.
  space @2 :UInt8;
  x @3 :Int32;
  y @4 :Int32;
}

struct Detail {
  # Replaces or removes the detail that the client has for this entity and audience.

  entity @0 :UInt16;
  # 0 for the world.
  forOwner @1 :Bool;
  removed @2 :Bool;
  value @3 :AnyPointer;
  # The game's Detail.
}

struct Challenge {
  # The server's first message on each connection.

  nonce @0 :Data;
  # Only in protocol 1. The client proves its address by returning it, since ENet's handshake alone
  # does not prove an address. It ends with the text "tickwire 2" if the server has protocol 2.
  passwordShare @1 :Data;
  # Set only if the server has a password. docs/protocol.md defines this and the proofs in Hello.
  layoutHash @2 :UInt64;
  # Of the game's rates and field layouts, as the server was built. 0 from an older server.
}

struct Hello {
  # The client's answer to the challenge.

  version @0 :UInt16;
  game @1 :Text;
  nonce @2 :Data;
  # Challenge.nonce, unchanged.

  token @3 :Data;
  # 16 secret random bytes that identify the session. The client picks them, so that a hello which
  # it repeats on a second connection gets the same player instead of creating another.
  attempt @4 :UInt32;
  # Increases with each hello of a session. The server ignores a hello if it has already accepted
  # one with the same or a higher number.
  resume @5 :Bool;
  # True if the client has been welcomed before. The server then refuses an unknown token.
  messagesSeen @6 :UInt16;
  # How many numbered messages the client has received.

  payload @7 :AnyPointer;
  # The game's hello.

  passwordShare @8 :Data;
  passwordProof @9 :Data;
  # Both are set only if the challenge has a passwordShare and the client has a password. A resume
  # in protocol 2 needs neither.
  publicKey @10 :Data;
  signature @11 :Data;
  # A guest, who has no key, leaves both out. To resume, use the key that the session began with.

  withoutPlayer @12 :Bool;
  # Only in protocol 2: asks for a session that has no player, and so sends no commands.
  spectate @13 :Bool;
  # Only in protocol 2: asks for a session that has no player, and watches the game.
  takesDetails @14 :Bool;
  takesBlobs @15 :Bool;
  # Whether the client knows these. Blobs need protocol 2.
  layout @16 :Data;
  # The client's rates and field layouts. Set only if they do not match Challenge.layoutHash.
}

struct Welcome {
  player @0 :UInt16;
  # The entity id of the first player. Any other row of Snapshot.players is the second, or partner.
  # 0 in a session without a player.
  messagesSeen @1 :UInt16;
  # How many numbered messages the server has received. The client resends from that number on.
  nextMessage @2 :UInt16;
  # The number of the first numbered message that follows on this connection.

  map @3 :AnyPointer;
  # The game's fixed level data.

  passwordProof @4 :Data;
  # Only in protocol 2, if the hello had a passwordProof: the server's proof of the same password.

  delayTicks @5 :UInt16;
  # For a spectator: each snapshot shows the world as it was this many ticks before its own tick.
}

struct Goodbye {
  # The server's last message. An ENet disconnect follows, whose data is the reason's number plus 1.

  reason @0 :Reason;
  text @1 :Text;

  enum Reason {
    refused @0;
    full @1;
    wrongVersion @2;
    wrongGame @3;
    expired @4;
    kicked @5;
    shutdown @6;
    badMessage @7;
    overflow @8 $Cxx.name("fellBehind");  # OVERFLOW is a macro on macOS.
    needsPassword @9;
    wrongPassword @10;
    tooManyGuesses @11;
  }
}

struct Commands {
  # Consecutive commands, one per client tick, numbered from 1. A batch may repeat commands that the
  # server already has, but must not leave a gap.

  first @0 :UInt32;
  count @1 :UInt16;

  viewTime @2 :UInt32;
  # The server time that the client was showing at the first command, in sixteenths of a tick.
  viewSlips @3 :List(Int32);
  # For each command after the first: its view time, minus the previous command's, minus 16. May be
  # left out if all values are zero.

  inputs @4 :List(UInt64);
  # Delta words: the first seat's Input records, each XORed with the one before it in this batch.
  partnerInputs @5 :List(UInt64);
}

struct Pulse {
  # The client's unreliable packet, normally sent on each tick: acknowledgements and command copies.

  snapshotTick @0 :UInt32;
  # The tick of the newest snapshot received on this connection. Valid only if hasSnapshot is set.
  clockMs @1 :UInt16;
  # The client's clock. The server echoes it in Snapshot.echoMs, to measure the round trip.
  heldMs @2 :UInt8;
  # How long ago the snapshot of snapshotTick arrived. 255 means 255 ms or more.
  hasSnapshot @3 :Bool;

  messagesSeen @4 :UInt16;
  copies @5 :Commands;
  # Redundant copies of the commands that the server has not yet acknowledged.

  lossUp @6 :UInt8;
  lossDown @7 :UInt8;
  # The packet loss that the client measured recently, in units of 0.5%. The server only reports
  # these values to the host.

  declinesBodies @8 :Bool;
  # The client predicts no shared body but its own players', so the server sends it no Bodies.
}

struct Snapshot {
  tick @0 :UInt32;
  baselineAge @1 :UInt8;
  # The tables are deltas against the *baseline*: the snapshot from this many ticks earlier. If 0,
  # they are deltas against empty tables.
  queuedCommands @2 :UInt8;
  # How many commands after lastCommand the server has received but not yet applied.
  echoMs @3 :UInt16;
  # The newest Pulse.clockMs plus the time since it arrived, or 0 if no Pulse has arrived since the
  # previous snapshot.

  lastCommand @4 :UInt32;
  # The last command that the server applied or skipped. `players` is the exact state after it.
  messagesSeen @5 :UInt16;

  players @6 :Table;
  # The connection's own Player records, by entity id.
  entities @7 :Table;
  # The Entity records of everything else in view, by entity id.
  status @8 :Table;
  # The Status record as row 0, if the game has one.

  patchKeys @9 :List(PatchKey);
  patchWords @10 :List(UInt64);
  # Delta words against zero: one whole Patch record for each key.

  traffic @11 :Traffic;
  # Set only a few times per second.

  bodies @12 :Bodies;
  # Only in a game with shared physics. Without it, the server leaves this pointer out.

  fewerPulses @13 :Bool;
  # The server asks for only about 30 pulses a second, or one per snapshot if that is more.
}

struct Bodies {
  # The shared bodies that the client should predict, as they are after this tick. They are never
  # deferred, and have no baseline. The client's own players are not listed.

  ids @0 :List(UInt16);
  # In ascending order.
  words @1 :List(UInt64);
  # Delta words against zero: one Body record for each id.

  controlCounts @2 :List(UInt8);
  # For each id, how many Controls records follow. 0 unless the body is a player's.
  controls @3 :List(UInt64);
  # Delta words. For each player in turn: the Controls of this tick, and then those of the commands
  # that the server has queued, each XORed with the one before it.

  spawnIds @4 :List(UInt16);
  partnerSpawnIds @5 :List(UInt16);
  # The ids that the next bodies which each seat spawns will get, in order.
}

struct Table {
  # Records in ascending order of id, encoded as a delta against the baseline's table. The whole
  # Table is left out if nothing has changed.

  words @0 :List(UInt64);
  # Delta words: each row that is not deferred, XORed with the baseline's row. For a row in
  # `arrived`, the baseline's row counts as zero.
  deferred @1 :List(Bool);
  # For each row, whether its update was left out for lack of room. A deferred row keeps the
  # baseline's words, which do not describe this tick. May be left out if no row is deferred.
  removed @2 :List(UInt16);
  arrived @3 :List(UInt16);
  # The ids of the rows that were removed and added since the baseline, each in ascending order.
}

struct PatchKey {
  x @0 :Int16;
  y @1 :Int16;
  space @2 :UInt8;
}

struct Traffic {
  # The server's counts of datagrams on this connection. The client uses them to measure loss.

  sent @0 :UInt16;
  received @1 :UInt16;
}

# Blobs travel in encrypted datagrams of their own, outside ENet. Each holds one packed message.

struct BlobChunk {
  # From the server.

  blob @0 :UInt32;
  # Blobs count from 1 in each session.
  blobBytes @1 :UInt32;
  index @2 :UInt32;
  sentMs @3 :UInt32;
  # The server's clock.
  data @4 :Data;
  # The blob's name in chunk 0. Each later chunk has the next 1,088 bytes, or all that are left.
}

struct BlobAck {
  # From the client, at most once per tick, after any chunk of the current blob has arrived.

  blob @0 :UInt32;
  firstMissing @1 :UInt32;
  # All earlier chunks have arrived.
  received @2 :List(Bool);
  # Whether each chunk from firstMissing on has arrived, up to the last one that has.

  sentMs @3 :UInt32;
  arrivedMs @4 :UInt32;
  # The latest BlobChunk.sentMs since the previous BlobAck, and the client's clock when it arrived.
}

# LAN discovery uses the game's port, but not ENet. A discovery datagram is a four-byte prefix and
# then one packed message. No ENet datagram of this protocol starts with that prefix. Query and
# Listing mean the same in every protocol version.

struct Query {
  # Follows the prefix ff ff 74 3f. Pad the datagram with zeros to at least 256 bytes. No reply is
  # longer than 256 bytes.

  game @0 :Text;
  # Servers of other games do not reply.
  cookie @1 :UInt64;
}

struct Listing {
  # The reply to a Query. Follows the prefix ff ff 74 21.

  cookie @0 :UInt64;
  # Query.cookie, unchanged.
  serverId @1 :UInt64;
  # Random for each run of a server, so that a server that replies by several routes is listed once.
  version @2 :UInt16;
  # The lowest protocol version that the server accepts.
  players @3 :UInt16;
  maxPlayers @4 :UInt16;
  locked @5 :Bool;
  # Whether the server needs a password.
  name @6 :Text;
  description @7 :Text;
  # A few words from the game, such as its mode.
}
