#include "net/netsim/shaped_socket.hpp"

#include <algorithm>

#include "net/netsim/link_queue.hpp"

namespace tickwire {
namespace {

// So that a flood which the link drops cannot keep `receive` from returning.
constexpr int max_reads_per_call = 1024;

class LinkShapedSocket final : public ShapedSocket {
 public:
  LinkShapedSocket(std::unique_ptr<Socket> inner, Platform& platform, const TwoWayLink& link,
                   Random seeds)
      : inner_{std::move(inner)},
        platform_{platform},
        up_{link.up, seeds.next(), platform.now()},
        down_{link.down, seeds.next(), platform.now()} {}

  std::optional<Datagram> receive() override {
    if (down_.transparent(never_held)) return inner_->receive();

    const Time now = platform_.now();
    current_ = down_.pop(now);
    for (int reads = 0; !current_ && reads < max_reads_per_call; ++reads) {
      const std::optional<Datagram> datagram = inner_->receive();
      if (!datagram) break;
      down_.push(datagram->arrived, wrap(datagram->route, datagram->bytes));
      current_ = down_.pop(std::max(now, datagram->arrived));
    }
    if (!current_) return std::nullopt;
    return Datagram{current_->route, current_->bytes, current_->due};
  }

  void send(const Route& route, Bytes bytes) override {
    if (up_.transparent(never_held)) return inner_->send(route, bytes);

    const Time now = platform_.now();
    up_.push(now, wrap(route, bytes));
    send_due(now);
  }

  void flush() override {
    if (up_.next_due()) send_due(platform_.now());
    inner_->flush();
  }

  // Wakes when a datagram is due, so that its delay stays accurate while the caller sleeps.
  void wait(Time deadline) override {
    inner_->wait(std::min(deadline, next_due().value_or(deadline)));
    if (up_.next_due()) flush();
  }

  [[nodiscard]] Address address() const override { return inner_->address(); }
  [[nodiscard]] std::uint64_t send_errors() const override { return inner_->send_errors(); }

  void set_link(const TwoWayLink& link) override {
    up_.set_link(link.up, platform_.now());
    down_.set_link(link.down, platform_.now());
  }

  [[nodiscard]] std::optional<Time> next_due() const override {
    const std::optional<Time> up = up_.next_due();
    const std::optional<Time> down = down_.next_due();
    if (up && down) return std::min(*up, *down);
    return up ? up : down;
  }

 private:
  static constexpr Time never_held = Time::max();

  static QueuedDatagram wrap(const Route& route, Bytes bytes) {
    return {.route = route, .bytes = {bytes.begin(), bytes.end()}};
  }

  void send_due(Time now) {
    while (const auto queued = up_.pop(now)) inner_->send(queued->route, queued->bytes);
  }

  std::unique_ptr<Socket> inner_;
  Platform& platform_;
  LinkQueue up_;
  LinkQueue down_;
  std::optional<QueuedDatagram> current_;
};

}  // namespace

std::unique_ptr<ShapedSocket> shape(std::unique_ptr<Socket> inner, Platform& platform,
                                    const TwoWayLink& link, std::uint64_t seed) {
  return std::make_unique<LinkShapedSocket>(std::move(inner), platform, link, Random{seed});
}

}  // namespace tickwire
