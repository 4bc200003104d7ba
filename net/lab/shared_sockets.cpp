#include "net/lab/shared_sockets.hpp"

#include <algorithm>
#include <utility>

#include "net/secure/handshake.hpp"

namespace tickwire::lab {
namespace {

constexpr Duration max_batch_time = std::chrono::milliseconds{1};
// So that a flood cannot keep `receive` from returning.
constexpr int max_reads_per_batch = 4096;
// As much as a client's own socket holds.
constexpr std::size_t max_inbox_bytes = 256 << 10;
// A handshake and a connection for each of the attempts that a client can have open.
constexpr int max_ids_per_client = 64;

std::optional<std::uint64_t> id_of(Bytes datagram) {
  const std::optional<secure::Type> type = secure::type_of(datagram);
  if (!type) return std::nullopt;
  if (*type <= secure::Type::response) return secure::handshake_id_of(datagram);
  return secure::connection_id_of(datagram);
}

}  // namespace

struct SharedSockets::Shared {
  struct Owner {
    std::uint64_t id = 0;
    ClientSocket* client = nullptr;
  };

  std::unique_ptr<Socket> socket;
  /// The id that was claimed last is at the back.
  std::vector<Owner> owners;
};

class SharedSockets::ClientSocket final : public Socket {
 public:
  ClientSocket(SharedSockets& all, Shared& shared) : all_{all}, shared_{shared} {}
  ClientSocket(const ClientSocket&) = delete;
  ClientSocket& operator=(const ClientSocket&) = delete;

  ~ClientSocket() override {
    std::erase_if(shared_.owners, [this](Shared::Owner owner) { return owner.client == this; });
  }

  std::optional<Datagram> receive() override {
    if (all_.ahead_) return std::nullopt;
    if (next_ == 0) all_.read(shared_);
    if (next_ == inbox_.size()) {
      all_.expected_arrival_ = expected_arrival_;
      next_ = 0;
      inbox_.clear();
      inbox_bytes_.clear();
      return std::nullopt;
    }
    const Arrival& arrival = inbox_[next_++];
    const Duration gap = arrival.time - std::exchange(last_arrival_, arrival.time);
    expected_arrival_ = arrival.time + std::min(gap, 2 * all_.tick_);
    return Datagram{arrival.route, Bytes{inbox_bytes_}.subspan(arrival.offset, arrival.size),
                    arrival.time};
  }

  void send(const Route& route, Bytes bytes) override {
    const std::optional<std::uint64_t> id = id_of(bytes);
    if (!id) return;
    if (std::exchange(last_id_, id) != id) claim(*id);

    if (all_.ahead_) {
      all_.held_.push_back({*all_.ahead_, &shared_, route, {bytes.begin(), bytes.end()}});
    } else {
      all_.send(shared_, route, bytes);
    }
  }

  void flush() override {}
  void wait(Time deadline) override { all_.sleep_until(deadline); }
  [[nodiscard]] Address address() const override { return shared_.socket->address(); }
  [[nodiscard]] std::uint64_t send_errors() const override { return shared_.socket->send_errors(); }

  void deliver(const Datagram& datagram) {
    if (inbox_bytes_.size() + datagram.bytes.size() > max_inbox_bytes) return;
    inbox_.push_back(
        {datagram.route, datagram.arrived, inbox_bytes_.size(), datagram.bytes.size()});
    inbox_bytes_.insert(inbox_bytes_.end(), datagram.bytes.begin(), datagram.bytes.end());
  }

 private:
  struct Arrival {
    Route route;
    Time time;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  void claim(std::uint64_t id) {
    std::vector<Shared::Owner>& owners = shared_.owners;
    std::erase_if(owners, [id](Shared::Owner owner) { return owner.id == id; });
    if (std::ranges::count(owners, this, &Shared::Owner::client) == max_ids_per_client) {
      owners.erase(std::ranges::find(owners, this, &Shared::Owner::client));
    }
    owners.push_back({id, this});
  }

  SharedSockets& all_;
  Shared& shared_;
  std::optional<std::uint64_t> last_id_;
  std::vector<Arrival> inbox_;
  std::vector<std::byte> inbox_bytes_;
  std::size_t next_ = 0;
  Time last_arrival_;
  Time expected_arrival_;
};

SharedSockets::SharedSockets(Platform& machine, int clients, Duration tick)
    : machine_{machine},
      tick_{tick},
      shared_(std::max((clients + clients_per_socket - 1) / clients_per_socket, 1)) {}

SharedSockets::~SharedSockets() {
  flush();
}

void SharedSockets::run_ahead(Time due, const std::function<void()>& update) {
  if (expected_arrival_ <= due || due <= now()) return;
  ahead_ = due;
  update();
  ahead_.reset();
}

void SharedSockets::sleep_until(Time deadline) {
  const Time time = now();
  send_held(time);
  flush();
  next_read_ = Time::min();
  if (!held_.empty())
    deadline = std::min(deadline, std::max(held_.front().due, time + max_batch_time));
  machine_.sleep_until(deadline);
}

std::unique_ptr<Socket> SharedSockets::open(const SocketOptions& options) {
  const Duration phase = now().time_since_epoch() % tick_;
  std::unique_ptr<Shared>& shared = shared_[phase * std::ssize(shared_) / tick_];
  if (!shared) {
    SocketOptions batched = options;
    batched.busy = true;
    shared = std::make_unique<Shared>(Shared{.socket = machine_.open(batched)});
  }
  return std::make_unique<ClientSocket>(*this, *shared);
}

void SharedSockets::read(Shared& shared) {
  const Time time = now();
  if (last_read_ == &shared && time < next_read_) return;
  send_held(time);
  flush();
  last_read_ = &shared;
  next_read_ = time + max_batch_time;

  for (int reads = 0; reads < max_reads_per_batch; ++reads) {
    const std::optional<Datagram> datagram = shared.socket->receive();
    if (!datagram) break;
    const std::optional<std::uint64_t> id = id_of(datagram->bytes);
    if (!id) continue;
    const auto owner = std::ranges::find(shared.owners, *id, &Shared::Owner::id);
    if (owner != shared.owners.end()) owner->client->deliver(*datagram);
  }
}

void SharedSockets::send(Shared& shared, const Route& route, Bytes bytes) {
  if (sending_ != &shared) flush();
  sending_ = &shared;
  shared.socket->send(route, bytes);
}

void SharedSockets::send_held(Time now) {
  for (; !held_.empty() && held_.front().due <= now; held_.pop_front()) {
    send(*held_.front().shared, held_.front().route, held_.front().bytes);
  }
}

void SharedSockets::flush() {
  if (sending_ != nullptr) std::exchange(sending_, nullptr)->socket->flush();
}

}  // namespace tickwire::lab
