// The client's side of a health check, so that an image needs no curl.
#pragma once

#include "common/base/address.hpp"

namespace snakepit::server::http {

// Returns if the server that was given this --http answers 200. Else throws std::runtime_error with the
// reason.
void probe(Address address, const std::string& path);

}  // namespace snakepit::server::http
