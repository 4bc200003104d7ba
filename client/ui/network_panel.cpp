#include "client/ui/network_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/ui/widgets.hpp"

namespace client {
namespace {

using Series = LinkGraphs::Series;
const Colour up_colour = palette::gold;
const Colour down_colour = rgb(0x84CCFF);

struct Curve {
  const Series& series;
  Colour colour;
};

/// The y axis reaches at least `min_top`, so that noise on a quiet link does not fill the graph.
void draw_graph(const char* name, const std::string& reading, float min_top,
                std::initializer_list<Curve> curves) {
  ImGui::TableNextColumn();
  widgets::caption(name);
  widgets::text(reading, palette::text, Font::small);

  const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const glm::vec2 size{ImGui::GetContentRegionAvail().x, px(38)};
  ImGui::Dummy(im(size));
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(im(corner), im(corner + size), im(palette::text, 0.07F), px(4));

  float top = min_top;
  for (const Curve& curve : curves) top = std::max(top, std::ranges::max(curve.series));
  for (const auto& [series, colour] : curves) {
    for (std::size_t i = 0; i < series.size(); ++i) {
      const glm::vec2 fraction{static_cast<float>(i) / (series.size() - 1), 1 - series[i] / top};
      canvas.PathLineTo(im(corner + px(2) + fraction * (size - px(4))));
    }
    canvas.PathStroke(im(colour), ImDrawFlags_None, px(3) / 2);
  }
  canvas.AddText(font(Font::small), font_size(Font::small), im(corner + px(4, 1)),
                 im(palette::muted, 0.6F), fmt::format("{:.0f}", top).c_str());
}

bool milliseconds_slider(const char* format, tickwire::Duration& duration, int max) {
  auto ms = static_cast<int>(std::chrono::round<std::chrono::milliseconds>(duration).count());
  ImGui::PushID(format);
  const bool moved = ImGui::SliderInt("##ms", &ms, 0, max, format, ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopID();
  if (moved) duration = std::chrono::milliseconds{ms};
  return moved;
}

std::string netem_text_of(const tickwire::Link& link) {
  return link == tickwire::Link{} ? "" : tickwire::to_string(link);
}

}  // namespace

NetworkPanel::NetworkPanel(const tickwire::Link& start)
    : link{start}, netem_text_{netem_text_of(start)}, link_notes_{link_notes(start)} {}

NetworkPanel::Requests NetworkPanel::draw(const tickwire::ClientStats& stats, bool has_ball,
                                          const SceneRenderer::Counts& drawn,
                                          const std::string& capture_key) {
  const widgets::Dialog dialog{"network",
                               {widgets::screen_size().x - px(12), px(12)},
                               {1, 0},
                               px(410),
                               ImGuiWindowFlags_NoNav};
  const tickwire::Link old_link = link;
  const tickwire::Aids old_aids = aids;

  widgets::text("Network", palette::text, Font::bold);
  draw_graphs(stats);

  ImGui::PushFont(font(Font::small));
  widgets::caption("SIMULATED LINK, EACH WAY");
  ImGui::BeginGroup();
  draw_link();
  ImGui::EndGroup();
  typing_ = ImGui::IsItemActive() && ImGui::GetIO().WantTextInput;

  widgets::caption("NETCODE FEATURES");
  ImGui::Checkbox("Prediction", &aids.prediction);
  ImGui::SameLine();
  ImGui::Checkbox("Interpolation", &aids.interpolation);
  ImGui::SameLine();
  ImGui::Checkbox("Input copies", &aids.input_copies);
  if (has_ball) ImGui::Checkbox("Predict the ball and the other players", &aids.shared_prediction);
  ImGui::PopFont();

  const std::string label = fmt::format("Save the last two minutes ({})", capture_key);
  const bool capture = widgets::button(label.c_str());
  widgets::caption(has_ball ? "On the server: you (pale cube) and the ball (gold)."
                            : "The pale cube is your position on the server.");
  widgets::caption(fmt::format("{:.0f} fps · {} draw calls · {} boxes · {} chunks built",
                               ImGui::GetIO().Framerate, drawn.draw_calls, drawn.boxes,
                               drawn.chunks_built));
  return {link != old_link, aids != old_aids, capture};
}

void NetworkPanel::draw_graphs(const tickwire::ClientStats& stats) const {
  if (!ImGui::BeginTable("graphs", 2, ImGuiTableFlags_SizingStretchSame)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});

  const auto single = [](const char* name, const char* unit, float top, const Series& series) {
    draw_graph(name, fmt::format("{:.0f} {}", series.back(), unit), top, {{series, palette::good}});
  };
  const auto both = [](const char* name, const char* unit, float top, const Series& upward,
                       const Series& downward) {
    draw_graph(name, fmt::format("↑ {:.1f}  ↓ {:.1f} {}", upward.back(), downward.back(), unit),
               top, {{upward, up_colour}, {downward, down_colour}});
  };

  single("Round trip", "ms", 50, graphs.round_trip_ms);
  both("Loss (up in gold)", "%", 10, graphs.loss_up_percent, graphs.loss_down_percent);
  single("Commands queued", "on the server", 6, graphs.queued_commands);
  both("Bandwidth", "kB/s", 8, graphs.up_kilobytes_s, graphs.down_kilobytes_s);
  single("Interpolation delay", "ms", 100, graphs.interpolation_ms);
  draw_graph("Corrections", fmt::format("{} total", stats.corrections), 4,
             {{graphs.corrections, palette::bad}});

  ImGui::PopStyleVar();
  ImGui::EndTable();
}

void NetworkPanel::draw_link() {
  if (ImGui::Button("off")) set_link_from("");
  for (const tickwire::LinkProfile& profile : tickwire::link_profiles()) {
    ImGui::SameLine();
    if (ImGui::Button(std::string{profile.name}.c_str())) set_link_from(profile.name);
  }

  ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x - px(16)) / 3);
  bool moved = milliseconds_slider("delay %d ms", link.delay, 500);
  ImGui::SameLine();
  moved |= milliseconds_slider("jitter %d ms", link.jitter, 200);
  ImGui::SameLine();
  auto percent = static_cast<int>(std::lround(link.loss * 100));
  const char* reading = link.bursts || link.states ? "loss in bursts" : "loss %d%%";
  if (ImGui::SliderInt("##loss", &percent, 0, 100, reading, ImGuiSliderFlags_AlwaysClamp)) {
    link.loss = percent / 100.0;
    link.correlation.loss = 0;
    link.bursts.reset();
    link.states.reset();
    moved = true;
  }
  ImGui::PopItemWidth();
  if (moved) set_link_from(netem_text_of(link));

  if (widgets::field("##words", "Or type tc netem syntax and press Enter", netem_text_)) {
    set_link_from(netem_text_);
  }
  if (!parse_error_.empty()) widgets::text(parse_error_, palette::bad, Font::small);
  for (const std::string& note : link_notes_) widgets::text(note, palette::gold, Font::small);
}

void NetworkPanel::set_link_from(std::string_view netem_text) {
  try {
    link = netem_text.empty() ? tickwire::Link{} : tickwire::parse_link(netem_text);
    netem_text_ = netem_text_of(link);
    link_notes_ = link_notes(link);
    parse_error_.clear();
  } catch (const tickwire::UsageError& error) {
    parse_error_ = error.what();
  }
}

}  // namespace client
