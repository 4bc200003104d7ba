@0xa3293bf82c24bb8c;
# The smallest game that has every kind of record and message, for the library's tests.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("dots::schema");

struct Keys {
  dx @0 :Int8;
  dy @1 :Int8;
  paint @2 :Bool;
  look @3 :Bool;
}

struct Dot {
  x @0 :Int16;
  y @1 :Int16;
  space @2 :UInt8;
  warp @3 :UInt8;
  noise @4 :UInt64;
}

struct Walker {
  x @0 :Int16;
  y @1 :Int16;
  space @2 :UInt8;
  warp @3 :UInt8;
  trail @4 :UInt64;
}

struct Number {
  value @0 :UInt64;
}

struct Words {
  text @0 :Text;
}
