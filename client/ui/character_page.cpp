#include "client/ui/character_page.hpp"

#include <array>
#include <optional>

#include "client/scene/entity_models.hpp"
#include "client/ui/menu_page.hpp"
#include "world/shared/colours.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

void draw_cube_portrait(Colour colour, float side) {
  const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
  ImGui::Dummy({side, side});

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto at = [&](float x, float y) { return im(corner + glm::vec2{x, y} * side); };
  canvas.AddQuadFilled(at(0, 0.2F), at(0.2F, 0), at(1, 0), at(0.8F, 0.2F),
                       im(glm::mix(colour, palette::text, 0.35F)));
  canvas.AddQuadFilled(at(0.8F, 0.2F), at(1, 0), at(1, 0.8F), at(0.8F, 1), im(colour * 0.65F));
  canvas.AddRectFilled(at(0, 0.2F), at(0.8F, 1), im(colour));
  for (const float x : {0.13F, 0.47F}) {
    canvas.AddRectFilled(at(x, 0.38F), at(x + 0.2F, 0.64F), im(palette::text));
    canvas.AddRectFilled(at(x + 0.05F, 0.46F), at(x + 0.15F, 0.61F), im(palette::dark));
  }
}

void draw_swatch(std::uint8_t hue, std::optional<std::uint8_t>& chosen) {
  ImGui::PushID(hue);
  const Colour colour = player_colour(hue);
  ImGui::PushStyleColor(ImGuiCol_Button, im(colour));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, im(glm::mix(colour, palette::text, 0.3F)));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, im(colour));
  if (ImGui::Button("##swatch", im(px(28, 24)))) chosen = hue;
  ImGui::PopStyleColor(3);
  ImGui::PopID();

  if (chosen != hue) return;
  const glm::vec2 centre =
      (from_im(ImGui::GetItemRectMin()) + from_im(ImGui::GetItemRectMax())) / 2.0F;
  ImGui::GetWindowDrawList()->AddCircleFilled(im(centre), px(5), im(palette::dark));
}

// The first row has the default colours, and the second has those halfway between them.
void draw_swatches(std::optional<std::uint8_t>& chosen) {
  const auto& hues = cubes::default_colours;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(px(5, 5)));
  for (const int row : {0, 1}) {
    for (std::size_t i = 0; i < hues.size(); ++i) {
      const int gap = cubes::colour_distance(hues[i], hues[(i + 1) % hues.size()]);
      if (i > 0) ImGui::SameLine();
      draw_swatch(static_cast<std::uint8_t>(hues[i] + row * gap / 2), chosen);
    }
  }
  ImGui::PopStyleVar();
}

void draw_character(const char* caption, const char* hint, const std::string& default_name,
                    std::string& name, std::optional<std::uint8_t>& colour) {
  ImGui::PushID(caption);
  widgets::caption(caption);
  const std::string clean = cubes::clean_name(name);
  const std::uint8_t hue =
      colour.value_or(cubes::default_colour(clean.empty() ? default_name : clean));
  draw_cube_portrait(player_colour(hue), px(88));

  ImGui::SameLine(0, px(14));
  ImGui::BeginGroup();
  widgets::field("##name", hint, name);
  draw_swatches(colour);
  bool automatic = !colour;
  if (ImGui::Checkbox("Let the server pick", &automatic)) {
    colour = automatic ? std::nullopt : std::optional{hue};
  }
  ImGui::EndGroup();
  ImGui::PopID();
}

}  // namespace

bool draw_character_page(UserSettings& settings, const std::string& public_key) {
  const MenuPage page{"characters"};
  draw_character("YOU", "What others see", "Player", settings.name, settings.colour);
  draw_character("PLAYER 2, IN SPLIT SCREEN", "Your name with a number",
                 cubes::clean_name(settings.name) + "-2", settings.partner_name,
                 settings.partner_colour);

  if (!public_key.empty()) {
    ImGui::Separator();
    draw_copyable("YOUR PUBLIC KEY, FOR A HOST'S --admin", public_key);
  }
  return !widgets::primary_button("Done");
}

}  // namespace client
