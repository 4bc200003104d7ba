// Decides how the window joins another's server: which key to expect, when to ask the user, when to
// send a password, and when to try again. It has no connection and no clock of its own.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/session/connection.hpp"
#include "client/settings/known_servers.hpp"

namespace client {

/// What the command line demands of every server. The user cannot overrule it in the window.
struct ServerRequirements {
  bool encryption = false;
  /// Empty for any key.
  std::string fingerprint;
};

/// Each password proof lets a false server test one guess. So a typed password is used for one
/// attempt, and is sent again unasked only to the key that has already accepted it.
class JoinFlow {
 public:
  /// Times are in seconds, on the window's clock.
  static constexpr double rejoin_interval = 2;
  static constexpr double rejoin_timeout = 600;

  enum class Step {
    idle,
    connecting,
    playing,
    /// The game ended through no choice of the user's, and attempts repeat.
    rejoining,
    /// The remaining steps wait for the user.
    rejoin_timed_out,
    needs_password,
    key_changed,
    encryption_lost,
    unencrypted_password,
  };

  struct Attempt {
    ServerAccess server;
    /// The user had a second player in the game that was interrupted.
    bool with_partner = false;
  };

  JoinFlow(KnownServers& known, ServerRequirements requirements)
      : known_{known}, requirements_{std::move(requirements)} {}

  // What the user does.

  /// Throws tickwire::UsageError for a malformed address.
  void join(const std::string& address, std::string_view password = {}, bool spectate = false);
  void submit_password(std::string_view password);
  /// Answers yes to the current step's question.
  void accept();
  void cancel();

  // What the connection does.

  /// Call on each frame that has no connection. Follow each attempt with one `on_ended`.
  std::optional<Attempt> take_attempt(double now);
  /// Call only if the user has not cancelled.
  void on_joined(const tickwire::ServerSecurity& security);
  /// Returns false if the result is not worth reporting, as for a failed attempt to rejoin.
  bool on_ended(const ConnectionResult& result, double now);

  // What to show.

  [[nodiscard]] Step step() const { return step_; }
  /// As the user typed it.
  [[nodiscard]] const std::string& address() const { return join_.address; }
  /// Why the last game or attempt ended, or empty.
  [[nodiscard]] const std::string& reason() const { return reason_; }
  /// The server that answered last.
  [[nodiscard]] const tickwire::ServerSecurity& security() const { return security_; }
  /// The key that the last attempt expected, or empty.
  [[nodiscard]] const std::string& expected_fingerprint() const { return sent_.fingerprint; }
  /// Where the user has met the key of `security` before, or empty. Set if the key has changed.
  [[nodiscard]] const std::string& other_address() const { return other_address_; }
  /// What is unsafe about the game that was just joined, as sentences to show.
  [[nodiscard]] std::vector<std::string> warnings() const;
  /// The password with which this window last joined at this address, or empty.
  [[nodiscard]] std::string kept_password() const;

 private:
  /// What lasts from `join` until the user is back in the menu.
  struct JoinState {
    std::string address;
    tickwire::HostAndPort server;
    std::string id;
    bool spectate = false;
    /// A password that the user has submitted, and that has not been proved to any server yet.
    std::string password{};
    /// The key that the user has been shown, which may be a temporary one.
    std::string fingerprint{};
    /// A changed key that the user has trusted. It is stored only once the server has let them in,
    /// so that a false server which does not know the password leaves the old key in place.
    std::string trusted_fingerprint{};
    bool was_encrypted = false;
    bool allow_unencrypted_password = false;
    /// These three describe the game that was interrupted, if one was.
    bool rejoining = false;
    std::string interruption{};
    bool had_partner = false;
  };

  struct KeptPassword {
    std::string password;
    /// Of the server that accepted it. Empty for protocol 1.
    std::string fingerprint;
  };

  void connect();
  bool on_attempt_failed(const ConnectionResult& result, double now);
  bool on_password_refused(tickwire::Ending::Reason cause);
  void on_server_untrusted(tickwire::Ending::Reason cause);
  [[nodiscard]] std::string password_accepted_by(const std::string& fingerprint) const;

  KnownServers& known_;
  ServerRequirements requirements_;
  /// By server id. It grows only when the user types a password.
  std::map<std::string, KeptPassword> kept_;

  Step step_ = Step::idle;
  JoinState join_;
  std::optional<double> next_attempt_at_;
  double last_attempt_at_ = 0;
  std::optional<double> rejoin_until_;
  /// The last attempt.
  ServerAccess sent_;

  std::string reason_;
  tickwire::ServerSecurity security_;
  std::string other_address_;
};

}  // namespace client
