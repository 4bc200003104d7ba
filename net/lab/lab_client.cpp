#include "net/lab/lab_client.hpp"

#include <fmt/format.h>

#include "net/transport/enet_validation.hpp"

namespace tickwire::lab {

Participant::Participant(Recorder& recorder, std::size_t group, int index)
    : GroupMeter{recorder, group, fmt::format("client {}", index + 1)}, index_{index} {}

void Participant::dial(detail::LabHooks& hooks, const Part& part, const ClientOptions& options,
                       Platform& platform) {
  add(Count::clients);
  try {
    bot_ = hooks.dial({index_, part.clients, part.behaviour, part.seed, *this}, options, platform);
  } catch (const Error& error) {
    fail(fmt::format("could not join: {}", error.what()));
    gone_ = true;
    return;
  }
  client_ = &inspect(bot_->core());
  client_->set_probe(this);
}

void Participant::update() {
  bot_->update(!metrics().closed());

  if (client_->seats() > 0) {
    if (!joined_) {
      joined_ = true;
      player_ = client_->id(0);
      booked_until_ = now();
      add(Count::joined);
    } else if (client_->id(0) != player_) {
      player_ = client_->id(0);
      violation("a client came back as another player");
    }
  }
  if (client_->state() == ClientState::ended) end();
}

const InterpolationStats* Participant::draw_frame() {
  if (!joined_ || leaving_ || metrics().closed()) return nullptr;

  add(Count::frames);
  if (client_->state() == ClientState::interrupted) add(Count::interrupted_frames);
  bot_->look();

  const InterpolationStats& health = client_->interpolation_stats();
  add(Count::sightings, health.blending + health.stalled_at.size());
  add(Count::stalled_sightings, health.stalled_at.size());
  return &health;
}

void Participant::leave() {
  if (gone_ || leaving_) return;
  take_readings();
  leaving_ = true;
  if (connected()) {
    client_->leave();
  } else {
    gone_ = true;
  }
}

void Participant::take_readings() {
  if (!connected() || !joined_ || leaving_) return;
  const ClientStats stats = client_->stats();

  add(Count::warps, stats.warps - booked_.warps);
  add(Count::resumes, stats.resumes - booked_.resumes);
  if (!metrics().closed()) {
    add(Count::bytes_up, stats.bytes_sent - booked_.bytes_sent);
    add(Count::bytes_down, stats.bytes_received - booked_.bytes_received);
    add(Count::played_us, (now() - booked_until_) / std::chrono::microseconds{1});
  }
  booked_ = stats;
  booked_until_ = now();
}

void Participant::count_waits() {
  if (!connected() || !joined_ || leaving_) return;
  add(Spread::missed_snapshots, static_cast<double>(client_->overdue_snapshots()));
}

void Participant::demand_presence() {
  if (!connected() || leaving_) return;
  if (!joined_) {
    fail("could not join: still connecting when the run ended");
  } else if (client_->state() == ClientState::interrupted) {
    add(Count::disconnects);
    fail("disconnected: the server was silent when the run ended");
  }
}

void Participant::command_made(CommandNumber /*number*/) {
  if (!metrics().closed()) add(Count::commands_sent);
}

void Participant::snapshot_received(const ReceivedSnapshot& snapshot) {
  if (snapshot.bytes > max_unreliable_bytes) violation("a snapshot did not fit one datagram");
  if (metrics().closed() || leaving_) return;

  add(Count::snapshots);
  add(Count::snapshot_bytes, snapshot.bytes);
  add(Count::moving_entities, snapshot.moving_entities);
  add(Spread::snapshot_bytes, static_cast<double>(snapshot.bytes));
  add(Spread::missed_snapshots, static_cast<double>(snapshot.missed));
}

void Participant::corrected(double size) {
  add(Count::corrections);
  add(Spread::error_tiles, size / metrics().vocabulary().units_per_tile);
}

void Participant::end() {
  take_readings();
  if (!leaving_) {
    if (joined_) add(Count::disconnects);
    fail(
        fmt::format("{}: {}", joined_ ? "disconnected" : "could not join", client_->ending().text));
  }

  bot_->ended();
  client_ = nullptr;
  bot_.reset();
  gone_ = true;
}

}  // namespace tickwire::lab
