// Where the owners of names are kept. Names that have the same name_key() are one name.
#pragma once

#include "server/store/store.hpp"

namespace snakepit::server {

class NameTable {
 public:
  virtual ~NameTable() = default;

  virtual std::optional<Claim> owner_of(const std::string& name) = 0;
  // Returns the claim that holds afterwards, which is another one if that came first.
  virtual Claim claim(const Claim& claim) = 0;
};

}  // namespace snakepit::server
