// Places the name labels of one view so that they do not overlap.
#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

namespace client {

class LabelLayout {
 public:
  /// A label shifted up more often than this would be too far from its owner to identify them.
  static constexpr int max_shifts = 3;

  /// The label's top left corner, shifted up past earlier labels. Empty if there is no room.
  std::optional<glm::vec2> place(glm::vec2 corner, glm::vec2 size) {
    for (int shifts = 0; shifts <= max_shifts; ++shifts) {
      const auto below = std::ranges::find_if(placed_, [&](const Label& other) {
        return corner.x < other.high.x && other.low.x < corner.x + size.x &&
               corner.y < other.high.y && other.low.y < corner.y + size.y;
      });
      if (below == placed_.end()) {
        placed_.push_back({corner, corner + size});
        return corner;
      }
      corner.y = below->low.y - size.y - 1;
    }
    return std::nullopt;
  }

 private:
  struct Label {
    glm::vec2 low;
    glm::vec2 high;
  };

  std::vector<Label> placed_;
};

}  // namespace client
