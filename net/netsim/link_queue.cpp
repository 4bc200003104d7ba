#include "net/netsim/link_queue.hpp"

#include <algorithm>
#include <tuple>

#include "net/base/ip.hpp"
#include "net/netsim/jitter.hpp"

namespace tickwire {
namespace {

constexpr std::size_t slot_bytes = 1500;

std::size_t wire_bytes(const QueuedDatagram& queued) {
  constexpr std::size_t udp_header = 8;
  return queued.bytes.size() + udp_header + (is_ipv4(queued.route.remote.ip) ? 20 : 40);
}

Duration transmission_time(const Link& link, const QueuedDatagram& queued) {
  const auto [packet, cell_size, cell] = link.overhead;
  std::int64_t bytes =
      std::max<std::int64_t>(static_cast<std::int64_t>(wire_bytes(queued)) + packet, 0);
  if (cell_size > 0) bytes = (bytes + cell_size - 1) / cell_size * std::max(cell_size + cell, 0);
  return Duration(bytes * 8 * std::nano::den / link.bits_per_second);
}

}  // namespace

TraceQueue::TraceQueue(std::shared_ptr<const Trace> trace, Time start)
    : trace_{std::move(trace)}, start_{start} {
  if (trace_->empty() || trace_->back().count() <= 0) {
    throw UsageError{"a trace must end at a time above 0"};
  }
}

std::optional<Time> TraceQueue::admit(Time now, std::size_t wire_bytes, std::size_t limit) {
  while (!departures_.empty() && departures_.front() <= now) departures_.pop_front();
  if (departures_.size() >= limit) return std::nullopt;

  if (slot_time() < now) skip_to(now);
  for (slot_bytes_used_ += wire_bytes; slot_bytes_used_ > slot_bytes; ++slot_) {
    slot_bytes_used_ -= slot_bytes;
  }
  return departures_.emplace_back(slot_time());
}

Time TraceQueue::slot_time() const {
  const auto repeats = static_cast<std::int64_t>(slot_ / trace_->size());
  return start_ + repeats * trace_->back() + (*trace_)[slot_ % trace_->size()];
}

void TraceQueue::skip_to(Time now) {
  // A time exactly at the end of a repeat belongs to that repeat, not the next.
  const std::int64_t repeats = (now - start_ - Duration{1}) / trace_->back();
  const Duration within = now - start_ - repeats * trace_->back();
  const auto slot = std::lower_bound(trace_->begin(), trace_->end(), within);
  slot_ = repeats * trace_->size() + (slot - trace_->begin());
  slot_bytes_used_ = 0;
}

LinkQueue::LinkQueue(const Link& link, std::uint64_t seed, Time now) : random_{seed} {
  set_link(link, now);
}

void LinkQueue::set_link(const Link& link, Time now) {
  if (link.trace != link_.trace) {
    trace_queue_ = link.trace ? std::make_unique<TraceQueue>(link.trace, now) : nullptr;
  }
  if (link.bursts != link_.bursts || link.states != link_.states) loss_ = {};
  if (link.seed != link_.seed && link.seed != 0) random_ = Random{random_.next() ^ link.seed};
  if (link.bits_per_second == 0) wire_free_at_ = {};
  link_ = link;
  perfect_ = link == Link{};
}

void LinkQueue::black_out_until(Time time) {
  blackout_end_ = time;
  loss_ = {};
}

void LinkQueue::push(Time now, QueuedDatagram queued) {
  ++counts_.sent;
  const std::optional<Time> start =
      trace_queue_ ? trace_queue_->admit(now, wire_bytes(queued), link_.limit) : now;
  if (!start || should_drop(now)) {
    ++counts_.dropped;
    return;
  }

  const bool duplicate_queued =
      duplicate_.chance(random_, link_.duplicate, link_.correlation.duplicate) &&
      schedule(*start, queued);
  if (!schedule(*start, std::move(queued)) && !duplicate_queued) ++counts_.dropped;
}

std::optional<QueuedDatagram> LinkQueue::pop(Time now) {
  for (std::optional<Time> due = next_due(); due && *due <= now; due = next_due()) {
    std::pop_heap(heap_.begin(), heap_.end(), due_later);
    Entry entry = std::move(heap_.back());
    heap_.pop_back();
    bytes_in_flight_ -= entry.queued.bytes.size();
    entry.queued.due = *due;
    if (!entry.corrupted) return std::move(entry.queued);
  }
  return std::nullopt;
}

std::optional<Time> LinkQueue::next_due() const {
  if (heap_.empty()) return std::nullopt;
  return std::max(heap_.front().queued.due, held_until_);
}

bool LinkQueue::transparent(Time now) const {
  return perfect_ && heap_.empty() && now >= std::max(held_until_, blackout_end_);
}

bool LinkQueue::due_later(const Entry& a, const Entry& b) {
  return std::tie(a.queued.due, a.order) > std::tie(b.queued.due, b.order);
}

bool LinkQueue::should_drop(Time now) {
  // A blackout uses one random number for each datagram, as `loss 100%` does.
  return now < blackout_end_ ? random_.chance(1) : loss_.loses(link_, random_);
}

bool LinkQueue::skips_delay() {
  const bool skips = delayed_since_reorder_ >= link_.gap - 1 &&
                     reorder_.chance(random_, link_.reorder, link_.correlation.reorder);
  delayed_since_reorder_ = skips ? 0 : delayed_since_reorder_ + 1;
  return skips;
}

bool LinkQueue::schedule(Time start, QueuedDatagram queued) {
  if (heap_.size() >= link_.limit) return false;
  const bool corrupted = corrupt_.chance(random_, link_.corrupt, link_.correlation.corrupt);

  queued.due = start;
  if (!skips_delay()) {
    queued.due += std::max(link_.delay + draw_jitter(link_, random_, jitter_), Duration{});

    // As in netem, a rate limit keeps datagrams in order, whatever their jitter.
    if (link_.bits_per_second > 0) {
      queued.due = wire_free_at_ =
          std::max(queued.due, wire_free_at_) + transmission_time(link_, queued);
    }
  }

  bytes_in_flight_ += queued.bytes.size();
  heap_.push_back({std::move(queued), next_order_++, corrupted});
  std::push_heap(heap_.begin(), heap_.end(), due_later);
  return !corrupted;
}

}  // namespace tickwire
