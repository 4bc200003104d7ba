// One bot of the cube game: its tactic, its chat and its metrics.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/bots/cube_crew.hpp"
#include "client/bots/metrics/bot_metrics.hpp"
#include "net/base/random.hpp"
#include "world/bots/tactic.hpp"

namespace bots {

class CubeBot final : public tickwire::Bot<cubes::Cubes> {
 public:
  CubeBot(const tickwire::Role& role, SharedState& shared);
  ~CubeBot() override;
  CubeBot(const CubeBot&) = delete;
  CubeBot& operator=(const CubeBot&) = delete;

  cubes::Hello hello() override;
  cubes::Input control(Client& client, int seat) override;
  void listen(Client& client) override;
  void look(const Client& client) override;
  void ended(const tickwire::Ending& ending) override;

  [[nodiscard]] bool settled() const;
  void finish();

 private:
  void finish_move(const Client& client);
  void join_chat(Client& client);
  void say_remark(Client& client);
  void say_longest_line(Client& client);
  void say(Client& client, const std::string& text);
  /// The mean time between two chat lines, scaled by `thousandths` / 1000.
  [[nodiscard]] tickwire::Duration chat_pause(int thousandths) const;

  tickwire::Role role_;
  SharedState& shared_;
  const BehaviourInfo& behaviour_;
  tickwire::Random random_;
  std::unique_ptr<Tactic> tactic_;
  std::vector<std::unique_ptr<BotMetrics>> metrics_;
  bool move_pending_ = false;

  std::optional<ChatMetrics::BotIndex> chat_index_;
  tickwire::Duration next_line_time_{};
  int lines_said_ = 0;
};

}  // namespace bots
