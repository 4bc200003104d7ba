#include "net/lab/lab_client.hpp"

#include <fmt/format.h>

#include "net/transport/limits.hpp"

namespace tickwire::lab {

LabClient::LabClient(Recorder& recorder, std::size_t group, int index)
    : GroupMeter{recorder, group, fmt::format("client {}", index + 1)}, index_{index} {}

void LabClient::connect(detail::LabHooks& hooks, const BotSpec& spec, const ClientOptions& options,
                        Platform& platform) {
  add(Count::clients);
  try {
    bot_ =
        hooks.connect({index_, spec.clients, spec.behaviour, spec.seed, *this}, options, platform);
  } catch (const Error& error) {
    fail(fmt::format("could not join: {}", error.what()));
    finished_ = true;
    return;
  }
  client_ = &inspect(bot_->core());
  client_->set_probe(this);
}

void LabClient::update() {
  bot_->update(!metrics().run_ended());
  if (!security_) security_ = client_->security();

  const bool watching = client_->spectating() && client_->state() == ClientState::playing;
  if (client_->seats() > 0 || watching) {
    const EntityId player = watching ? EntityId{} : client_->id(0);
    if (!joined_) {
      joined_ = true;
      player_ = player;
      recorded_until_ = now();
      add(Count::joined);
    } else if (player != player_) {
      player_ = player;
      violation("a client resumed its session as a different player");
    }
  }
  if (client_->state() == ClientState::ended) end();
}

const InterpolationStats* LabClient::draw_frame() {
  if (!joined_ || leaving_ || metrics().run_ended()) return nullptr;

  add(Count::frames);
  if (client_->state() == ClientState::interrupted) add(Count::interrupted_frames);
  bot_->look();

  const InterpolationStats& interpolation = client_->interpolation_stats();
  add(Count::entity_frames, interpolation.blending + interpolation.stalled_at.size());
  add(Count::stalled_entity_frames, interpolation.stalled_at.size());
  return &interpolation;
}

void LabClient::leave() {
  if (finished_ || leaving_) return;
  record_stats();
  leaving_ = true;
  if (connected()) {
    client_->leave();
  } else {
    finished_ = true;
  }
}

void LabClient::record_stats() {
  if (!connected() || !joined_ || leaving_) return;
  const ClientStats stats = client_->stats();

  add(Count::warps, stats.warps - recorded_.warps);
  add(Count::resumes, stats.resumes - recorded_.resumes);
  if (!metrics().run_ended()) {
    add(Count::bytes_up, stats.bytes_sent - recorded_.bytes_sent);
    add(Count::bytes_down, stats.bytes_received - recorded_.bytes_received);
    add(Count::played_us, (now() - recorded_until_) / std::chrono::microseconds{1});
  }
  recorded_ = stats;
  recorded_until_ = now();
}

void LabClient::record_unfinished_waits() {
  if (!connected() || !joined_ || leaving_) return;
  add(Spread::missed_snapshots, static_cast<double>(client_->overdue_snapshots()));
}

void LabClient::fail_if_not_playing() {
  if (!connected() || leaving_) return;
  if (!joined_) {
    fail("could not join: still connecting when the run ended");
  } else if (client_->state() == ClientState::interrupted) {
    add(Count::disconnects);
    fail("disconnected: the server was silent when the run ended");
  }
}

void LabClient::command_made(CommandNumber /*number*/) {
  if (!metrics().run_ended()) add(Count::commands_sent);
}

void LabClient::snapshot_received(const ReceivedSnapshot& snapshot) {
  if (snapshot.bytes > max_unreliable_bytes(Protocol::plain)) {
    violation("a snapshot did not fit in one datagram");
  }
  if (metrics().run_ended() || leaving_) return;

  add(Count::snapshots);
  add(Count::snapshot_bytes, snapshot.bytes);
  if (snapshot.moving_entities) {
    add(Count::decoded_snapshots);
    add(Count::moving_entities, *snapshot.moving_entities);
  }
  add(Spread::snapshot_bytes, static_cast<double>(snapshot.bytes));
  add(Spread::missed_snapshots, static_cast<double>(snapshot.missed));
  if (snapshot.round_trip) add(Spread::rtt_ms, in_ms(*snapshot.round_trip));
}

void LabClient::corrected(double size) {
  add(Count::corrections);
  add(Spread::prediction_error, size / metrics().vocabulary().units_per_tile);
}

void LabClient::end() {
  record_stats();
  if (!leaving_) {
    if (joined_) add(Count::disconnects);
    fail(
        fmt::format("{}: {}", joined_ ? "disconnected" : "could not join", client_->ending().text));
  }

  bot_->ended();
  client_ = nullptr;
  bot_.reset();
  finished_ = true;
}

}  // namespace tickwire::lab
