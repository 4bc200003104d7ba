// The part of Sessions that looks sessions up, times them out and removes them.
#include "net/server/sessions.hpp"

#include <algorithm>
#include <utility>

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using Reason = wire::Goodbye::Reason;

// All players may share one address, so the burst lets one address fill the server twice.
RateLimit join_limit(int max_clients) {
  const int burst = 2 * max_clients + 64;
  return {burst, Duration{2min} / burst};
}

}  // namespace

Sessions::Sessions(detail::ServerHooks& hooks, ReplicatedState& state, Transport& transport,
                   Platform& platform, const Schedule& schedule, const ServerOptions& options,
                   const Spectating& spectating)
    : hooks_{hooks},
      state_{state},
      transport_{transport},
      schedule_{schedule},
      max_players_{options.max_players},
      max_spectators_{options.max_spectators},
      spectating_{spectating},
      join_limits_{join_limit(max_players_ + max_spectators_)},
      handshakes_{state.game, options, schedule.rate, transport, platform} {}

void Sessions::reconfigure(const ServerOptions& options) {
  handshakes_.set_password(options.password);
  if (std::exchange(max_players_, options.max_players) != options.max_players) {
    join_limits_ = AddressLimits{join_limit(max_players_ + max_spectators_)};
  }
}

void Sessions::check_timeouts() {
  const Tick until_away = schedule_.rate.whole_ticks(away_timeout);
  const Tick until_gone = schedule_.rate.whole_ticks(away_timeout + resume_timeout);

  // NOLINTNEXTLINE(modernize-loop-convert): a hook may add a bot, and so move the elements
  for (std::size_t index = 0, count = sessions_.size(); index < count; ++index) {
    Session& session = *sessions_[index];
    if (session.bot) continue;
    ++session.silent_ticks;
    if (session.silent_ticks == until_away) mark_away(session);
    if (session.silent_ticks == until_gone) session.end(Departure::timed_out, std::nullopt);
  }
}

void Sessions::remove_ended() {
  // Repeats until a pass removes nothing, since one client's `leave` hook can end another session.
  for (bool again = true; std::exchange(again, false);) {
    for (std::size_t index = 0; index < sessions_.size();) {
      Session& session = *sessions_[index];
      // A bot leaves only after it has joined.
      if (!session.pending_disconnect || (session.bot && session.seats.empty())) {
        ++index;
        continue;
      }

      if (session.connection) {
        // Only a kick or a shutdown sends the queued messages before the goodbye.
        const Departure why = session.pending_disconnect->departure;
        if (why == Departure::kicked || why == Departure::shutdown) {
          session.resend_queue.send_pending(
              transport_, session.connection->peer,
              session.connection->snapshots.message_window().closing_bytes());
        }
        send_goodbye(transport_, session.connection->peer,
                     session.pending_disconnect->disconnect_reason.value());
        detach_connection(session);
      }
      while (!session.seats.empty())
        remove_last_seat(session, session.pending_disconnect->departure);
      if (session.spectator && session.spectator->joined) {
        call_game(
            [&] { hooks_.leave_spectator(session.id, session.pending_disconnect->departure); });
      }
      by_token_.erase(session.token);
      sessions_.erase(sessions_.begin() + static_cast<std::ptrdiff_t>(index));
      again = true;
    }
  }
}

void Sessions::shut_down(std::string_view reason) {
  shutdown_ = DisconnectReason{Reason::SHUTDOWN, std::string{reason}};
  handshakes_.refuse_all(*shutdown_);
  for (const auto& session : sessions_) session->end(Departure::shutdown, shutdown_);
}

Session* Sessions::find(ClientId id) const {
  const auto found =
      std::ranges::lower_bound(sessions_, id, {}, [](const auto& session) { return session->id; });
  return found != sessions_.end() && (*found)->id == id ? found->get() : nullptr;
}

int Sessions::count(Session::Role role, bool include_away) const {
  return static_cast<int>(std::ranges::count_if(sessions_, [&](const auto& session) {
    return session->role == role && (include_away || !session->away);
  }));
}

void Sessions::detach_connection(Session& session) {
  by_peer_[session.connection->peer] = nullptr;
  session.connection.reset();
}

void Sessions::remove_last_seat(Session& session, Departure why) {
  const Seat seat = session.seats.back();
  session.seats.pop_back();
  std::erase(seats_in_play_, seat);
  call_game([&] { hooks_.leave(seat, why); });
  state_.remove_entity(seat.id);
}

void Sessions::mark_away(Session& session) {
  // No disconnect is sent, since the client would take it for the end of the session.
  if (session.connection) {
    transport_.forget(session.connection->peer);
    detach_connection(session);
  }
  session.away = true;
  for (const Seat seat : session.seats) {
    std::erase(seats_in_play_, seat);
    state_.entities.hide(seat.id);
    hooks_.away(seat);
  }
}

}  // namespace tickwire
