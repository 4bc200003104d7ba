// Tests that fields can be added to session.capnp. A relay rewrites one peer's packets as if that
// peer had a newer or an older schema.
#include <capnp/any.h>

#include <algorithm>
#include <functional>

#include "net/testing/dot_match.hpp"
#include "sim_tests/protocol/relay.hpp"

namespace {

using capnp::AnyList;
using capnp::AnyPointer;
using capnp::AnyStruct;
using testing::Packet;
using testing::PacketDirection;
using testing::RelayedPacket;

/// Writes a changed copy of the reader's message to the builder.
using Rewrite = std::function<void(AnyPointer::Reader, AnyPointer::Builder)>;

Packet rewritten(const Packet& packet, const Rewrite& rewrite) {
  return testing::pack<AnyPointer>([&](AnyPointer::Builder to) {
    unpack<AnyPointer>(packet, [&](AnyPointer::Reader from) { rewrite(from, to); });
  });
}

unsigned data_words(AnyStruct::Reader from) {
  return from.getDataSection().size() / sizeof(capnp::word);
}

/// Adds one data word and one text field to every struct.
void grow(AnyPointer::Reader from, AnyPointer::Builder to) {
  const auto fill = [](AnyStruct::Reader old, AnyStruct::Builder grown) {
    std::ranges::fill(grown.getDataSection(), 0xA5);
    std::ranges::copy(old.getDataSection(), grown.getDataSection().begin());
    const auto pointers = old.getPointerSection();
    for (unsigned i = 0; i < pointers.size(); ++i) grow(pointers[i], grown.getPointerSection()[i]);
    grown.getPointerSection()[pointers.size()].setAs<capnp::Text>("new");
  };

  if (from.isStruct()) {
    const auto old = from.getAs<AnyStruct>();
    fill(old, to.initAsAnyStruct(data_words(old) + 1, old.getPointerSection().size() + 1));
  } else if (from.isList() &&
             from.getAs<AnyList>().getElementSize() == capnp::ElementSize::INLINE_COMPOSITE) {
    const auto old = from.getAs<AnyList>().as<capnp::List<AnyStruct>>();
    auto grown = to.initAsListOfAnyStruct(data_words(old[0]) + 1,
                                          old[0].getPointerSection().size() + 1, old.size());
    for (unsigned i = 0; i < old.size(); ++i) fill(old[i], grown[i]);
  } else {
    to.set(from);
  }
}

/// Clears fields, then writes the canonical form, which truncates each struct after its last field
/// that is set. The result looks as if the schema never had the cleared fields.
template <typename Root>
Rewrite without(const std::function<void(typename Root::Builder)>& clear) {
  return [clear](AnyPointer::Reader from, AnyPointer::Builder to) {
    capnp::MallocMessageBuilder copy;
    copy.setRoot(from.getAs<Root>());
    clear(copy.getRoot<Root>());
    to.setCanonicalAs<Root>(copy.getRoot<Root>().asReader());
  };
}

struct RelayedMatch : PasswordMatch {
  /// Joins with a password and a key, walks, paints, chats and adds a partner.
  void play(const std::function<void(RelayedPacket&)>& change) {
    world().spawn({home + 5, home});
    guest.set_link("wifi");
    guest.controls = [steps = wander(1)](int seat) {
      Keys keys = steps(seat);
      keys.paint = seat == 0;
      return keys;
    };
    guest.client.send({"hello"});
    guest.client.add_partner({"Bob"});
    run(3s, [&] { relay.update(change); });

    REQUIRE(guest.client.state() == ClientState::playing);
    CHECK(guest.client.stats().corrections == 0);
    CHECK(rules.joined == std::vector<std::string>{"Ann", "Bob"});
    CHECK(guest.heard == std::vector<Words>{{"hello"}});
    CHECK(walker(guest).trail != 0);

    guest.controls = [](int /*seat*/) { return Keys{}; };
    run(1s, [&] { relay.update(change); });
    CHECK(disagreement(guest) == "");
  }

  testing::Relay relay{network, address()};
  Guest& guest = guests.emplace_back(network.add_machine(),
                                     ClientOptions{.server = {relay.address()},
                                                   .password = password,
                                                   .key = anns_key,
                                                   .encryption = Encryption::off},
                                     Words{"Ann"});
};

}  // namespace

TEST_CASE_FIXTURE(RelayedMatch, "a peer with extra fields in every envelope can play") {
  PacketDirection grown = PacketDirection::up;
  SUBCASE("as the client") {}
  SUBCASE("as the server") {
    grown = PacketDirection::down;
  }

  play([&](RelayedPacket& relayed) {
    if (relayed.direction == grown) relayed.packet = rewritten(relayed.packet, grow);
  });
}

TEST_CASE_FIXTURE(RelayedMatch, "a peer that lacks the newest fields can play") {
  PacketDirection older = PacketDirection::up;
  Rewrite strip = without<wire::Pulse>([](wire::Pulse::Builder pulse) {
    pulse.setLossUp(0);
    pulse.setLossDown(0);
  });
  SUBCASE("as the client") {}
  SUBCASE("as the server") {
    older = PacketDirection::down;
    strip = without<wire::Snapshot>([](auto snapshot) { snapshot.disownTraffic(); });
  }

  play([&](RelayedPacket& relayed) {
    if (relayed.direction != older || relayed.channel != Channel::unreliable) return;
    relayed.packet = rewritten(relayed.packet, strip);
  });
}

TEST_CASE_FIXTURE(RelayedMatch,
                  "an unknown message kind from a newer schema is counted and ignored") {
  const auto unknown_kind = [](AnyPointer::Reader /*from*/, AnyPointer::Builder to) {
    to.initAsAnyStruct(1, 0).getDataSection()[0] = 99;
  };
  PacketDirection later = PacketDirection::up;
  SUBCASE("by the server") {}
  SUBCASE("by the client") {
    later = PacketDirection::down;
  }

  for (const char* text : {"first", "second", "third"}) guest.client.send({text});
  int reliable = 0;
  std::uint16_t seen = 0;
  run(1s, [&] {
    relay.update([&](RelayedPacket& relayed) {
      if (relayed.direction == later && relayed.channel == Channel::reliable) {
        // The hello, or the challenge and the welcome, come before "first".
        const int second = later == PacketDirection::up ? 3 : 4;
        if (++reliable == second) relayed.packet = rewritten(relayed.packet, unknown_kind);
      } else if (relayed.channel == Channel::unreliable &&
                 relayed.direction == PacketDirection::down) {
        unpack<wire::Snapshot>(relayed.packet, [&](auto in) {
          if (later == PacketDirection::up) seen = in.getMessagesSeen();
        });
      } else if (relayed.channel == Channel::unreliable && later == PacketDirection::down) {
        unpack<wire::Pulse>(relayed.packet, [&](auto in) { seen = in.getMessagesSeen(); });
      }
    });
  });

  CHECK(guest.heard == std::vector<Words>{{"first"}, {"third"}});
  CHECK(seen == 3);
}
