@0xdc88820c573efcd6;
# One game's schema, before and after fields were added.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("growing");

struct OldRecord {
  x @0 :Int16;
}

struct NewRecord {
  x @0 :Int16;
  beside @1 :UInt16;  # In the padding of a word that the old schema has.
  beyond @2 :UInt64;  # In a word of its own.
}

struct WidenedRecord {
  x @0 :Int32;  # Not compatible.
}

struct OldNote {
  text @0 :Text;
}

struct NewNote {
  text @0 :Text;
  extra @1 :Text;
}
