#include "client/ui/replay_bar.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/ui/widgets.hpp"
#include "client/window/window.hpp"
#include "world/shared/details.hpp"

namespace client {
namespace {

constexpr double announcement_seconds = 3;
constexpr std::size_t max_hovered_marks = 6;

/// Maps the seek bar's pixels to the replay's time.
struct Timeline {
  float left = 0;
  float width = 1;
  tickwire::Duration length{};

  [[nodiscard]] tickwire::Duration time_at(float x) const {
    return std::chrono::round<tickwire::Duration>(length * (double{x - left} / width));
  }
  [[nodiscard]] float x_of(tickwire::Duration time) const {
    if (length.count() == 0) return left;
    return left + width * static_cast<float>(time.count()) / static_cast<float>(length.count());
  }
};

/// Like `paint::pill`, but opaque, because it may lie over the chat. Returns its height.
float draw_label(glm::vec2 at, std::string_view content, const paint::Style& style) {
  const glm::vec2 size = paint::measure(content, style) + px(12, 6) * 2.0F;
  const glm::vec2 corner = at - size * style.anchor;
  paint::canvas().AddRectFilled(im(corner), im(corner + size), im(palette::dark), px(10));
  return paint::pill(at, content, style).y;
}

bool is_round_mark(const tickwire::ReplayMark& mark) {
  const cubes::MarkKind kind{mark.kind};
  return kind == cubes::MarkKind::round_start || kind == cubes::MarkKind::round_end;
}

Colour mark_colour(const tickwire::ReplayMark& mark) {
  if (cubes::MarkKind{mark.kind} == cubes::MarkKind::goal) return palette::gold;
  return is_round_mark(mark) ? rgb(0x84CCFF) : palette::bad;
}

// Marks that share a few pixels are drawn as one, so their number does not matter.
void draw_marks(const Playback& playback, const Timeline& line, float middle) {
  const int step = static_cast<int>(px(3));
  for (int offset = 0; offset <= static_cast<int>(line.width); offset += step) {
    const float x = line.left + static_cast<float>(offset);
    const auto marks = playback.marks_between(line.time_at(x), line.time_at(x + px(3)));
    if (marks.empty()) continue;

    const auto round = std::ranges::find_if(marks, is_round_mark);
    const bool has_round = round != marks.end();
    const glm::vec2 top{x, middle - px(has_round ? 12 : 10)};
    ImGui::GetWindowDrawList()->AddRectFilled(im(top), im(top + px(2, has_round ? 24 : 6)),
                                              im(mark_colour(has_round ? *round : marks.front())));
  }
}

void draw_hover_text(const Playback& playback, const Timeline& line, glm::vec2 at) {
  const auto marks = playback.marks_between(line.time_at(at.x - px(5)), line.time_at(at.x + px(5)));
  // The text moves from right of the pointer to left of it, so that it stays on the screen.
  const glm::vec2 anchor{std::clamp((at.x - line.left) / line.width, 0.0F, 1.0F), 1};
  const auto show = [&](const std::string& content, Colour colour) {
    at.y -= draw_label(at, content, {Font::small, colour, 1, anchor, line.width * 0.8F}) + px(2);
  };

  if (marks.empty()) {
    show(format_position(std::clamp(line.time_at(at.x), {}, line.length)), palette::text);
  } else if (marks.size() > max_hovered_marks) {
    show(fmt::format("and {} more", marks.size() - max_hovered_marks), palette::muted);
  }
  for (std::size_t i = std::min(marks.size(), max_hovered_marks); i-- > 0;) {
    show(text_of(marks[i]), glm::mix(mark_colour(marks[i]), palette::text, 0.5F));
  }
}

// The font has no symbols for a player's buttons, so each icon is a row of these shapes: < and >
// are triangles, | is a bar, and a space is a gap.
void draw_icon(std::string_view shapes, glm::vec2 centre) {
  const auto width_of = [](char shape) { return px(shape == '<' || shape == '>' ? 9 : 3); };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float top = centre.y - px(6);
  const float bottom = centre.y + px(6);
  const ImU32 colour = im(palette::text);

  float x = centre.x;
  for (const char shape : shapes) x -= width_of(shape) / 2;
  x = std::round(x);
  for (const char shape : shapes) {
    const float right = x + width_of(shape);
    if (shape == '|') canvas.AddRectFilled({x, top}, {right, bottom}, colour);
    if (shape == '>') canvas.AddTriangleFilled({x, top}, {right, centre.y}, {x, bottom}, colour);
    if (shape == '<')
      canvas.AddTriangleFilled({right, top}, {right, bottom}, {x, centre.y}, colour);
    x = right;
  }
}

std::optional<WatchCommand> draw_buttons(const Playback& playback, const Bindings& keys) {
  std::optional<WatchCommand> clicked;
  const auto button = [&](WatchCommand command, const char* label, std::string_view icon,
                          std::string_view hint) {
    ImGui::PushID(static_cast<int>(command));
    if (ImGui::Button(label, im(px(34, 28)))) clicked = command;
    ImGui::PopID();

    const glm::vec2 corner = from_im(ImGui::GetItemRectMin());
    draw_icon(icon, corner + px(17, 14));
    if (ImGui::IsItemHovered()) {
      const std::optional<KeyCode> key = usable_key(command, keys);
      draw_label({corner.x, ImGui::GetWindowPos().y - px(4)},
                 key ? fmt::format("{} ({})", hint, key_label(*key)) : std::string{hint},
                 {.font = Font::small, .anchor = {0, 1}});
    }
    ImGui::SameLine(0, px(4));
  };
  const auto label = [](const std::string& content, float width) {
    const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
    const glm::vec2 size = paint::measure(content, {Font::small});
    paint::text_on(*ImGui::GetWindowDrawList(),
                   glm::round(corner + (glm::vec2{width, px(28)} - size) / 2.0F), content,
                   Font::small, palette::text);
    ImGui::Dummy({width, px(28)});
    ImGui::SameLine(0, px(4));
  };

  using enum WatchCommand;
  button(previous_mark, "", "|<<", "Previous mark");
  button(step_back, "", "< |", "One frame back");
  button(pause, "", playback.paused() ? ">" : "| |", playback.paused() ? "Play" : "Pause");
  button(step_forward, "", "| >", "One frame on");
  button(next_mark, "", ">>|", "Next mark");
  const std::string length = format_position(playback.length());
  label(format_position(playback.position()) + " / " + length, px(length.size() > 5 ? 140 : 104));
  button(slower, "-", "", "Slower");
  label(format_speed(playback.speed()), px(40));
  button(faster, "+", "", "Faster");
  return clicked;
}

}  // namespace

float ReplayBar::height() {
  return px(80);
}

std::optional<WatchCommand> ReplayBar::draw(Playback& playback, const Bindings& keys) {
  const glm::vec2 screen = widgets::screen_size();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(px(14, 6)));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(px(4, 2)));
  const widgets::Dialog dialog{"replay",
                               {px(12), screen.y - px(12)},
                               {0, 1},
                               screen.x,
                               ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing};
  draw_seek_bar(playback);
  const auto clicked = draw_buttons(playback, keys);
  ImGui::PopStyleVar(2);
  draw_notices(playback);
  return clicked;
}

void ReplayBar::draw_seek_bar(Playback& playback) {
  const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const glm::vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), px(26)};
  const Timeline line{corner.x, size.x, playback.length()};
  ImGui::InvisibleButton("seek", im(size));

  const float pointer = std::clamp(ImGui::GetMousePos().x, corner.x, corner.x + size.x);
  dragging_ = ImGui::IsItemActive();
  if (dragging_ && ImGui::IsMousePosValid()) playback.seek(line.time_at(pointer));
  if (dragging_ || ImGui::IsItemHovered()) {
    draw_hover_text(playback, line, {pointer, ImGui::GetWindowPos().y - px(4)});
    announced_until_ = 0;
  }

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const glm::vec2 knob{line.x_of(playback.position()), corner.y + size.y / 2};
  const auto fill_to = [&](float x, ImU32 colour) {
    canvas.AddRectFilled({corner.x, knob.y - px(3)}, {x, knob.y + px(3)}, colour, px(3));
  };
  fill_to(corner.x + size.x, im(palette::text, 0.2F));
  fill_to(knob.x, im(palette::gold));
  draw_marks(playback, line, knob.y);
  canvas.AddCircleFilled(im(knob), px(7), im(palette::text));
}

void ReplayBar::announce(const tickwire::ReplayMark* mark) {
  announcement_ = mark == nullptr ? "No more marks that way" : text_of(*mark);
  announced_until_ = ImGui::GetTime() + announcement_seconds;
}

void ReplayBar::draw_notices(const Playback& playback) const {
  const glm::vec2 screen = widgets::screen_size();
  glm::vec2 at{screen.x / 2, screen.y - height() - px(4)};
  const auto show = [&](const std::string& content, Colour colour) {
    at.y -= draw_label(at, content, {Font::bold, colour, 1, {0.5F, 1}, screen.x / 2}) + px(4);
  };

  const bool at_end = playback.position() == playback.length();
  if (ImGui::GetTime() < announced_until_) show(announcement_, palette::text);
  if (playback.stopped_by_damage()) {
    show("Stopped: " + playback.damage(), palette::bad);
  } else if (at_end) {
    show(playback.complete() ? "The end" : cut_short_text(playback), palette::gold);
  }

  if (playback.complete() && playback.damage().empty()) return;
  ImGui::AlignTextToFramePadding();
  const std::string_view state = playback.damage().empty() ? "  Cut short" : "  Damaged";
  if (paint::measure(state, {Font::small}).x < ImGui::GetContentRegionAvail().x) {
    widgets::text(state, palette::gold, Font::small);
  }
}

std::string cut_short_text(const Playback& playback) {
  return fmt::format("This replay was cut short, or is still being recorded. It ends at {}.",
                     format_position(playback.length()));
}

std::string format_speed(double speed) {
  return speed < 1 ? fmt::format("1/{:.0f}×", 1 / speed) : fmt::format("{:.0f}×", speed);
}

}  // namespace client
