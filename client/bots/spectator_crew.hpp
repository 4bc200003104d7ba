// Creates bots that watch the game as spectators, and count what they see.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "client/bots/cube_crew.hpp"

namespace bots {

class SpectatorCrew final : public tickwire::Crew<cubes::Cubes> {
 public:
  /// Of the profile, only the name is used.
  explicit SpectatorCrew(BotProfile profile) : profile_{std::move(profile)} {}

  std::unique_ptr<tickwire::Bot<cubes::Cubes>> make_bot(const tickwire::Role& role) override;
  [[nodiscard]] tickwire::Vocabulary vocabulary() const override;

 private:
  BotProfile profile_;
};

}  // namespace bots
