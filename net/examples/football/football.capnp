@0xed2104f57f9b0178;

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("football::schema");

enum Kind { player @0; ball @1; snowball @2; }

struct Keys { x @0 :Int8; y @1 :Int8; kick @2 :Bool; snowball @3 :Bool; }

struct Disc {
  x @0 :Float32; y @1 :Float32; speedX @2 :Float32; speedY @3 :Float32;
  kind @4 :Kind; timer @5 :UInt8; warp @6 :UInt8;
}

struct Footballer {
  x @0 :Float32; y @1 :Float32; speedX @2 :Float32; speedY @3 :Float32;
  timer @4 :UInt8; warp @5 :UInt8; team @6 :UInt8; ticksRun @7 :UInt32;
}

struct Marker { xCm @0 :Int16; yCm @1 :Int16; kind @2 :Kind; warp @3 :UInt8; team @4 :UInt8; }

struct Score { goals0 @0 :UInt16; goals1 @1 :UInt16; }
struct Name { text @0 :Text; }
struct Pitch { halfLength @0 :Float32; halfWidth @1 :Float32; }
