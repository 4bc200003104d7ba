// The ways in which a bot can play, by name.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace bots {

enum class BehaviourKind {
  play,
  idle,
  walk,
  crowd,
  dig,
  quarry,
  duel,
  rush,
  travel,
  scramble,
  chatter
};

struct BehaviourInfo {
  BehaviourKind behaviour;
  std::string_view name;
  std::string_view description;
  bool chats = false;
  /// It follows the mission, which only coop mode has.
  bool coop = false;
};

/// The first is the default.
inline constexpr std::array<BehaviourInfo, 11> behaviours{{
    {.behaviour = BehaviourKind::play,
     .name = "play",
     .description = "fights, digs, collects and chats its way through the mission",
     .chats = true,
     .coop = true},
    {.behaviour = BehaviourKind::idle, .name = "idle", .description = "stands"},
    {.behaviour = BehaviourKind::walk,
     .name = "walk",
     .description = "wanders over the whole land, and chats",
     .chats = true},
    {.behaviour = BehaviourKind::crowd,
     .name = "crowd",
     .description = "as walk, with all in sight of each other",
     .chats = true},
    {.behaviour = BehaviourKind::dig,
     .name = "dig",
     .description = "as crowd, digging and raising ground",
     .chats = true},
    {.behaviour = BehaviourKind::quarry,
     .name = "quarry",
     .description = "digs and raises the same few tiles as the others"},
    {.behaviour = BehaviourKind::duel,
     .name = "duel",
     .description = "strafes, and shoots at other players"},
    {.behaviour = BehaviourKind::rush,
     .name = "rush",
     .description = "walks straight at the mission's goal, and never fights",
     .coop = true},
    {.behaviour = BehaviourKind::travel,
     .name = "travel",
     .description = "goes through the gates, there and back"},
    {.behaviour = BehaviourKind::scramble,
     .name = "scramble",
     .description = "shoots from one spot in the Ashlands, and races the others for each drop",
     .coop = true},
    {.behaviour = BehaviourKind::chatter,
     .name = "chatter",
     .description = "stands, and says 200 bytes as often as the server allows"},
}};

/// Null for an unknown name.
inline const BehaviourInfo* find_behaviour(std::string_view name) {
  const auto* found = std::ranges::find(behaviours, name, &BehaviourInfo::name);
  return found == behaviours.end() ? nullptr : found;
}

}  // namespace bots
