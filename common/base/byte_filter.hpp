// What a protocol layer, such as TLS or WebSocket, makes of the bytes that a peer has sent.
#pragma once

#include <string>

namespace snakepit {

struct Decoded {
  std::string data;   // For the layer above.
  std::string reply;  // The layer's own bytes for the peer, to be sent before anything else.
  bool ended = false;
};

}  // namespace snakepit
