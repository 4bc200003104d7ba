#include "sim_tests/link/status.hpp"

#include <fmt/format.h>

#include "net/base/ticks.hpp"

namespace proxy {
namespace {

double percent_of(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : 100.0 * part / whole;
}

std::string describe_rates(const DirectionTotals& before, const DirectionTotals& now,
                           double seconds) {
  const std::uint64_t received = now.received - before.received;
  return fmt::format("{:4.0f}/s {:6.1f} kbit/s {:5.1f}% lost {:3} queued", received / seconds,
                     (now.delivered_bytes - before.delivered_bytes) * 8e-3 / seconds,
                     percent_of(now.dropped - before.dropped, received), now.queued);
}

std::string describe_totals(const DirectionTotals& traffic) {
  return fmt::format("{} received, {} dropped ({:.1f}%), {} delivered ({} bytes)", traffic.received,
                     traffic.dropped, percent_of(traffic.dropped, traffic.received),
                     traffic.delivered, traffic.delivered_bytes);
}

}  // namespace

std::string status_line(const ProxyTotals& before, const ProxyTotals& now,
                        tickwire::Duration elapsed) {
  const double seconds = tickwire::in_seconds(elapsed);
  return fmt::format("up {} | down {}", describe_rates(before.up, now.up, seconds),
                     describe_rates(before.down, now.down, seconds));
}

std::string final_summary(const ProxyTotals& totals) {
  std::string text = fmt::format("stopped\nclients: {}\nup:   {}\ndown: {}", totals.clients,
                                 describe_totals(totals.up), describe_totals(totals.down));
  if (totals.refused > 0) {
    text +=
        fmt::format("\ndatagrams ignored from clients that were not accepted: {}", totals.refused);
  }
  if (totals.send_errors > 0) text += fmt::format("\nfailed sends: {}", totals.send_errors);
  if (totals.up.delivered > 0 && totals.down.received == 0) {
    text += "\nthe server never answered; check --to";
  }
  return text;
}

}  // namespace proxy
