#include "client/ui/replay_list.hpp"

#include "client/ui/widgets.hpp"

namespace client {
namespace {

/// The button's text is drawn separately, because ImGui hides whatever follows "##" in a label.
bool draw_replay_row(const ReplayFile& file) {
  ImGui::PushID(&file);
  const bool picked = widgets::button("##replay", 1, 32);
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return picked;

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const glm::vec2 left = from_im(ImGui::GetItemRectMin()) + px(12, 7);
  const float size_at =
      ImGui::GetItemRectMax().x - px(12) - paint::measure(file.size, {Font::small}).x;
  paint::text_on(canvas, left, paint::shortened(file.name, Font::bold, size_at - left.x - px(8)),
                 Font::bold, palette::text);
  paint::text_on(canvas, {size_at, left.y + px(3)}, file.size, Font::small, palette::muted);
  return picked;
}

}  // namespace

std::optional<std::filesystem::path> ReplayList::draw() {
  widgets::caption("YOUR REPLAYS");
  std::optional<std::filesystem::path> picked = draw_files();
  if (!folder_.empty()) widgets::caption("They are kept in " + folder_.string());

  ImGui::Separator();
  widgets::caption("OR ANOTHER FILE");
  bool entered = widgets::field("##path", "Type its path, or drop it on this window", typed_);
  entered |= widgets::primary_button("Play", 0.5F);
  if (entered && !typed_.empty()) picked = typed_replay_path(typed_, folder_);
  return picked;
}

std::optional<std::filesystem::path> ReplayList::draw_files() const {
  if (files_.empty()) {
    widgets::text("There are none yet. Choose Record a replay when you host a game.");
    return std::nullopt;
  }

  const float all_rows = static_cast<float>(files_.size()) * px(40) - px(8);
  const ImVec2 size{0, std::min(all_rows, widgets::screen_size().y * 0.38F)};
#if IMGUI_VERSION_NUM >= 19090
  ImGui::BeginChild("files", size, ImGuiChildFlags_NavFlattened);
#else
  ImGui::BeginChild("files", size, false, ImGuiWindowFlags_NavFlattened);
#endif
  std::optional<std::filesystem::path> picked;
  for (const ReplayFile& file : files_) {
    if (draw_replay_row(file)) picked = file.path;
  }
  ImGui::EndChild();
  return picked;
}

}  // namespace client
