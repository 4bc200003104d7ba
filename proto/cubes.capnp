# The cube game's records and messages. They travel inside the envelopes of session.capnp.
#
# Distances are in units: a tile's side is 960 units, and a level of height is 480. x and z run
# along the ground from a land's corner, and y points up. An angle of 0 points along x, and a
# quarter turn points along z. A tick is 1/60 s.
#
# Event counters, such as `swings`, wrap around. A client plays an effect when a counter changes.
#
# A *feature level* says what a client or a server understands. Each sends its own on joining, and
# a server never sends a client an enum value from a higher level.
#   0  The coop and sandbox modes.
#   1  The arena and ball modes, chosen colours and named chat channels.

@0xe36a9ad55e5c5cb1;

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("cubes::schema");

struct Input {
  # One tick of one player's controls. Angles are in 1/65536 of a turn.

  heading @0 :UInt16;  # Which way to walk. 0 unless `walk` is set.
  aim @1 :UInt16;      # Which way to swing, shoot, dig or raise. 0 unless one of those is set.
  walk @2 :Bool;
  run @3 :Bool;
  jump @4 :Bool;       # Also climbs a wall that the player walks against.
  swing @5 :Bool;
  shoot @6 :Bool;
  dig @7 :Bool;
  raise @8 :Bool;
}

struct Player {
  # All the state that a movement step reads or writes. Sent only to the player's own client.

  x @0 :Int32;
  z @1 :Int32;
  y @2 :Int16;           # The height of the cube's underside.
  rise @3 :Int16;        # Upward speed, in units per tick.
  facing @4 :UInt16;
  rapidTicks @5 :UInt16; # Remaining ticks of faster fire.
  pushX @6 :Int16;       # Knockback speed, in units per tick.
  pushZ @7 :Int16;
  attackWait @8 :UInt8;  # Ticks until the player may swing or shoot again.
  editWait @9 :UInt8;    # Ticks until the player may dig or raise again.
  swings @10 :UInt8;
  shots @11 :UInt8;
  hurts @12 :UInt8;      # Counts the times that the player took damage.
  shoves @13 :UInt8;     # Counts knockbacks.
  warp @14 :UInt8;       # Counts teleports: trips through a gate, and respawns.
  land @15 :UInt8;       # 0 for the Meadows, 1 for the Ashlands, 2 for the pitch.
  health @16 :UInt8;     # Up to 100. At 0 the player lies still and waits to respawn.
  colour @17 :UInt8;     # A hue, in 1/256 of the colour wheel.

  # Set only in a match. At most one of the two teams is set.
  redTeam @18 :Bool;
  blueTeam @19 :Bool;
  shielded @20 :Bool;    # Other players cannot hit this one.
  ready @21 :Bool;       # Ready for the match to start.
  lobbing @22 :Bool;     # As in Body.
}

struct Body {
  # The ball, or a player on the pitch, as the shared physics moves it. A player's own client takes
  # it from the Player.

  x @0 :UInt16;
  z @1 :UInt16;
  speedX @2 :Int16;   # In units per tick for a player, and in sixteenths of that for the ball.
  speedZ @3 :Int16;
  y @4 :UInt16;       # The underside's height above the pitch.
  speedY @5 :Int16;
  facing @6 :UInt8;   # In 1/256 of a turn.
  wait @7 :UInt8;     # Ticks until a player may kick again, or the ball collides with `toucher`.
  count @8 :UInt8;    # Counts a player's kicks, or the ball's touches.
  warp @9 :UInt8;
  toucher @10 :UInt16;  # The player who touched the ball last, or 0.
  isBall @11 :Bool;
  lobbing @12 :Bool;  # The player's current kick is a lob.
}

struct BodyControls {
  # What other clients learn of a player's Input on the pitch. Angles are in 1/256 of a turn.

  heading @0 :UInt8;
  aim @1 :UInt8;
  walk @2 :Bool;
  run @3 :Bool;
  jump @4 :Bool;
  kick @5 :Bool;  # From Input.swing.
  lob @6 :Bool;   # From Input.shoot.
}

enum Kind {
  player @0;
  hound @1;
  spitter @2;
  brute @3;
  ember @4;  # A spitter's projectile.
  heart @5;  # A pickup: health.
  spark @6;  # A pickup: faster fire.
  ball @7;   # Its `swings` counts touches.
}

struct Entity {
  # What other clients see of a player, an enemy, a projectile or a pickup. Every field that changes
  # while walking is in the first 64-bit word.

  x @0 :UInt16;     # In 1/64 of a tile.
  z @1 :UInt16;
  y @2 :UInt8;      # In 1/24 of a tile.
  facing @3 :UInt8; # In 1/256 of a turn.
  swings @4 :UInt8;
  shots @5 :UInt8;

  kind @6 :Kind;
  land @7 :UInt8;
  warp @8 :UInt8;
  health @9 :UInt8;
  hurts @10 :UInt8;
  colour @11 :UInt8;
  windingUp @12 :Bool;  # An enemy that is about to strike.
  rapid @13 :Bool;      # A player who has faster fire.

  # As in Player.
  redTeam @14 :Bool;
  blueTeam @15 :Bool;
  shielded @16 :Bool;
  ready @17 :Bool;
}

struct Patch {
  # The terrain of 8 by 8 tiles, numbered 8 * z + x. PatchKey.space is the number of the land.

  heights0 @0 :UInt64;  # Tiles 0 to 15, in levels. Four bits per tile, lowest bits first.
  heights1 @1 :UInt64;
  heights2 @2 :UInt64;
  heights3 @3 :UInt64;
  worked @4 :UInt64;    # A bit for each tile that has been dug or raised.
}

enum Phase {
  sandbox @0;  # No mission, and players can hurt each other. The host may switch during play.
  underway @1;
  won @2;
  lost @3;
}

enum Team {
  none @0;
  red @1;
  blue @2;
}

enum MatchPhase {
  none @0;  # The mode has no matches.
  warmUp @1;
  countdown @2;
  playing @3;
  overtime @4;
  results @5;
}

struct Status {
  # The state of the mission or the match, and the results of this connection's shots.

  phase @0 :Phase;
  round @1 :UInt16;         # Starts at 1. Determines which beacon is the goal.
  atBeacon @2 :UInt16;      # How many players stand at the beacon.
  needed @3 :UInt16;        # How many must stand there: all but idle and disconnected players.
  lives @4 :UInt16;         # Respawns that the team has left.
  roundSeconds @5 :UInt16;  # How long the round took, once it is over.
  secondsLeft @6 :UInt8;    # Until the beacon lights or the next round starts. 0 if no countdown.
  danger @7 :UInt8;         # The difficulty. Starts at 1, and each win raises it.

  # Shot results, for seat 0 and seat 1. `judged` is the value of Player.shots for the newest shot
  # that the server has resolved. Bit n of each mask describes shot number `judged` - n. In `hits`,
  # the shot hurt its target. In `late`, it hit in the shooter's view, but the target had died.
  judged0 @8 :UInt8;
  judged1 @9 :UInt8;
  hits0 @10 :UInt32;
  late0 @11 :UInt32;
  hits1 @12 :UInt32;
  late1 @13 :UInt32;

  # The match, in arena or ball mode. `phase` is then `sandbox`.
  matchPhase @14 :MatchPhase;
  matchNumber @15 :UInt16;        # Starts at 1.
  matchSecondsLeft @16 :UInt16;   # Until the next phase. 0 if no countdown.
  matchSecondsPlayed @17 :UInt16;
  playersReady @18 :UInt16;       # In the warm-up: how many are ready, and how many must be.
  playersNeeded @19 :UInt16;
  redScore @20 :UInt16;
  blueScore @21 :UInt16;
  scoreLimit @22 :UInt16;         # 0 for no limit.
  winningTeam @23 :Team;          # In the results. In a draw, neither this nor `hasWinner` is set.
  winner @24 :UInt16;             # The entity id of the winning player, if `hasWinner` is set.
  arenaRadius @25 :UInt8;         # In tiles, around the middle of the Ashlands.
  hasWinner @26 :Bool;
  teams @27 :Bool;
  ballMatch @28 :Bool;
  scoringTeam @29 :Team;          # Set from a goal until the next kick-off.
}

struct Hello {
  name @0 :Text;  # The server sanitises the name, cuts it to 24 bytes and makes it unique.
  featureLevel @1 :UInt8;
  wantsColour @2 :Bool;  # Without it, the server chooses the colour.
  colour @3 :UInt8;
}

struct Map {
  name @0 :Text;          # The server's name.
  size @1 :UInt16 = 128;  # A land's side, from 32 to 1024 tiles.
  featureLevel @2 :UInt8;
}

struct Request {
  # A client without a player can send only "/admin COMMAND", and gets a Reply for each. A
  # spectator's requests are all refused, with a notice.

  text @0 :Text;   # A chat line as typed, with any /command. At most 200 bytes of UTF-8, or 1,000
                   # after "/admin ".
  seat @1 :UInt8;  # The speaker: 0 for the first player, or 1 for the split-screen partner.
}

enum Channel {
  world @0;
  say @1;
  party @2;
  whisper @3;
  notice @4;  # From the server, to one client.
  banner @5;  # From the server, to all: joins, leaves, mission events and the host's `say`.
  named @6;   # A channel that the player has joined. A client of level 0 gets notices instead.
}

struct Line {
  channel @0 :Channel;
  speaker @1 :UInt16;  # The speaker's entity id. Meaningless on a notice or a banner.
  name @2 :Text;       # The speaker's name.
  text @3 :Text;
  to @4 :Text;         # The name of a whisper's recipient, of the party or of the named channel.
  skipped @5 :UInt32;  # On a notice: how many chat lines were dropped for this slow client.
}

struct Member {
  id @0 :UInt16;
  colour @1 :UInt8;
  name @2 :Text;
}

struct Score {
  # In a match, the counts are those of that match. In ball mode, the points are goals.

  id @0 :UInt16;
  pingMs @1 :UInt16;
  points @2 :UInt32;
  kills @3 :UInt16;
  deaths @4 :UInt16;
  away @5 :Bool;  # The player has lost the connection, and may still resume.

  # Set only in a match.
  ready @6 :Bool;
  team @7 :Team;
  killedBy @8 :UInt16;  # The id of the player who made the latest kill, or else this player's own.
}

struct Detail {
  # Attached to each player's entity while the server records or allows spectators. Spectators and
  # replays get these in place of a Message's `gone`, `members` and `scores`.

  name @0 :Text;
  colour @1 :UInt8;

  # As in Score.
  pingMs @2 :UInt16;
  points @3 :UInt32;
  kills @4 :UInt16;
  deaths @5 :UInt16;
  away @6 :Bool;
  ready @7 :Bool;
  team @8 :Team;
  killedBy @9 :UInt16;
}

struct Reply {
  # One page of a console command's output.

  lines @0 :List(Text);
  last @1 :Bool;
  failed @2 :Bool;  # Set on the last page if the command was refused, or did not succeed.
}

struct Message {
  # Apply the fields in the order below. A client that has just joined receives the existing members
  # spread over several messages.

  gone @0 :List(UInt16);  # The entity ids of players who have left.
  members @1 :List(Member);
  scores @2 :List(Score);
  lines @3 :List(Line);

  adminChanged @4 :Bool;  # If set, `admin` says whether this client may use /admin from now on.
  admin @5 :Bool;
  reply @6 :Reply;        # Only for a client without a player. A player gets notices instead.
}
