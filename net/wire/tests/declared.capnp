@0xe1b4c8f7a2d95630;
# Every kind of field that tickwire/fields.hpp converts.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("declared::schema");

enum Mood { calm @0; angry @1; }

struct Record {
  count @0 :UInt8;
  wide @1 :Int64;
  level @2 :Int8;
  mood @3 :Mood;
  weight @4 :Float32;
  precise @5 :Float64;
  heightCm @6 :Int16;
  coarse @7 :Int8;
  turn @8 :UInt8;
  velocity :group { x @9 :Int16; y @10 :Int16; z @11 :Int16; }
  slots0 @12 :UInt8;
  slots1 @13 :UInt8;
  guns0 :group { ammo @14 :UInt8 = 6; }
  guns1 :group { ammo @15 :UInt8 = 6; }
}

struct Gun { ammo @0 :UInt8 = 6; }
struct Point { x @0 :Float32; y @1 :Float32; }

struct Letter {
  title @0 :Text;
  tags @1 :List(Text);
  guns @2 :List(Gun);
  route @3 :List(Point);
  grid @4 :List(List(Int8));
  flags @5 :List(Bool);
  moods @6 :List(Mood);
  seal @7 :Data;
  spare @8 :Point;
}
