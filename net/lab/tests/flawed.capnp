@0xd1f6a3c59b7e4208;
# A small game with every kind of record, message and field, for the checker's tests.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("flawed::schema");

struct Push {
  force @0 :Int8;
  brake @1 :Bool;
  horn @2 :Bool;
  pitch @3 :UInt8;  # Only with the horn, which no test sounds.
}

struct Cart {
  x @0 :Float64;
  speed @1 :Int16;
  obsoleteFuel @2 :UInt8;
}

struct Blip {
  x @0 :Int16;
  colour @1 :Colour;

  enum Colour {
    red @0;
    blue @1;
  }
}

struct Tally {
  count @0 :UInt32;
}

struct Track {
  slopes @0 :List(Slope);

  struct Slope {
    from @0 :Int32;
    pull @1 :Int16;
  }
}

struct Note {
  union {
    text @0 :Text;
    number @1 :Int32;
  }
}
