// The bot behaviours that --behaviour and scenarios can name.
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
  /// True if the behaviour follows the mission, which only coop mode has.
  bool coop = false;
};

/// The first entry is the default.
inline constexpr std::array<BehaviourInfo, 11> behaviours{{
    {.behaviour = BehaviourKind::play,
     .name = "play",
     .description = "plays the server's mode as a player would, and chats",
     .chats = true,
     .coop = true},
    {.behaviour = BehaviourKind::idle, .name = "idle", .description = "stands still"},
    {.behaviour = BehaviourKind::walk,
     .name = "walk",
     .description = "wanders over the whole land, and chats",
     .chats = true},
    {.behaviour = BehaviourKind::crowd,
     .name = "crowd",
     .description = "like walk, but all bots stay in sight of each other",
     .chats = true},
    {.behaviour = BehaviourKind::dig,
     .name = "dig",
     .description = "like crowd, and also digs and raises ground",
     .chats = true},
    {.behaviour = BehaviourKind::quarry,
     .name = "quarry",
     .description = "digs and raises the same few tiles as the other bots"},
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
     .description = "shoots from one spot in the Ashlands, and races the other bots for pickups",
     .coop = true},
    {.behaviour = BehaviourKind::chatter,
     .name = "chatter",
     .description = "stands still, and sends 200-byte chat lines as fast as the server allows"},
}};

/// Null for an unknown name.
inline const BehaviourInfo* find_behaviour(std::string_view name) {
  const auto* found = std::ranges::find(behaviours, name, &BehaviourInfo::name);
  return found == behaviours.end() ? nullptr : found;
}

}  // namespace bots
