// Gives a tactic the view of a real client.
#pragma once

#include <vector>

#include "tickwire/client.hpp"
#include "world/bots/tactic.hpp"

namespace bots {

class ClientView final : public View {
 public:
  explicit ClientView(const tickwire::Client<cubes::Cubes>& client) : client_{client} {}

  [[nodiscard]] const cubes::Level& level() const override { return client_.level(); }
  [[nodiscard]] cubes::Status status() const override { return client_.status(); }
  [[nodiscard]] std::vector<cubes::Sighting> entities() const override {
    return client_.entities();
  }

 private:
  const tickwire::Client<cubes::Cubes>& client_;
};

}  // namespace bots
