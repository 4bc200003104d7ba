#include "client/session/join_flow.hpp"

#include "net/base/user_text.hpp"

namespace client {

using EndReason = tickwire::Ending::Reason;

void JoinFlow::join(const std::string& address, std::string_view password, bool spectate) {
  const tickwire::HostAndPort server = tickwire::parse_host(address);
  join_ = {.address = address, .server = server, .id = server_id(server), .spectate = spectate};
  submit_password(password);
}

void JoinFlow::submit_password(std::string_view password) {
  join_.password = tickwire::trim_user_text(password);
  connect();
}

void JoinFlow::accept() {
  if (step_ == Step::key_changed) {
    join_.fingerprint = security_.fingerprint;
    if (!security_.temporary_key) join_.trusted_fingerprint = security_.fingerprint;
  } else if (step_ == Step::encryption_lost) {
    join_.fingerprint.clear();
    join_.trusted_fingerprint.clear();
    join_.was_encrypted = false;
    known_.forget(join_.id);
  } else if (step_ == Step::unencrypted_password) {
    join_.allow_unencrypted_password = true;
  }
  connect();
}

void JoinFlow::cancel() {
  step_ = Step::idle;
  next_attempt_at_.reset();
  join_.password.clear();
  reason_.clear();
}

void JoinFlow::connect() {
  step_ = join_.rejoining ? Step::rejoining : Step::connecting;
  reason_ = join_.interruption;
  next_attempt_at_ = 0;
  rejoin_until_.reset();
}

std::optional<JoinFlow::Attempt> JoinFlow::take_attempt(double now) {
  if (!next_attempt_at_ || now < *next_attempt_at_) return std::nullopt;
  next_attempt_at_.reset();
  last_attempt_at_ = now;
  if (!rejoin_until_) rejoin_until_ = now + rejoin_timeout;

  std::string fingerprint = requirements_.fingerprint;
  if (fingerprint.empty()) fingerprint = join_.fingerprint;
  if (fingerprint.empty()) fingerprint = join_.trusted_fingerprint;
  if (fingerprint.empty()) fingerprint = known_.fingerprint_of(join_.id);

  sent_ = {.host = join_.server,
           .password = join_.password.empty() ? password_accepted_by(fingerprint) : join_.password,
           .fingerprint = fingerprint,
           .require_encryption = requirements_.encryption || join_.was_encrypted,
           .allow_unencrypted_password = join_.allow_unencrypted_password,
           .spectate = join_.spectate};
  return Attempt{sent_, join_.had_partner};
}

void JoinFlow::on_joined(const tickwire::ServerSecurity& security) {
  step_ = Step::playing;
  join_.password.clear();
  join_.was_encrypted = security.encrypted;
  security_ = security;

  if (sent_.password.empty()) {
    // The kept password was held back from this key, so the library could not notice.
    security_.password_unused = kept_.contains(join_.id);
  } else if (!security.password_unused) {
    kept_[join_.id] = {sent_.password, security.fingerprint};
  }
  if (!security.encrypted) return;

  join_.allow_unencrypted_password = false;
  // A key that the user accepted as temporary replaces no other, whatever the server says of it
  // now.
  const bool may_store = known_.fingerprint_of(join_.id).empty() ||
                         security.fingerprint == join_.trusted_fingerprint ||
                         security.fingerprint == requirements_.fingerprint;
  if (may_store && !security.temporary_key) known_.remember(join_.id, security.fingerprint);
}

bool JoinFlow::on_ended(const ConnectionResult& result, double now) {
  if (step_ == Step::idle) return false;
  if (step_ != Step::playing) return on_attempt_failed(result, now);

  step_ = Step::idle;
  reason_ = result.reason;
  if (result.cause != EndReason::lost && result.cause != EndReason::shutdown) return true;

  // The library's text may say that the player is gone, but a save can still have them.
  if (result.cause == EndReason::lost) reason_ = "the connection to the server was lost";
  join_.rejoining = true;
  join_.interruption = reason_;
  join_.had_partner = result.had_partner;
  // A server that restarts gets a new temporary key.
  join_.fingerprint.clear();
  connect();
  // A server may end each game as soon as it begins.
  next_attempt_at_ = last_attempt_at_ + rejoin_interval;
  return true;
}

bool JoinFlow::on_attempt_failed(const ConnectionResult& result, double now) {
  const EndReason cause = result.cause;
  security_ = result.security.value_or(tickwire::ServerSecurity{});
  reason_ = result.reason;

  // These endings come before any proof, so the password stays submitted.
  if (cause == EndReason::wrong_server_key || cause == EndReason::not_encrypted ||
      cause == EndReason::unencrypted_password) {
    on_server_untrusted(cause);
    return true;
  }

  join_.password.clear();
  if (cause == EndReason::needs_password || cause == EndReason::wrong_password ||
      cause == EndReason::too_many_guesses) {
    return on_password_refused(cause);
  }

  const bool may_pass = cause == EndReason::no_answer || cause == EndReason::lost ||
                        cause == EndReason::shutdown || cause == EndReason::full;
  if (!join_.rejoining || !may_pass) {
    step_ = Step::idle;
    return true;
  }

  join_.fingerprint.clear();
  if (cause != EndReason::full) reason_ = join_.interruption;
  if (now < rejoin_until_) {
    next_attempt_at_ = now + rejoin_interval;
  } else {
    step_ = Step::rejoin_timed_out;
  }
  return false;
}

bool JoinFlow::on_password_refused(EndReason cause) {
  // The password goes only to the server that asked for it.
  join_.fingerprint = security_.fingerprint;
  if (sent_.password.empty() && !password_accepted_by(security_.fingerprint).empty()) {
    reason_ = join_.interruption;
    next_attempt_at_ = 0;
    return false;
  }

  if (cause == EndReason::wrong_password && sent_.password == kept_password()) {
    kept_.erase(join_.id);
  }
  if (sent_.password.empty()) reason_.clear();
  step_ = Step::needs_password;
  return true;
}

void JoinFlow::on_server_untrusted(EndReason cause) {
  if (join_.spectate && cause != EndReason::wrong_server_key) {
    // Protocol 1 has no spectators, so there is no risk for the user to accept.
    step_ = Step::idle;
    reason_ = "this server runs an older version, which has no spectators; you can only play there";
  } else if (cause == EndReason::unencrypted_password) {
    step_ = Step::unencrypted_password;
  } else if (!requirements_.fingerprint.empty()) {
    step_ = Step::idle;
  } else if (cause == EndReason::not_encrypted) {
    step_ = requirements_.encryption ? Step::idle : Step::encryption_lost;
  } else {
    step_ = Step::key_changed;
    other_address_ = known_.id_of(security_.fingerprint);
  }
}

std::vector<std::string> JoinFlow::warnings() const {
  std::vector<std::string> all;
  if (!security_.encrypted) {
    all.emplace_back("This connection is not private: the server offers no encryption.");
  }
  if (security_.password_unused) {
    all.emplace_back(
        "You have a password for this server, but it asked for none. It may not be the one that "
        "you meant.");
  }
  if (!known_.problem().empty()) all.push_back(known_.problem());
  return all;
}

std::string JoinFlow::kept_password() const {
  const auto kept = kept_.find(join_.id);
  return kept == kept_.end() ? "" : kept->second.password;
}

std::string JoinFlow::password_accepted_by(const std::string& fingerprint) const {
  const auto kept = kept_.find(join_.id);
  const bool accepted =
      kept != kept_.end() && !fingerprint.empty() && kept->second.fingerprint == fingerprint;
  return accepted ? kept->second.password : "";
}

}  // namespace client
