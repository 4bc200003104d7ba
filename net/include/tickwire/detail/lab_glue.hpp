// Implements the interfaces of lab_core.hpp for one game.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "tickwire/client.hpp"
#include "tickwire/detail/lab_core.hpp"
#include "tickwire/server.hpp"

namespace tickwire {

template <Game G>
class Bot;
template <Game G>
class Crew;

namespace detail {

template <Game G>
class BotGlue final : public BotClient {
 public:
  BotGlue(std::unique_ptr<Bot<G>> bot, const ClientOptions& options, Platform& platform)
      : bot_{std::move(bot)}, client_{options, bot_->hello(), platform} {}

  ClientCore& core() override { return TestAccess::core(client_); }

  void update(bool acting) override {
    client_.update([this, acting](int seat) {
      return acting ? bot_->control(client_, seat) : typename G::Input{};
    });
    const bool watching = client_.spectating() && client_.state() == ClientState::playing;
    if (client_.seats() > 0 || watching) bot_->listen(client_);
  }

  void look() override { bot_->look(client_); }
  void ended() override { bot_->ended(client_.ending()); }
  void attach_observer(Observer& observer) override {
    TestAccess::attach_observer(observer, client_);
  }

 private:
  std::unique_ptr<Bot<G>> bot_;
  Client<G> client_;
};

template <Game G>
class CrewGlue final : public LabHooks {
 public:
  explicit CrewGlue(Crew<G>& crew) : crew_{crew} {}

  [[nodiscard]] Vocabulary vocabulary() const override { return crew_.vocabulary(); }
  std::unique_ptr<BotClient> connect(const Role& role, const ClientOptions& options,
                                     Platform& platform) override {
    return std::make_unique<BotGlue<G>>(crew_.make_bot(role), options, platform);
  }
  [[nodiscard]] bool settled() const override { return crew_.settled(); }
  void finish() override { crew_.finish(); }

 private:
  Crew<G>& crew_;
};

/// A crew whose bots each get a copy of one Behaviour function.
template <Game G, typename Function>
class FunctionCrew final : public Crew<G> {
 public:
  explicit FunctionCrew(Function behaviour) : behaviour_{std::move(behaviour)} {}

  std::unique_ptr<Bot<G>> make_bot(const Role& role) override {
    return std::make_unique<FunctionBot>(behaviour_, role);
  }

 private:
  struct FunctionBot final : Bot<G> {
    FunctionBot(Function function, Role bot_role)
        : behaviour{std::move(function)}, role{std::move(bot_role)} {}
    typename G::Input control(Client<G>& client, int /*seat*/) override {
      return behaviour(client, role);
    }

    Function behaviour;
    Role role;
  };

  Function behaviour_;
};

template <typename T>
std::optional<RoundTrip> round_trip_of() {
  if constexpr (std::is_same_v<T, Nothing>) {
    return std::nullopt;
  } else {
    return RoundTrip{
        .schema = capnp::Schema::from<typename T::Schema>(),
        .message = [](PayloadReader from,
                      capnp::AnyPointer::Builder to) { to_payload(from_payload<T>(from))(to); },
        .is_lossless =
            [](Words record) { return std::ranges::equal(rewritten<T>(record), record); },
        .words = word_count<T>};
  }
}

template <Game G>
GameUnderTest make_game_under_test(const typename G::Map& server_map) {
  using Player = typename G::Player;
  using Entity = typename G::Entity;
  using Map = typename G::Map;

  GameUnderTest game{
      .info = describe<G>(),
      .parts = {round_trip_of<typename G::Input>(), round_trip_of<Player>(),
                round_trip_of<Entity>(), round_trip_of<typename G::Patch>(),
                round_trip_of<typename G::Status>(), round_trip_of<typename G::Hello>(),
                round_trip_of<Map>(), round_trip_of<typename G::Request>(),
                round_trip_of<typename G::Message>(), round_trip_of<DetailOf<G>>(),
                round_trip_of<BodyOf<G>>(), round_trip_of<ControlsOf<G>>()},
      .mistakes = mistakes_of<G>()};

  // The client's copy of the map is made on first use. If the Map's `read` throws, no client can
  // join, so that point is never reached.
  const auto level_of = [&server_map, client_map = std::make_shared<std::optional<Map>>()](
                            GameUnderTest::MapSource source, Patches& patches) {
    if (source == GameUnderTest::MapSource::server) return Level<G>{server_map, patches};
    if (!*client_map) {
      capnp::MallocMessageBuilder message;
      to_payload(server_map)(message.getRoot<capnp::AnyPointer>());
      *client_map = from_payload<Map>(message.getRoot<capnp::AnyPointer>().asReader());
    }
    return Level<G>{**client_map, patches};
  };

  game.step = [level_of](BodyRows& rows, GameUnderTest::MapSource source, Patches& patches) {
    return run_shared_step(rows, level_of(source, patches));
  };
  game.move = [level_of](std::span<Word> words, Words input, GameUnderTest::MapSource source,
                         Patches& patches) {
    Level<G> level = level_of(source, patches);
    auto player = from_words<Player>(words);
    G::move(player, from_words<typename G::Input>(input), level);
    std::ranges::copy(to_words(player), words.begin());
  };

  game.body = [](Words player) {
    const auto words = to_words(G::body(from_words<Player>(player)));
    return std::vector<Word>{words.begin(), words.end()};
  };
  game.places = [](Words player) {
    const Entity body = G::body(from_words<Player>(player));
    return std::pair{G::place(body), G::place(from_words<Entity>(to_words(body)))};
  };
  return game;
}

template <Game G>
LabServer lab_server(const std::shared_ptr<Server<G>>& owner, Crew<G>& crew) {
  Server<G>& server = *owner;
  return {.core = {owner, &TestAccess::core(server)},
          .referee = [&crew, &server](Meter& meter) { crew.referee(server.world(), meter); },
          .attach_observer =
              [&server](Observer& observer) {
                TestAccess::attach_observer(observer, server);
                return make_game_under_test<G>(server.world().level().map());
              }};
}

}  // namespace detail
}  // namespace tickwire
