// Describes a link: in netem's syntax, and in notes on what that syntax really does.
#include <fmt/format.h>

#include "net/base/ticks.hpp"
#include "net/netsim/jitter.hpp"
#include "net/netsim/loss_model.hpp"

namespace tickwire {
namespace {

std::string format_time(Duration time) {
  return fmt::format(" {:.12g}ms", in_ms(time));
}

std::string format_percent(double probability) {
  return fmt::format(" {:.12g}%", probability * 100);
}

std::string format_chance(std::string_view option, double probability, double correlation) {
  if (probability == 0) return "";
  return fmt::format(" {}{}{}", option, format_percent(probability),
                     correlation > 0 ? format_percent(correlation) : "");
}

std::string format_delay(const Link& link) {
  if (link.delay == Duration{} && link.jitter == Duration{}) return "";
  std::string text = " delay" + format_time(link.delay);
  if (link.jitter == Duration{}) return text;

  text += format_time(link.jitter);
  if (link.correlation.delay > 0) text += format_percent(link.correlation.delay);
  if (link.distribution == Link::Distribution::uniform) return text;
  return fmt::format("{} distribution {}", text,
                     distribution_names.at(static_cast<std::size_t>(link.distribution)));
}

std::string format_loss(const Link& link) {
  std::string text = format_chance("loss", link.loss, link.correlation.loss);
  if (link.bursts) {
    text +=
        " loss gemodel" + format_percent(link.bursts->enter) + format_percent(link.bursts->leave);
    if (link.loss_in_burst != 1 || link.loss_between_bursts != 0) {
      text += format_percent(link.loss_in_burst) + format_percent(link.loss_between_bursts);
    }
  }
  if (link.states) {
    const auto [p13, p31, p32, p23, p14] = *link.states;
    text += " loss state";
    for (const double probability : {p13, p31, p32, p23, p14}) text += format_percent(probability);
  }
  return text;
}

std::string format_reorder(const Link& link) {
  const bool has_gap = link.reorder > 0 && link.gap > 1;
  return format_chance("reorder", link.reorder, link.correlation.reorder) +
         (has_gap ? fmt::format(" gap {}", link.gap) : "");
}

std::string format_rate(const Link& link) {
  const std::uint64_t rate = link.bits_per_second;
  if (rate == 0) return "";

  std::string text = fmt::format(" rate {}bit", rate);
  if (rate % 1'000 == 0) text = fmt::format(" rate {}kbit", rate / 1'000);
  if (rate % 1'000'000 == 0) text = fmt::format(" rate {}mbit", rate / 1'000'000);

  const auto [packet, cell_size, cell] = link.overhead;
  if (packet != 0 || cell_size != 0) text += fmt::format(" {}", packet);
  if (cell_size != 0) text += fmt::format(" {} {}", cell_size, cell);
  return text;
}

// Two digits are all that an estimate is good for.
std::string format_share(double share) {
  if (share < 1e-5) return "under 0.001%";
  return share >= 0.0995 ? fmt::format("{:.0f}%", share * 100)
                         : fmt::format("{:.2g}%", share * 100);
}

}  // namespace

std::string to_string(const Link& link) {
  std::string text = format_delay(link) + format_loss(link) +
                     format_chance("corrupt", link.corrupt, link.correlation.corrupt) +
                     format_chance("duplicate", link.duplicate, link.correlation.duplicate) +
                     format_reorder(link) + format_rate(link);
  if (link.limit != Link{}.limit) text += fmt::format(" limit {}", link.limit);
  if (link.seed != 0) text += fmt::format(" seed {}", link.seed);
  return text.empty() ? "delay 0ms" : text.substr(1);
}

std::vector<std::string> link_notes(const Link& link) {
  std::vector<std::string> notes;
  const auto note_rate = [&](const std::string& words, double share, double correlation) {
    std::string_view reason;
    if (correlation > 0) reason = ", because netem's correlation changes the rate";
    if (correlation == 1) reason = " on average: each link gets all or nothing";
    notes.push_back(fmt::format("'{}' has an effective rate of {}{}", words.substr(1),
                                format_share(share), reason));
  };
  const auto note_chance = [&](std::string_view option, double probability, double correlation) {
    if (probability == 0 || correlation == 0) return;
    note_rate(format_chance(option, probability, correlation),
              effective_probability(probability, correlation), correlation);
  };

  const double loss_correlation = link.loss > 0 ? link.correlation.loss : 0;
  if (link.bursts || link.states || loss_correlation > 0) {
    note_rate(format_loss(link), effective_loss(link), loss_correlation);
  }
  note_chance("corrupt", link.corrupt, link.correlation.corrupt);
  note_chance("duplicate", link.duplicate, link.correlation.duplicate);
  if (link.reorder > 0 && (link.correlation.reorder > 0 || link.gap > 1)) {
    // Each reordered datagram follows `gap` - 1 that were not, and then the tries that it took.
    const double chance = effective_probability(link.reorder, link.correlation.reorder);
    note_rate(format_reorder(link), chance / (chance * (link.gap - 1) + 1),
              link.correlation.reorder);
  }

  if (link.corrupt > 0) {
    notes.emplace_back("'corrupt' reaches a UDP program as loss, because the checksum fails");
  }
  if (delay_correlation_is_lost(link)) {
    notes.emplace_back("as in the kernel, this correlation has almost no effect on the delay");
  }
  return notes;
}

}  // namespace tickwire
