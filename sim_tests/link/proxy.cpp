#include "sim_tests/link/proxy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "net/lab/scenario/events.hpp"
#include "net/netsim/direction.hpp"
#include "net/platform/address.hpp"

namespace proxy {
namespace {

using namespace tickwire;
using EventKind = Scenario::Event::Kind;

// Another game's datagrams may be as large as UDP allows.
constexpr std::size_t max_datagram_bytes = 65'535;
constexpr std::size_t max_bytes_in_flight = 256 << 20;
constexpr int max_reads_per_poll = 256;
constexpr Duration sweep_interval = std::chrono::seconds{1};

std::unique_ptr<Socket> open_listener(Platform& platform, const Address& address) {
  try {
    return platform.open({.bind = address, .busy = true, .max_datagram_bytes = max_datagram_bytes});
  } catch (const PortInUse&) {
    throw Error{
        fmt::format("port {} is in use; stop the other program or change --listen", address.port)};
  }
}

// A blackout never shortens an earlier one, but a length of 0 ends it.
Time blackout_end(Time current_end, const Scenario::Event& event, Time now) {
  return event.length == Duration{} ? now : std::max(current_end, now + event.length);
}

}  // namespace

Proxy::Proxy(ProxyOptions options, Log log)
    : options_{std::move(options)},
      log_{std::move(log)},
      seeds_{options_.seed},
      listener_{open_listener(platform_, options_.listen)} {
  watcher_.watch(*listener_);
  for (const Scenario::Event& event : options_.scenario.events) events_.add(event.at, &event);
  if (options_.plays_file) events_.add(options_.scenario.length, nullptr);
}

void Proxy::poll(Time deadline) {
  if (!unread_.empty()) deadline = {};
  if (start_ && !events_.empty()) deadline = std::min(deadline, *start_ + events_.next_due());
  if (!schedule_.empty()) deadline = std::min(deadline, schedule_.begin()->first);

  for (Socket* socket : watcher_.wait(deadline)) unread_.insert(socket);
  for (Socket* socket : std::exchange(unread_, {})) read(*socket);

  const Time now = platform_.now();
  play_events(now);
  while (!schedule_.empty() && schedule_.begin()->first <= now)
    deliver(*schedule_.begin()->second, now);
  listener_->flush();

  if (now >= next_sweep_) {
    remove_idle_clients(now);
    next_sweep_ = now + sweep_interval;
  }
}

ProxyTotals Proxy::totals() const {
  ProxyTotals totals = totals_;
  totals.send_errors += listener_->send_errors();
  for (const auto& [route, client] : clients_) {
    totals.send_errors += client.socket->send_errors();
    totals.up.queued += client.up.datagrams_in_flight();
    totals.down.queued += client.down.datagrams_in_flight();
  }
  return totals;
}

void Proxy::play_events(Time now) {
  while (start_ && !events_.empty() && *start_ + events_.next_due() <= now) {
    const Duration at = events_.next_due();
    if (const Scenario::Event* event = events_.pop()) {
      apply(*event, *start_ + at);
      if (const auto again = lab::next_repeat(*event, at, options_.scenario.length)) {
        events_.add(*again, event);
      }
    } else {
      log_("the scenario has ended, and the link stays as it is");
    }
  }
}

void Proxy::apply(const Scenario::Event& event, Time now) {
  log_(lab::describe_event(event));

  std::vector<Client*> affected;
  affected.reserve(clients_.size());
  for (auto& [route, client] : clients_) affected.push_back(&client);
  if (event.clients) {
    std::ranges::sort(affected, {}, &Client::number);
    affected.resize(std::min<std::size_t>(affected.size(), *event.clients));
  } else {
    link_ = lab::with_link_change(link_, event);
    for_directions(event.direction, up_faults_, down_faults_, [&](FaultEnds& ends) {
      if (event.kind == EventKind::blackout)
        ends.blackout = blackout_end(ends.blackout, event, now);
      if (event.kind == EventKind::hold) ends.hold = now + event.length;
    });
  }
  for (Client* client : affected) apply_to_client(event, now, *client);
}

void Proxy::apply_to_client(const Scenario::Event& event, Time now, Client& client) {
  client.link = lab::with_link_change(client.link, event);
  client.up.set_link(client.link.up, now);
  client.down.set_link(client.link.down, now);
  for_directions(event.direction, client.up, client.down, [&](LinkQueue& queue) {
    if (event.kind == EventKind::blackout)
      queue.black_out_until(blackout_end(queue.blackout_end(), event, now));
    if (event.kind == EventKind::hold) queue.hold_until(now + event.length);
  });
  deliver(client, now);
}

void Proxy::read(Socket& socket) {
  for (int reads = 0; reads < max_reads_per_poll; ++reads) {
    const std::optional<Datagram> datagram = socket.receive();
    if (!datagram) return;

    if (&socket == listener_.get()) {
      const auto known = clients_.find(datagram->route);
      Client* client = known != clients_.end() ? &known->second : add_client(*datagram);
      if (client != nullptr) enqueue(*client, client->up, totals_.up, *datagram);
    } else if (datagram->route.remote == options_.server) {
      Client& client = *by_socket_.at(&socket);
      enqueue(client, client.down, totals_.down, *datagram);
    }
  }
  unread_.insert(&socket);
}

Proxy::Client* Proxy::add_client(const Datagram& first) {
  std::unique_ptr<Socket> socket;
  try {
    if (std::cmp_greater_equal(clients_.size(), options_.max_clients)) {
      throw Error{fmt::format("the limit of {} is reached; raise --max-clients", clients_.size())};
    }
    // For a server on this machine, bind to loopback so that no port is exposed to the network.
    const Ip local = is_loopback(options_.server.ip) ? options_.server.ip : Ip{};
    socket = platform_.open({.bind = {local}, .max_datagram_bytes = max_datagram_bytes});
    watcher_.watch(*socket);
  } catch (const Error& error) {
    if (!std::exchange(refusing_, true))
      log_(fmt::format("ignoring new clients: {}", error.what()));
    ++totals_.refused;
    return nullptr;
  }
  refusing_ = false;
  ++totals_.clients;
  if (!start_) start_ = first.arrived;
  log_(fmt::format("new client {}", to_string(first.route.remote)));

  Client created{.route = first.route,
                 .number = totals_.clients,
                 .link = link_,
                 .socket = std::move(socket),
                 .up = {link_.up, seeds_.next(), first.arrived},
                 .down = {link_.down, seeds_.next(), first.arrived}};
  for (const auto& [queue, ends] :
       {std::pair{&created.up, up_faults_}, {&created.down, down_faults_}}) {
    queue->black_out_until(ends.blackout);
    queue->hold_until(ends.hold);
  }
  Client& client = clients_.emplace(first.route, std::move(created)).first->second;
  return by_socket_[client.socket.get()] = &client;
}

void Proxy::enqueue(Client& client, LinkQueue& queue, DirectionTotals& traffic,
                    const Datagram& datagram) {
  play_events(datagram.arrived);
  client.last_active = std::max(client.last_active, datagram.arrived);
  ++traffic.received;
  if (bytes_in_flight_ >= max_bytes_in_flight) {
    ++traffic.dropped;
    return;
  }

  const std::uint64_t dropped_before = queue.counts().dropped;
  const std::size_t bytes_before = queue.bytes_in_flight();
  queue.push(datagram.arrived,
             {.route = client.route, .bytes = {datagram.bytes.begin(), datagram.bytes.end()}});
  traffic.dropped += queue.counts().dropped - dropped_before;
  bytes_in_flight_ += queue.bytes_in_flight() - bytes_before;

  deliver(client, datagram.arrived);
}

void Proxy::deliver(Client& client, Time now) {
  const auto send_due = [&](LinkQueue& queue, DirectionTotals& traffic, Socket& from,
                            const Route& to) {
    const std::size_t bytes_before = queue.bytes_in_flight();
    while (const std::optional<QueuedDatagram> datagram = queue.pop(now)) {
      from.send(to, datagram->bytes);
      ++traffic.delivered;
      traffic.delivered_bytes += datagram->bytes.size();
      client.last_active = std::max(client.last_active, now);
    }
    bytes_in_flight_ -= bytes_before - queue.bytes_in_flight();
    return queue.next_due().value_or(Time::max());
  };

  schedule_.erase({client.next_due, &client});
  client.next_due = std::min(send_due(client.up, totals_.up, *client.socket, {options_.server}),
                             send_due(client.down, totals_.down, *listener_, client.route));
  if (client.next_due != Time::max()) {
    schedule_.emplace(client.next_due, &client);
  }
}

void Proxy::remove_idle_clients(Time now) {
  std::erase_if(clients_, [&](const auto& entry) {
    const Client& client = entry.second;
    const bool idle = now - client.last_active >= std::chrono::seconds{options_.idle_seconds};
    if (!idle || client.next_due != Time::max()) return false;

    totals_.send_errors += client.socket->send_errors();
    watcher_.unwatch(*client.socket);
    by_socket_.erase(client.socket.get());
    unread_.erase(client.socket.get());
    log_(fmt::format("removed idle client {}", to_string(client.route.remote)));
    return true;
  });
}

}  // namespace proxy
