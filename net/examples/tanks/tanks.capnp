@0x85345ec27c6a998c;
# The wire format of the tanks game. Lengths are in metres, and angles in radians.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("tanks::schema");

# The Input: sent to the server on each tick.
struct Controls {
  throttle @0 :Float32;
  steering @1 :Float32;
  fire @2 :Bool;
}

# The Player: sent exactly, to its owner only.
struct Tank {
  x @0 :Float32;
  y @1 :Float32;
  heading @2 :Float32;
  speed @3 :Float32;
  reloadTicks @4 :UInt8;
  shots @5 :UInt8;
  armour @6 :UInt8;
  warp @7 :UInt8;
}

# The Entity: a quantised tank, sent to the other clients in range.
struct Hull {
  xCm @0 :Int16;
  yCm @1 :Int16;
  heading @2 :Int8;  # In 256ths of a turn.
  shots @3 :UInt8;
  armour @4 :UInt8;
  warp @5 :UInt8;
}

# The Map: sent once, on joining.
struct Arena {
  radius @0 :Float32;
  pillars @1 :List(Circle);

  struct Circle {
    x @0 :Float32;
    y @1 :Float32;
    radius @2 :Float32;
  }
}

# The Message: sent reliably when a tank is destroyed.
struct Wreck {
  shooter @0 :UInt16;
  victim @1 :UInt16;
}
