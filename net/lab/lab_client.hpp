// One bot's client, and the measurements taken on the client's side. Real and simulated runs share
// it.
#pragma once

#include <memory>
#include <string>

#include "net/base/inspection.hpp"
#include "net/lab/report/group_meter.hpp"
#include "tickwire/detail/lab_core.hpp"

namespace tickwire::lab {

inline constexpr Duration frame_interval = Duration{std::chrono::seconds{1}} / 60;

class LabClient : public GroupMeter, protected ClientProbe {
 public:
  LabClient(Recorder& recorder, std::size_t group, int index);
  LabClient(const LabClient&) = delete;
  LabClient& operator=(const LabClient&) = delete;

  struct BotSpec {
    int clients = 1;
    std::string behaviour;
    std::uint64_t seed = 0;
  };
  void connect(detail::LabHooks& hooks, const BotSpec& spec, const ClientOptions& options,
               Platform& platform);

  [[nodiscard]] bool joined() const { return joined_; }
  /// The session is over, or was cancelled before it began.
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] bool leaving() const { return leaving_; }
  /// Kept after the session is over.
  [[nodiscard]] const std::optional<ServerSecurity>& security() const { return security_; }

  /// True after `connect` and until `finished`. `client`, `update` and `draw_frame` require it.
  [[nodiscard]] bool connected() const { return client_ != nullptr; }
  [[nodiscard]] InspectableClient& client() const { return *client_; }

  void attach_observer(detail::Observer& observer) { bot_->attach_observer(observer); }
  void update();
  /// Null when there is nothing to draw or the run is over.
  const InterpolationStats* draw_frame();
  void leave();

  /// Adds the client's counters since the last call to the metrics. Call it at the end of each time
  /// slice.
  void record_stats();
  /// Records how long snapshots and commands still in flight have waited. Call it at the end of the
  /// run.
  virtual void record_unfinished_waits();
  /// Fails the run if this client is still connecting or reconnecting.
  void fail_if_not_playing();

 protected:
  void command_made(CommandNumber number) override;
  void snapshot_received(const ReceivedSnapshot& snapshot) override;
  void corrected(double size) override;

 private:
  void end();

  int index_;
  std::unique_ptr<detail::BotClient> bot_;
  InspectableClient* client_ = nullptr;
  bool joined_ = false;
  bool leaving_ = false;
  bool finished_ = false;
  std::optional<ServerSecurity> security_;
  EntityId player_{};
  ClientStats recorded_;
  Duration recorded_until_{};
};

}  // namespace tickwire::lab
