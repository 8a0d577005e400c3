// Who owns which name.
#pragma once

#include "server/session/admission.hpp"
#include "server/session/backend.hpp"
#include "server/store/name_table.hpp"

namespace snakepit::server {

// A name belongs to the first key that claims it. A name that the first release stored as a secret's digest
// passes to the key of whoever proves that secret. Throws StoreError as `names` does.
NameResult claim_name_in(NameTable& names, const NameRequest& request, Admission& admission, Time now);

// A single host's names: all in memory, and written to the store in the background. All calls are on the
// lobby's thread. A cluster's NameTable is its store.
class NameRegistry final : public NameTable {
 public:
  explicit NameRegistry(StoreWriter& writer) : writer_(writer) {}

  void load(const std::vector<Claim>& stored);
  std::optional<Claim> owner_of(const std::string& name) override;
  Claim claim(const Claim& claim) override;
  // Returns whether anyone owned the name.
  bool release(const std::string& name);

 private:
  StoreWriter& writer_;
  std::unordered_map<std::string, Claim> by_key_;
};

}  // namespace snakepit::server
