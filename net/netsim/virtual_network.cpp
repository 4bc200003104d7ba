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
constexpr std::size_t receive_queue_size = 640;
constexpr std::size_t busy_receive_queue_size = 12'800;

constexpr std::uint16_t first_ephemeral_port = 32768;
constexpr std::int64_t million = 1'000'000;

class VirtualMachine;

/// One direction of a machine's link.
struct LinkDirection {
  VirtualMachine& machine;
  LinkQueue queue;
  /// The time of this direction's current timer. Queued timers with another time are stale.
  Time timer_due = Time::max();
};

struct DeliveryTimer {
  Time time;
  std::uint64_t order;
  LinkDirection* direction;

  bool operator>(const DeliveryTimer& other) const {
    return std::tie(time, order) > std::tie(other.time, other.order);
  }
};

/// State that all machines share. Its times are true time, counted from the start.
struct SharedNetwork {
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
  std::priority_queue<DeliveryTimer, std::vector<DeliveryTimer>, std::greater<>> timers;
  std::uint64_t timers_added = 0;
};

class VirtualSocket final : public Socket {
 public:
  VirtualSocket(VirtualMachine& machine, const SocketOptions& options, std::uint16_t port)
      : bound_port{port}, public_port{port}, machine_{machine}, options_{options} {}
  ~VirtualSocket() override;

  std::optional<Datagram> receive() override {
    if (receive_queue_.empty()) return std::nullopt;
    current_ = std::move(receive_queue_.front());
    receive_queue_.pop_front();
    return Datagram{current_.route, current_.bytes, current_.due};
  }

  void send(const Route& route, Bytes bytes) override;
  void flush() override {}
  void wait(Time /*deadline*/) override {}
  [[nodiscard]] Address address() const override;
  [[nodiscard]] std::uint64_t send_errors() const override { return 0; }

  void accept(QueuedDatagram queued) {
    if (queued.bytes.size() > options_.max_datagram_bytes) return;
    if (receive_queue_.size() >= (options_.busy ? busy_receive_queue_size : receive_queue_size))
      return;
    receive_queue_.push_back(std::move(queued));
  }

  const std::uint16_t bound_port;
  /// The port that other machines see.
  std::uint16_t public_port;

 private:
  VirtualMachine& machine_;
  SocketOptions options_;
  std::deque<QueuedDatagram> receive_queue_;
  QueuedDatagram current_;
};

class VirtualMachine final : public Machine {
 public:
  VirtualMachine(SharedNetwork& network, const MachineOptions& options, Random seeds)
      : network_{network},
        clock_start_{options.clock_start},
        clock_rate_ppm_{million + options.drift_ppm},
        ip_{network.assign_ip(*this)},
        up_{*this, {options.link.up, seeds.next(), network.now}},
        down_{*this, {options.link.down, seeds.next(), network.now}},
        secret_random_{seeds.next()} {
    assert(clock_rate_ppm_ > 0);
  }

  // Both conversions divide first, since nanoseconds times a million overflow within hours.
  [[nodiscard]] Time now() const override {
    const std::int64_t ns = network_.now.time_since_epoch().count();
    return clock_start_ +
           Duration{ns / million * clock_rate_ppm_ + ns % million * clock_rate_ppm_ / million};
  }

  [[nodiscard]] Duration true_time(Time local) const override {
    const std::int64_t ns = (std::max(local, clock_start_) - clock_start_).count();
    return Duration{ns / clock_rate_ppm_ * million +
                    (ns % clock_rate_ppm_ * million + clock_rate_ppm_ - 1) / clock_rate_ppm_};
  }

  void sleep_until(Time /*deadline*/) override {}

  std::unique_ptr<Socket> open(const SocketOptions& options) override {
    const std::uint16_t port = options.bind.port == 0 ? pick_port() : options.bind.port;
    if (port_in_use(port)) throw PortInUse{port};

    auto socket = std::make_unique<VirtualSocket>(*this, options, port);
    sockets_.push_back(socket.get());
    return socket;
  }

  // This network has no broadcast, so list every machine.
  [[nodiscard]] std::vector<Address> broadcast_addresses() const override {
    std::vector<Address> all;
    all.reserve(network_.owners.size());
    for (const VirtualMachine* machine : network_.owners) all.push_back({machine->ip_});
    return all;
  }

  void fill_secret(std::span<std::byte> out) override {
    for (std::byte& byte : out) byte = static_cast<std::byte>(secret_random_.next());
  }

  [[nodiscard]] Address address(std::uint16_t port) const override {
    const auto socket = std::ranges::find(sockets_, port, &VirtualSocket::bound_port);
    return {ip_, socket == sockets_.end() ? port : (*socket)->public_port};
  }

  void set_link(const TwoWayLink& link) override {
    up_.queue.set_link(link.up, network_.now);
    down_.queue.set_link(link.down, network_.now);
  }

  void hold_until(Duration true_time, LinkDirections directions) override {
    for_directions(directions, up_, down_, [&](LinkDirection& direction) {
      direction.queue.hold_until(Time{true_time});
      forward_due(direction);
    });
  }

  void black_out_until(Duration true_time, LinkDirections directions) override {
    for_directions(directions, up_.queue, down_.queue, [&](LinkQueue& queue) {
      queue.black_out_until(std::max(queue.blackout_end(), Time{true_time}));
    });
  }

  void end_blackout() override {
    up_.queue.black_out_until({});
    down_.queue.black_out_until({});
  }

  void change_ports() override {
    for (VirtualSocket* socket : sockets_) socket->public_port = pick_port();
  }

  void change_ip() override { ip_ = network_.assign_ip(*this); }

  [[nodiscard]] LinkCounts up() const override { return up_.queue.counts(); }
  [[nodiscard]] LinkCounts down() const override { return down_.queue.counts(); }

  void close(VirtualSocket& socket) { std::erase(sockets_, &socket); }

  /// The route is filled in from the receiver's point of view.
  void send(std::uint16_t from_port, const Address& to, Bytes bytes) {
    enqueue(up_, {.route = {.remote = {ip_, from_port}, .local_ip = to.ip},
                  .local_port = to.port,
                  .bytes = {bytes.begin(), bytes.end()}});
  }

  /// Forwards the datagrams that are due, and sets a timer for the next one.
  void forward_due(LinkDirection& direction) {
    while (std::optional<QueuedDatagram> queued = direction.queue.pop(network_.now)) {
      if (&direction == &down_) {
        deliver(std::move(*queued));
      } else if (VirtualMachine* receiver = network_.owner_of(queued->route.local_ip)) {
        receiver->enqueue(receiver->down_, std::move(*queued));
      }
    }

    const std::optional<Time> due = direction.queue.next_due();
    if (due && *due < direction.timer_due) {
      direction.timer_due = *due;
      network_.timers.push({*due, network_.timers_added++, &direction});
    }
  }

 private:
  void enqueue(LinkDirection& direction, QueuedDatagram queued) {
    direction.queue.push(network_.now, std::move(queued));
    forward_due(direction);
  }

  void deliver(QueuedDatagram queued) {
    const auto socket = std::ranges::find(sockets_, queued.local_port, &VirtualSocket::public_port);
    if (socket == sockets_.end() || queued.route.local_ip != ip_) return;
    queued.due = now();
    (*socket)->accept(std::move(queued));
  }

  [[nodiscard]] bool port_in_use(std::uint16_t port) const {
    return std::ranges::any_of(sockets_, [port](const VirtualSocket* socket) {
      return socket->bound_port == port || socket->public_port == port;
    });
  }

  std::uint16_t pick_port() {
    for (int tries = first_ephemeral_port; tries <= UINT16_MAX; ++tries) {
      const std::uint16_t port = next_port_;
      next_port_ = port == UINT16_MAX ? first_ephemeral_port : port + 1;
      if (!port_in_use(port)) return port;
    }
    throw Error{"the simulated machine has no free port"};
  }

  SharedNetwork& network_;
  Time clock_start_;
  std::int64_t clock_rate_ppm_;
  Ip ip_;
  LinkDirection up_;
  LinkDirection down_;
  Random secret_random_;
  std::vector<VirtualSocket*> sockets_;
  std::uint16_t next_port_ = first_ephemeral_port;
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

  Random seeds;
  SharedNetwork network;
  std::deque<VirtualMachine> machines;
};

VirtualNetwork::VirtualNetwork(std::uint64_t seed) : state_{std::make_unique<State>(seed)} {}

VirtualNetwork::~VirtualNetwork() = default;

Machine& VirtualNetwork::add_machine(const MachineOptions& options) {
  return state_->machines.emplace_back(state_->network, options, Random{state_->seeds.next()});
}

Duration VirtualNetwork::now() const {
  return state_->network.now.time_since_epoch();
}

void VirtualNetwork::advance_to(Duration true_time) {
  SharedNetwork& network = state_->network;
  while (!network.timers.empty() && network.timers.top().time <= Time{true_time}) {
    const DeliveryTimer timer = network.timers.top();
    network.timers.pop();
    if (timer.time != timer.direction->timer_due) continue;

    network.now = timer.time;
    timer.direction->timer_due = Time::max();
    timer.direction->machine.forward_due(*timer.direction);
  }
  network.now = std::max(network.now, Time{true_time});
}

}  // namespace tickwire
