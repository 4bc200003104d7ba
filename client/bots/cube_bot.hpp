// One bot of the cube game: a tactic, a voice, and the gauges that watch it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/bots/cube_crew.hpp"
#include "client/bots/metrics/bot_metrics.hpp"
#include "client/bots/tactics/tactic.hpp"
#include "client/bots/tactics/whim.hpp"

namespace bots {

class CubeBot final : public tickwire::Bot<cubes::Cubes> {
 public:
  CubeBot(const tickwire::Role& role, Company& company);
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
  void greet(Client& client);
  void talk(Client& client);
  void chatter(Client& client);
  void say(Client& client, const std::string& text);
  /// That share of the mean time between two lines.
  [[nodiscard]] tickwire::Duration pause(int thousandths) const;

  tickwire::Role role_;
  Company& company_;
  const BehaviourInfo& behaviour_;
  Whim whim_;
  std::unique_ptr<Tactic> tactic_;
  std::vector<std::unique_ptr<Gauge>> gauges_;
  bool moving_ = false;

  std::optional<ChatBook::Member> member_;
  tickwire::Duration next_line_{};
  int lines_said_ = 0;
};

}  // namespace bots
