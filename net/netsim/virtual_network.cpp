#include "net/netsim/virtual_network.hpp"

#include <algorithm>
#include <cassert>
#include <deque>
#include <queue>
#include <tuple>

#include "net/platform/address.hpp"

namespace tickwire {
namespace {

// About as many small datagrams as Linux keeps in its default buffer, and in one of 4 MB.
constexpr std::size_t inbox_limit = 640;
constexpr std::size_t busy_inbox_limit = 12'800;

constexpr std::uint16_t first_free_port = 32768;
constexpr std::int64_t million = 1'000'000;

class VirtualMachine;

/// One direction of a machine's link.
struct Lane {
  VirtualMachine& machine;
  LinkQueue queue;
  /// Of the alarms that are set for this lane, the one that counts.
  Time alarm = Time::max();
};

struct Alarm {
  Time time;
  std::uint64_t order;
  Lane* lane;

  bool operator>(const Alarm& other) const {
    return std::tie(time, order) > std::tie(other.time, other.order);
  }
};

/// What the machines share. Its times are true ones, counted from the start.
struct Backbone {
  /// Addresses are 10.0.0.1 and up, and never used twice.
  Ip assign_ip(VirtualMachine& machine) {
    owners.push_back(&machine);
    const std::size_t number = owners.size();
    return ipv4(10, number >> 16, number >> 8, number);
  }

  [[nodiscard]] VirtualMachine* owner_of(const Ip& ip) const {
    const std::size_t number = ip[13] << 16 | ip[14] << 8 | ip[15];
    const bool assigned = is_ipv4(ip) && ip[12] == 10 && number >= 1 && number <= owners.size();
    return assigned ? owners[number - 1] : nullptr;
  }

  Time now;
  std::vector<VirtualMachine*> owners;
  std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms;
  std::uint64_t alarms_set = 0;
};

class VirtualSocket final : public Socket {
 public:
  VirtualSocket(VirtualMachine& machine, const SocketOptions& options, std::uint16_t port)
      : bound_port{port}, public_port{port}, machine_{machine}, options_{options} {}
  ~VirtualSocket() override;

  std::optional<Datagram> receive() override {
    if (inbox_.empty()) return std::nullopt;
    current_ = std::move(inbox_.front());
    inbox_.pop_front();
    return Datagram{current_.route, current_.bytes, current_.due};
  }

  void send(const Route& route, Bytes bytes) override;
  void flush() override {}
  void wait(Time /*deadline*/) override {}
  [[nodiscard]] Address address() const override;
  [[nodiscard]] std::uint64_t send_errors() const override { return 0; }

  void accept(QueuedDatagram queued) {
    if (queued.bytes.size() > options_.max_datagram_bytes) return;
    if (inbox_.size() >= (options_.busy ? busy_inbox_limit : inbox_limit)) return;
    inbox_.push_back(std::move(queued));
  }

  const std::uint16_t bound_port;
  /// The port that other machines see.
  std::uint16_t public_port;

 private:
  VirtualMachine& machine_;
  SocketOptions options_;
  std::deque<QueuedDatagram> inbox_;
  QueuedDatagram current_;
};

class VirtualMachine final : public Machine {
 public:
  VirtualMachine(Backbone& backbone, const MachineOptions& options, Dice seeds)
      : backbone_{backbone},
        clock_start_{options.clock_start},
        pace_ppm_{million + options.drift_ppm},
        ip_{backbone.assign_ip(*this)},
        up_{*this, {options.link.up, seeds.roll(), backbone.now}},
        down_{*this, {options.link.down, seeds.roll(), backbone.now}},
        secrets_{seeds.roll()} {
    assert(pace_ppm_ > 0);
  }

  // Both conversions divide first, since nanoseconds times a million overflow within hours.
  [[nodiscard]] Time now() const override {
    const std::int64_t ns = backbone_.now.time_since_epoch().count();
    return clock_start_ + Duration{ns / million * pace_ppm_ + ns % million * pace_ppm_ / million};
  }

  [[nodiscard]] Duration true_time(Time local) const override {
    const std::int64_t ns = (std::max(local, clock_start_) - clock_start_).count();
    return Duration{ns / pace_ppm_ * million +
                    (ns % pace_ppm_ * million + pace_ppm_ - 1) / pace_ppm_};
  }

  void sleep_until(Time /*deadline*/) override {}

  std::unique_ptr<Socket> open(const SocketOptions& options) override {
    const std::uint16_t port = options.bind.port == 0 ? pick_port() : options.bind.port;
    if (taken(port)) throw PortInUse{port};

    auto socket = std::make_unique<VirtualSocket>(*this, options, port);
    sockets_.push_back(socket.get());
    return socket;
  }

  // This network has no broadcast, but it knows who is on it.
  [[nodiscard]] std::vector<Address> broadcast_addresses() const override {
    std::vector<Address> all;
    all.reserve(backbone_.owners.size());
    for (const VirtualMachine* machine : backbone_.owners) all.push_back({machine->ip_});
    return all;
  }

  void fill_secret(std::span<std::byte> out) override {
    for (std::byte& byte : out) byte = static_cast<std::byte>(secrets_.roll());
  }

  [[nodiscard]] Address address(std::uint16_t port) const override {
    const auto socket = std::ranges::find(sockets_, port, &VirtualSocket::bound_port);
    return {ip_, socket == sockets_.end() ? port : (*socket)->public_port};
  }

  void set_link(const TwoWayLink& link) override {
    up_.queue.set_link(link.up, backbone_.now);
    down_.queue.set_link(link.down, backbone_.now);
  }

  void hold_until(Duration true_time) override {
    for (Lane* lane : {&up_, &down_}) {
      lane->queue.hold_until(Time{true_time});
      run(*lane);
    }
  }

  void change_ports() override {
    for (VirtualSocket* socket : sockets_) socket->public_port = pick_port();
  }

  void change_ip() override { ip_ = backbone_.assign_ip(*this); }

  [[nodiscard]] LinkCounts up() const override { return up_.queue.counts(); }
  [[nodiscard]] LinkCounts down() const override { return down_.queue.counts(); }

  void close(VirtualSocket& socket) { std::erase(sockets_, &socket); }

  /// A parcel is labelled as its receiver will see it.
  void send(std::uint16_t from_port, const Address& to, Bytes bytes) {
    enter(up_, {.route = {.remote = {ip_, from_port}, .local_ip = to.ip},
                .local_port = to.port,
                .bytes = {bytes.begin(), bytes.end()}});
  }

  /// Passes on what is due, and sets an alarm for the rest.
  void run(Lane& lane) {
    while (std::optional<QueuedDatagram> queued = lane.queue.pop(backbone_.now)) {
      if (&lane == &down_) {
        deliver(std::move(*queued));
      } else if (VirtualMachine* receiver = backbone_.owner_of(queued->route.local_ip)) {
        receiver->enter(receiver->down_, std::move(*queued));
      }
    }

    const std::optional<Time> due = lane.queue.next_due();
    if (due && *due < lane.alarm) {
      lane.alarm = *due;
      backbone_.alarms.push({*due, backbone_.alarms_set++, &lane});
    }
  }

 private:
  void enter(Lane& lane, QueuedDatagram queued) {
    lane.queue.push(backbone_.now, std::move(queued));
    run(lane);
  }

  void deliver(QueuedDatagram queued) {
    const auto socket = std::ranges::find(sockets_, queued.local_port, &VirtualSocket::public_port);
    if (socket == sockets_.end() || queued.route.local_ip != ip_) return;
    queued.due = now();
    (*socket)->accept(std::move(queued));
  }

  [[nodiscard]] bool taken(std::uint16_t port) const {
    return std::ranges::any_of(sockets_, [port](const VirtualSocket* socket) {
      return socket->bound_port == port || socket->public_port == port;
    });
  }

  std::uint16_t pick_port() {
    for (int tries = first_free_port; tries <= UINT16_MAX; ++tries) {
      const std::uint16_t port = next_port_;
      next_port_ = port == UINT16_MAX ? first_free_port : port + 1;
      if (!taken(port)) return port;
    }
    throw Error{"the simulated machine has no free port"};
  }

  Backbone& backbone_;
  Time clock_start_;
  std::int64_t pace_ppm_;
  Ip ip_;
  Lane up_;
  Lane down_;
  Dice secrets_;
  std::vector<VirtualSocket*> sockets_;
  std::uint16_t next_port_ = first_free_port;
};

VirtualSocket::~VirtualSocket() {
  machine_.close(*this);
}

void VirtualSocket::send(const Route& route, Bytes bytes) {
  machine_.send(public_port, route.remote, bytes);
}

Address VirtualSocket::address() const {
  return {machine_.address(bound_port).ip, bound_port};
}

}  // namespace

struct VirtualNetwork::State {
  explicit State(std::uint64_t seed) : seeds{seed} {}

  Dice seeds;
  Backbone backbone;
  std::deque<VirtualMachine> machines;
};

VirtualNetwork::VirtualNetwork(std::uint64_t seed) : state_{std::make_unique<State>(seed)} {}

VirtualNetwork::~VirtualNetwork() = default;

Machine& VirtualNetwork::add_machine(const MachineOptions& options) {
  return state_->machines.emplace_back(state_->backbone, options, Dice{state_->seeds.roll()});
}

Duration VirtualNetwork::now() const {
  return state_->backbone.now.time_since_epoch();
}

void VirtualNetwork::advance_to(Duration true_time) {
  Backbone& backbone = state_->backbone;
  while (!backbone.alarms.empty() && backbone.alarms.top().time <= Time{true_time}) {
    const Alarm alarm = backbone.alarms.top();
    backbone.alarms.pop();
    if (alarm.time != alarm.lane->alarm) continue;

    backbone.now = alarm.time;
    alarm.lane->alarm = Time::max();
    alarm.lane->machine.run(*alarm.lane);
  }
  backbone.now = std::max(backbone.now, Time{true_time});
}

}  // namespace tickwire
