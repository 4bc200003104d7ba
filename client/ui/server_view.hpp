// A map of both lands, or of the pitch, from the hosted server's own state, with no prediction,
// delay or view range.
#pragma once

#include "client/ui/maps.hpp"
#include "server/hosted_game.hpp"

namespace client {

class ServerViewPanel {
 public:
  /// Fills the window. `view` supplies the names, and `own_maps` the pitch, which never changes.
  void draw(hosting::HostedGame& game, const WorldView& view, const MapTextures& own_maps,
            const std::string& back_key);

 private:
  std::shared_ptr<const hosting::ServerView::Patches> patches_;
  TerrainCache terrain_;
  MapTextures maps_;
};

}  // namespace client
