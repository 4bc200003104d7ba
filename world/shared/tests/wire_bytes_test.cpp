// Released clients depend on each byte that the game writes, and on what it accepts. The hashes
// change only if a field is added.
#include <doctest/doctest.h>

#include "net/testing/wire_digest.hpp"
#include "world/shared/messages.hpp"

namespace {

using namespace cubes;
using tickwire::testing::WireDigest;

/// Converts to any member's type. Use it only inside braces, which fix the order of the draws.
struct AnyValue {
  template <typename T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  operator T() const {
    if constexpr (std::is_same_v<T, bool>) return random.one_in(2);
    if constexpr (std::is_enum_v<T> && sizeof(T) == 1) return static_cast<T>(random.below(3));
    return static_cast<T>(random.between(min, max));
  }

  tickwire::Random& random;
  int min = 0;
  int max = 0;
};

std::string any_text(tickwire::Random& random) {
  constexpr std::string_view letters{"ab  \n\0\xC3\xA9", 8};
  std::string text(random.one_in(4) ? 0 : random.below(300), ' ');
  for (char& letter : text) letter = letters[random.below(8)];
  return text;
}

}  // namespace

TEST_CASE("the cube game writes and checks its records as it always has") {
  WireDigest digest;
  const AnyValue n{digest.random, -30'000, 30'000};
  const AnyValue wide{digest.random, -10'000, 1'100'000};

  for (int i = 0; i < 1000; ++i) {
    digest.add(Input{n, n, n, n, n, n, n, n, n});
    digest.add(Player{{wide, n, wide}, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n});
    digest.add(Entity{{wide, n, wide}, n, n, n, n, n, n, n, n, n, n, n, n, n, n});
    digest.add(Patch{{n, n, n, n}, n});
    Status status{n,
                  wide,
                  n,
                  n,
                  n,
                  n,
                  n,
                  wide,
                  {{{n, n, n}, {n, n, n}}},
                  {n, n, wide, n, n, n, n, n, n, wide, n, {}, n}};
    if (i % 2 == 0) status.match.winner = static_cast<EntityId>(i);
    digest.add(status);

    digest.add_random_record<Input>();
    digest.add_random_record<Player>();
    digest.add_random_record<Entity>();
    digest.add_random_record<Patch>();
    digest.add_random_record<Status>();
  }
  CHECK(digest.accepted == 7314);
  CHECK(digest.refused == 2686);
  CHECK(digest.hash == 8662880069948125278U);
}

TEST_CASE("the cube game writes and checks its messages as it always has") {
  WireDigest digest;
  tickwire::Random& random = digest.random;
  const AnyValue n{random, -1000, 70'000};
  const auto text = [&] { return any_text(random); };

  for (int i = 0; i < 300; ++i) {
    digest.add(Hello{text(), i % 2 == 0 ? std::optional<std::uint8_t>{i} : std::nullopt, i % 3});
    digest.add(Map{text(), i * 4, i % 3});
    digest.add(Request{text(), i % 3});

    Message message;
    while (random.one_in(2)) message.gone.push_back(n);
    while (random.one_in(2)) message.members.push_back({n, n, text()});
    while (random.one_in(2)) {
      message.scores.push_back({n, n, n, n, n, n, n, static_cast<Team>(i % 4), n});
    }
    while (random.one_in(2)) {
      message.lines.push_back({static_cast<ChatChannel>(i % 8), n, text(), text(), text(), n});
    }
    if (random.one_in(2)) message.admin = random.one_in(2);
    if (random.one_in(2)) message.reply = Reply{{}, n, n};
    while (message.reply && random.one_in(2)) message.reply->lines.push_back(text());
    digest.add(message);
  }
  CHECK(digest.accepted == 1001);
  CHECK(digest.refused == 199);
  CHECK(digest.hash == 3444472618127548402U);
}
