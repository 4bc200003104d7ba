// The part of Console that acts on players: kicks, bans, mutes, scores and admins.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "server/console/arguments.hpp"
#include "server/console/console.hpp"
#include "server/console/reports.hpp"
#include "world/shared/text.hpp"

namespace hosting {

using tickwire::UsageError;

std::string Console::kick(const std::string& args) {
  const auto [target, reason] = target_and_reason(args);
  return "kicked " + admin_.kick(resolve_name(target), reason) + describe_reason(reason);
}

std::string Console::ban(const std::string& args) {
  const Penalty penalty = parse_penalty(args);
  cubes::Ban ban;
  try {
    ban = admin_.identify(resolve_name(penalty.target));
  } catch (const UsageError&) {
    const std::optional<cubes::Ban> subnet = parse_subnet(penalty.target);
    if (!subnet) throw;
    ban = *subnet;
  }
  ban.reason = penalty.reason;
  ban.expires = penalty.expires;

  const std::size_t kicked = admin_.ban(ban).size();
  return fmt::format(
      "banned {}; {} kicked{}", describe_ban(ban, admin_.time()), kicked,
      callbacks_.save ? "" : "; without a save, the ban lasts only until the server stops");
}

std::string Console::bans(const std::string& /*args*/) {
  return describe_bans(admin_.bans(), admin_.time());
}

std::string Console::unban(const std::string& args) {
  if (const auto number = bracketed_number(args)) {
    return "unbanned " + describe_ban(admin_.unban_number(*number), admin_.time());
  }

  cubes::Ban filter = parse_subnet(args).value_or(cubes::Ban{});
  filter.name = args;
  std::vector<std::string> removed;
  for (const cubes::Ban& ban : admin_.unban(filter)) {
    removed.push_back(describe_ban(ban, admin_.time()));
  }
  return fmt::format("unbanned {}", fmt::join(removed, "\n  and "));
}

std::string Console::mute(const std::string& args) {
  const Penalty penalty = parse_penalty(args);
  const cubes::Mute mute =
      admin_.mute({resolve_name(penalty.target), penalty.expires, penalty.reason});
  return "muted " + describe_muted(mute, admin_.time());
}

std::string Console::mutes(const std::string& /*args*/) {
  return describe_mutes(admin_.mutes(), admin_.time());
}

std::string Console::unmute(const std::string& args) {
  return "unmuted " + admin_.unmute(resolve_name(args));
}

std::string Console::forget(const std::string& args) {
  return "forgot " + admin_.forget(resolve_name(args));
}

std::string Console::reset_scores(const std::string& args) {
  if (!args.empty()) return "reset the score of " + admin_.reset_score(resolve_name(args));
  admin_.reset_all_scores();
  return "reset all scores";
}

std::string Console::add_admin(const std::string& args) {
  const cubes::SavedAdmin added = admin_.add_admin(resolve_name(args));
  if (callbacks_.save) return describe_admin(added) + " is an admin, and the save keeps that";
  return fmt::format("{} is an admin until the server stops; to keep that, pass --admin {}",
                     describe_admin(added), cubes::key_text(added.key));
}

std::string Console::admins(const std::string& /*args*/) {
  return describe_admins(admin_.admins());
}

std::string Console::remove_admin(const std::string& args) {
  return describe_admin(admin_.remove_admin(resolve_name(args))) + " is no longer an admin";
}

Console::Penalty Console::parse_penalty(const std::string& args) const {
  const auto [text, reason] = target_and_reason(args);
  // A player may have a name such as "Tea for 2".
  if (admin_.knows(text)) return {.target = text, .reason = reason};

  const auto [target, period] = target_and_period(text);
  return {target, period ? std::optional{admin_.time() + *period} : std::nullopt, reason};
}

std::string Console::resolve_name(const std::string& typed) const {
  const auto number = bracketed_number(typed);
  if (!number) return typed;

  std::string name = rules_.name_of(tickwire::EntityId{*number});
  if (name.empty()) throw UsageError{fmt::format("no player has the number {}", typed)};
  return name;
}

}  // namespace hosting
