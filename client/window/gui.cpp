#include "client/window/gui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <string>

namespace client {
namespace {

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

// ImGui reads the clipboard only for text fields, so its text needs their stand-ins.
void route_clipboard_through_stand_ins() {
  const auto get = [](auto*) {
    static std::string text;
    const char* pasted = glfwGetClipboardString(nullptr);
    text = unicode_text().stand_ins().encode(pasted == nullptr ? "" : pasted);
    return text.c_str();
  };
  const auto set = [](auto*, const char* text) {
    glfwSetClipboardString(nullptr, unicode_text().stand_ins().decode(text).c_str());
  };
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
  ImGui::GetIO().GetClipboardTextFn = get;
  ImGui::GetIO().SetClipboardTextFn = set;
#endif
}

// Makes Ctrl+V the key that types a V. From version 1.87, ImGui's back end does this itself.
KeyCode key_for_imgui(KeyCode key) {
#if IMGUI_VERSION_NUM < 18700
  const char* typed = key < GLFW_KEY_KP_0 ? glfwGetKeyName(key, 0) : nullptr;
  if (typed != nullptr) return key_for_shortcuts(key, typed);
#endif
  return key;
}

}  // namespace

UnicodeText& unicode_text() {
  return *static_cast<UnicodeText*>(ImGui::GetIO().UserData);
}

Gui::Gui(Window& window) : window_{window} {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().UserData = &text_;
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
  route_clipboard_through_stand_ins();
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
      // A gamepad presses its action's key, which may be a mouse button.
      if (event.code > GLFW_KEY_LAST) return;
      ImGui_ImplGlfw_KeyCallback(handle, key_for_imgui(event.code), 0, action, 0);
      return update_modifiers(event);
    case InputEvent::Kind::character:
      return ImGui_ImplGlfw_CharCallback(
          handle, text_.stand_ins().encode(static_cast<char32_t>(event.code)));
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

// From version 1.87, the back end asks GLFW which modifiers are held now. But the event may have
// waited in the queue, so a quick Ctrl+V would arrive without its Ctrl.
void Gui::update_modifiers(const InputEvent& key) {
  if (key.code >= GLFW_KEY_LEFT_SHIFT && key.code <= GLFW_KEY_RIGHT_SUPER) {
    held_modifiers_.at(key.code - GLFW_KEY_LEFT_SHIFT) = key.down;
  }
#if IMGUI_VERSION_NUM >= 18700
#if IMGUI_VERSION_NUM >= 18900
  constexpr std::array modifiers{ImGuiMod_Shift, ImGuiMod_Ctrl, ImGuiMod_Alt, ImGuiMod_Super};
#else
  constexpr std::array modifiers{ImGuiKey_ModShift, ImGuiKey_ModCtrl, ImGuiKey_ModAlt,
                                 ImGuiKey_ModSuper};
#endif
  for (std::size_t i = 0; i < modifiers.size(); ++i) {
    ImGui::GetIO().AddKeyEvent(modifiers[i], held_modifiers_[i] || held_modifiers_[i + 4]);
  }
#endif
}

void Gui::start_frame(float user_scale) {
  const float scale = window_.scaling().ui_scale(user_scale);
  if (scale != scale_) {
    scale_ = scale;
    ImGui::GetStyle() = style_at(scale);
  }
  text_.start_frame(scale);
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
