// A Meter that records one client's or the server's measurements under its group.
#pragma once

#include <string>

#include "net/lab/report/recorder.hpp"

namespace tickwire::lab {

class GroupMeter : public Meter {
 public:
  /// `name` identifies the client or the server in a failure.
  GroupMeter(Recorder& recorder, std::size_t group, std::string name);

  [[nodiscard]] std::size_t group() const { return group_; }

  [[nodiscard]] Duration now() const override { return metrics().now(); }
  [[nodiscard]] bool settling() const override { return metrics().run_ended(); }
  void count(std::string_view key, Duration when) override;
  void sample(std::string_view key, double value) override;
  void sample_wait(std::string_view key, Duration began) override;
  void violation(std::string_view what) override;

 protected:
  [[nodiscard]] MetricsTable& metrics() const { return recorder_.metrics(); }
  void add(Count which, std::uint64_t amount = 1) { metrics().count(group_, which, amount, now()); }
  void add(Spread which, double value, std::uint64_t times = 1) {
    if (!metrics().run_ended()) metrics().sample(group_, which, value, times);
  }
  void fail(std::string_view what);

 private:
  Recorder& recorder_;
  std::size_t group_;
  std::string name_;
};

}  // namespace tickwire::lab
