// Places in a table of results.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace snakepit::server {

// Gives each row the place that its key earns: one more than the rows with a higher key.
template <typename Rows, typename Key, typename SetPlace>
void assign_places(Rows& rows, Key key, SetPlace set_place) {
  for (auto& row : rows) {
    const auto ahead =
        std::count_if(rows.begin(), rows.end(), [&](const auto& other) { return key(other) > key(row); });
    std::invoke(set_place, row, static_cast<std::uint32_t>(ahead) + 1);
  }
}

}  // namespace snakepit::server
