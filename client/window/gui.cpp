#include "client/window/gui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cmath>

// The fonts are built in, so the program needs no file beside it. See cmake/embed.cmake.
extern "C" const char regular_font[], bold_font[];
extern "C" const int regular_font_size, bold_font_size;

namespace client {
namespace {

constexpr float body_size = 17;

// Latin with accents, Greek, Cyrillic, punctuation, currencies, arrows, shapes, and the Unicode
// replacement character.
constexpr ImWchar glyph_ranges[] = {0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF, 0x2010,
                                    0x203A, 0x20A0, 0x20BF, 0x2190, 0x2195, 0x25A0, 0x25CF,
                                    0x2605, 0x2606, 0x2665, 0x2665, 0xFFFD, 0xFFFD, 0};
constexpr ImWchar ascii_range[] = {0x20, 0x7E, 0};

void add_font(const char* file, int bytes, float size, const ImWchar* glyphs) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file), bytes, std::round(size),
                                             &config, glyphs);
}

// Adds the fonts in the order of the Font enum.
void load_fonts(float scale) {
  ImGui::GetIO().Fonts->Clear();
  add_font(regular_font, regular_font_size, body_size * scale, glyph_ranges);
  add_font(bold_font, bold_font_size, 13 * scale, glyph_ranges);
  add_font(bold_font, bold_font_size, body_size * scale, glyph_ranges);
  add_font(bold_font, bold_font_size, 26 * scale, glyph_ranges);
  add_font(bold_font, bold_font_size, 64 * scale, ascii_range);

#ifndef IMGUI_HAS_TEXTURES
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

ImGuiStyle style_at(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {18, 16};
  style.FramePadding = {10, 6};
  style.ItemSpacing = style.ItemInnerSpacing = {8, 8};
  style.CellPadding = {6, 3};
  style.WindowRounding = 12;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 6;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);

  const auto set_colour = [&](ImVec4 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = colour;
  };
  set_colour({0.96F, 0.96F, 0.93F, 1}, {ImGuiCol_Text});
  set_colour({0.64F, 0.69F, 0.76F, 1}, {ImGuiCol_TextDisabled});
  set_colour({0.07F, 0.09F, 0.15F, 0.92F}, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  set_colour({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg});
  set_colour({1, 1, 1, 0.04F}, {ImGuiCol_TableRowBgAlt});
  set_colour({1, 1, 1, 0.10F}, {ImGuiCol_FrameBg, ImGuiCol_Separator, ImGuiCol_Tab});
  set_colour({1, 1, 1, 0.17F}, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
  set_colour({0.22F, 0.29F, 0.43F, 1}, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TabActive});
  set_colour({0.30F, 0.40F, 0.58F, 1},
             {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered,
              ImGuiCol_HeaderActive, ImGuiCol_TabHovered});
  set_colour({1, 0.78F, 0.28F, 1}, {ImGuiCol_CheckMark, ImGuiCol_NavHighlight});
  set_colour({1, 0.78F, 0.28F, 0.55F}, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  return style;
}

void update_mouse_position(const Window& window) {
  // ImGui uses -FLT_MAX to mean that there is no pointer.
  const glm::vec2 at = window.pointer().value_or(glm::vec2{-FLT_MAX});
#if IMGUI_VERSION_NUM >= 18700
  ImGui::GetIO().AddMousePosEvent(at.x, at.y);
#else
  ImGui::GetIO().MousePos = {at.x, at.y};
#endif
}

}  // namespace

ImFont* font(Font which) {
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

float font_size(Font which) {
#ifdef IMGUI_HAS_TEXTURES
  return font(which)->LegacySize;
#else
  return font(which)->FontSize;
#endif
}

float px(float length) {
  return std::round(length * font_size(Font::body) / body_size);
}

Gui::Gui(Window& window) : window_{window} {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
  // This stops the back end from queueing pointer positions of its own, in screen coordinates.
  ImGui_ImplGlfw_CursorEnterCallback(window.handle(), GLFW_TRUE);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::handle_event(const InputEvent& event) {
#if IMGUI_VERSION_NUM >= 18700
  // InputEventQueue already spreads keys over frames. If ImGui delayed them again, typed letters
  // would miss a newly opened text box.
  ImGui::GetIO().ConfigInputTrickleEventQueue = event.kind == InputEvent::Kind::button;
#endif
  GLFWwindow* handle = window_.handle();
  const int action = event.down ? GLFW_PRESS : GLFW_RELEASE;
  switch (event.kind) {
    case InputEvent::Kind::key:
      return ImGui_ImplGlfw_KeyCallback(handle, event.code, 0, action, 0);
    case InputEvent::Kind::character:
      return ImGui_ImplGlfw_CharCallback(handle, event.code);
    case InputEvent::Kind::button:
      // Update the position first, or a click in the same frame as a move would use the old
      // position.
      update_mouse_position(window_);
      return ImGui_ImplGlfw_MouseButtonCallback(handle, event.code, action, 0);
    case InputEvent::Kind::scroll:
      return ImGui_ImplGlfw_ScrollCallback(handle, 0, event.scroll);
    case InputEvent::Kind::focus:
      return ImGui_ImplGlfw_WindowFocusCallback(handle, event.down ? GLFW_TRUE : GLFW_FALSE);
  }
}

void Gui::start_frame(float user_scale) {
  const float scale = window_.scaling().ui_scale(user_scale);
  if (scale != scale_) {
    scale_ = scale;
    load_fonts(scale);
    ImGui::GetStyle() = style_at(scale);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();

  // Make ImGui work in pixels, like the scene. With the back end's screen coordinates, text would
  // be stretched and blurred on displays where a screen unit is larger than a pixel.
  const glm::vec2 size = window_.size();
  ImGui::GetIO().DisplaySize = {size.x, size.y};
  ImGui::GetIO().DisplayFramebufferScale = {1, 1};
  update_mouse_position(window_);
  ImGui::NewFrame();
}

void Gui::draw() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace client
