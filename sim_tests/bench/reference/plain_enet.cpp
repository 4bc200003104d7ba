// A reference server that runs stock ENet in its usual loop, with no game.
//
// The setup favours ENet. It services the host once a tick, since each blocking call would iterate
// over all peers again, and its socket buffer holds a whole tick's datagrams.
#include <arpa/inet.h>
#include <enet/enet.h>

#include <stdexcept>
#include <vector>

#include "sim_tests/bench/reference/tick_loop.hpp"

namespace reference {
namespace {

constexpr std::size_t channels = 2;
constexpr enet_uint8 input_channel = 0;
constexpr enet_uint8 snapshot_channel = 1;

ENetAddress enet_loopback(std::uint16_t port) {
  return {htonl(INADDR_LOOPBACK), port};
}

ENetHost* open_host(const ENetAddress* address, int peers) {
  ENetHost* const host = enet_host_create(address, peers, channels, 0, 0);
  if (host == nullptr) throw std::runtime_error{"ENet could not create a host"};
  return host;
}

int service(ENetHost* host) {
  int received = 0;
  for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      // Turn off ENet's throttle, which would save work by dropping unreliable packets.
      event.peer->packetThrottleDeceleration = 0;
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      enet_packet_destroy(event.packet);
      ++received;
    }
  }
  return received;
}

void send_packet(ENetPeer& peer, enet_uint8 channel, const std::vector<char>& bytes) {
  if (peer.state != ENET_PEER_STATE_CONNECTED) return;
  const enet_uint32 flags = channel == input_channel ? ENET_PACKET_FLAG_RELIABLE : 0;
  enet_peer_send(&peer, channel, enet_packet_create(bytes.data(), bytes.size(), flags));
}

}  // namespace

void serve_plain_enet(const Workload& workload) {
  enet_initialize();
  const ENetAddress address = enet_loopback(0);
  ENetHost* const host = open_host(&address, workload.clients);
  enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, server_buffer_bytes);
  const std::vector<char> snapshot(workload.down_bytes);

  run_server(host->address.port, [&](std::int64_t tick) {
    const int received = service(host);
    for (int client = 0; client < workload.clients; ++client) {
      if (workload.sends_to(client, tick))
        send_packet(host->peers[client], snapshot_channel, snapshot);
    }
    enet_host_flush(host);
    return received;
  });
}

void load_plain_enet(const Workload& workload) {
  enet_initialize();
  const ENetAddress server = enet_loopback(workload.port);
  std::vector<ENetHost*> hosts(workload.clients);
  for (ENetHost*& host : hosts) {
    host = open_host(nullptr, 1);
    enet_host_connect(host, &server, channels, 0);
  }

  const std::vector<char> input(workload.up_bytes);
  run_clients(workload.clients, [&](int client, std::int64_t tick) {
    if (workload.client_sends(client, tick))
      send_packet(hosts[client]->peers[0], input_channel, input);
    return service(hosts[client]);
  });
}

}  // namespace reference
