#include "client/ui/chat_box.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "client/ui/widgets.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

constexpr float line_seconds = 20;
constexpr float banner_seconds = 4;
// A long banner, such as one from the host, stays until it can have been read.
constexpr float banner_bytes_per_second = 15;
constexpr int max_banners = 3;

Colour channel_colour(cubes::ChatChannel channel) {
  // World, say, party, whisper, notice, banner, named.
  constexpr std::array colours{0xF5F5EE, 0x9CF0A4, 0x84CCFF, 0xFFA6E4,
                               0xFFE14D, 0xFFE14D, 0xFFB877};
  return rgb(colours.at(static_cast<std::size_t>(channel)));
}

float fade_opacity(float seconds_left) {
  return std::clamp(seconds_left * 2, 0.0F, 1.0F);
}

}  // namespace

void draw_latest_chat(const ChatLog& log, float width, float now, float bottom_margin) {
  const glm::vec2 margin = px(8, 2);
  glm::vec2 at{px(12), widgets::screen_size().y - bottom_margin - px(12)};
  const float top = at.y - std::min(px(170), at.y * 0.35F);

  for (auto entry = log.entries().rbegin(); entry != log.entries().rend() && at.y > top; ++entry) {
    const paint::Style style{.colour = channel_colour(entry->channel),
                             .opacity = fade_opacity(entry->received_at + line_seconds - now),
                             .wrap = width - margin.x * 2};
    if (style.opacity == 0) break;

    const glm::vec2 size = paint::measure(entry->text, style) + margin * 2.0F;
    at.y -= size.y + px(2);
    paint::panel(at, size, style.opacity);
    paint::text(at + margin, entry->text, style);
  }
}

void ChatBox::open() {
  typing_ = opening_ = true;
  ++open_count_;
}

void ChatBox::close() {
  typing_ = submitted_ = partner_speaks_ = false;
  line_.clear();
}

std::optional<cubes::Request> ChatBox::draw(const WorldView& view, float width, float now) {
  if (!typing_) {
    draw_latest_chat(view.chat, width, now);
    return std::nullopt;
  }

  const widgets::Dialog dialog{"chat", {px(12), widgets::screen_size().y - px(12)}, {0, 1}, width};
  const bool opening = std::exchange(opening_, false);
  draw_history(view.chat);

  const bool has_partner = view.seats.size() > 1;
  const int seat = has_partner && partner_speaks_ ? 1 : 0;
  if (has_partner) {
    widgets::caption(view.name_of(view.seats[seat].id) + " is typing. Tab switches player.");
  }

  if (opening || (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown())) {
    ImGui::SetKeyboardFocusHere();
  }
  // Use a new id each time, or a box reopened in the next frame would keep ImGui's copy of the
  // previous line.
  ImGui::PushID(open_count_);
  widgets::field("##line",
                 view.spectating() ? "Spectators can only read" : "Say something, or /help", line_);
  ImGui::PopID();

  const bool submitted = std::exchange(submitted_, false);
  const bool is_command = view.roster.is_admin() && cubes::name_key(line_).starts_with("/admin ");
  const std::size_t limit = is_command ? cubes::max_command_bytes : cubes::max_line_bytes;
  if (line_.size() > limit) {
    widgets::text(fmt::format("Too long to send: {} bytes, limit {}", line_.size(), limit),
                  palette::bad, Font::small);
    return std::nullopt;
  }
  if (!submitted) return std::nullopt;

  std::string line = cubes::clean_text(line_, limit);
  close();
  if (line.empty()) return std::nullopt;
  return cubes::Request{std::move(line), seat};
}

void ChatBox::draw_history(const ChatLog& log) const {
  const float height = std::min(px(240), widgets::screen_size().y * 0.4F);
  ImGui::BeginChild("lines", {0, height}, false, ImGuiWindowFlags_NoNav);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(3)});
  for (const ChatLog::Entry& entry : log.entries()) {
    widgets::text(entry.text, channel_colour(entry.channel));
  }
  ImGui::PopStyleVar();

  const auto pressed = [](ImGuiKey key) { return int{widgets::is_pressed(key, true)}; };
  const int pages = pressed(ImGuiKey_PageDown) - pressed(ImGuiKey_PageUp);
  if (pages != 0) {
    ImGui::SetScrollY(std::max(0.0F, ImGui::GetScrollY() + pages * height * 0.8F));
  } else if (ImGui::IsWindowAppearing() || ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) {
    ImGui::SetScrollHereY(1);
  }
  ImGui::EndChild();
}

void draw_banners(const ChatLog& log, float now) {
  glm::vec2 at = widgets::screen_size() * glm::vec2{0.5F, 0.24F};
  int shown = 0;
  for (const ChatLog::Entry& entry : std::views::reverse(log.entries())) {
    if (shown == max_banners) break;
    const float seconds = std::max(banner_seconds, entry.text.size() / banner_bytes_per_second);
    const float opacity = fade_opacity(entry.received_at + seconds - now);
    if (opacity == 0 || entry.channel != cubes::ChatChannel::banner) continue;

    const Font face = shown++ == 0 ? Font::heading : Font::bold;
    at.y += paint::pill(at, entry.text, {face, palette::text, opacity, {0.5F, 0}, at.x * 1.4F}).y;
    at.y += px(4);
  }
}

}  // namespace client
