// The crew of tickwire-bots --light: a few full bots, and light ones that only load the server.
#pragma once

#include <memory>
#include <utility>

#include "client/bots/cube_crew.hpp"

namespace bots {

class LightCrew final : public tickwire::Crew<cubes::Cubes> {
 public:
  /// The first `full_bots` are those of a CubeCrew.
  LightCrew(BotProfile profile, int full_bots) : crew_{std::move(profile)}, full_bots_{full_bots} {}

  std::unique_ptr<tickwire::Bot<cubes::Cubes>> make_bot(const tickwire::Role& role) override;
  [[nodiscard]] tickwire::Vocabulary vocabulary() const override { return crew_.vocabulary(); }
  [[nodiscard]] bool settled() const override { return crew_.settled(); }
  void finish() override { crew_.finish(); }

 private:
  CubeCrew crew_;
  int full_bots_;
};

}  // namespace bots
