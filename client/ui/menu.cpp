#include "client/ui/menu.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit::client {

Row note_row(std::string text) { return {Row::Kind::Note, {std::move(text)}}; }

Row action_row(std::vector<std::string> cells, std::string detail, const std::function<void()>& act) {
  const std::string id = cells.front();
  return {.cells = std::move(cells), .detail = std::move(detail), .id = id, .press = [act](Key key) {
            if (key == Key::Accept) act();
          }};
}

Row choice_row(std::vector<std::string> cells, std::string detail, const std::function<void(int)>& change,
               const std::function<void()>& submit) {
  return {.kind = Row::Kind::Choice,
          .cells = std::move(cells),
          .detail = std::move(detail),
          .press = [change, submit](Key key) { key == Key::Accept ? submit() : change(sideways(key)); }};
}

Row switch_row(std::string label, bool on, std::string detail, const std::function<void()>& flip) {
  return choice_row(
      {std::move(label), on ? "on" : "off"}, std::move(detail),
      [flip](int step) {
        if (step != 0) flip();
      },
      flip);
}

Row text_row(std::string label, std::string& text, std::string detail, const std::function<void()>& submit) {
  return {.kind = Row::Kind::Text,
          .cells = {std::move(label), text},
          .detail = std::move(detail),
          .press =
              [&text, submit](Key key) {
                if (key == Key::Erase) erase_last_character(text);
                if (key == Key::Accept) submit();
              },
          .type = [&text](std::string_view typed) { type_into(text, typed); }};
}

Row password_row(std::string label, std::string& text, std::string detail,
                 const std::function<void()>& submit) {
  Row row = text_row(std::move(label), text, std::move(detail), submit);
  const auto characters = std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; });
  row.cells.back().assign(static_cast<std::size_t>(characters), '*');
  row.type = [&text](std::string_view typed) {
    if (text.size() + typed.size() <= kMaxPasswordBytes) text += typed;
  };
  return row;
}

std::string cell_text(std::string_view text) { return printable(text.substr(0, kRoomNameLimit.bytes)); }

std::string shortened(std::string_view name, int columns, const std::vector<std::string_view>& others) {
  constexpr int kEndColumns = 3;
  const int whole = columns_of(name);
  if (whole <= columns || columns < 2) return std::string(name);
  const bool keeps_end = columns >= 2 * kEndColumns;
  const std::string_view end =
      keeps_end ? name.substr(clip_to_columns(name, whole - kEndColumns + 1).size()) : "";
  const std::string_view start = clip_to_columns(name, columns - columns_of(end) - 1);
  std::vector<std::string_view> alike;
  std::size_t shared = name.size();
  for (const std::string_view other : others) {
    if (other == name || !other.starts_with(start) || !other.ends_with(end)) continue;
    alike.push_back(other);
    const auto differs = std::mismatch(name.begin(), name.end(), other.begin(), other.end()).first;
    shared = std::min(shared, static_cast<std::size_t>(differs - name.begin()));
  }
  while (shared > 0 && shared < name.size() && (name[shared] & 0xc0) == 0x80) --shared;
  if (alike.empty() || shared == 0) return std::string(start).append("~").append(end);
  for (std::string_view& other : alike) other.remove_prefix(shared);
  return "~" + shortened(name.substr(shared), columns - 1, alike);
}

std::vector<std::string_view> column_of(const std::vector<Row>& rows, std::size_t column) {
  std::vector<std::string_view> cells;
  for (const Row& row : rows) {
    if (row.kind == Row::Kind::Record && column < row.cells.size()) cells.push_back(row.cells[column]);
  }
  return cells;
}

std::string error_text(std::string_view text) {
  constexpr std::size_t kMaxNoticeBytes = 400;
  return printable(text.substr(0, kMaxNoticeBytes));
}

void type_into(std::string& text, std::string_view typed) {
  constexpr std::size_t kMaxFieldBytes = 1024;
  if (text.size() + typed.size() <= kMaxFieldBytes) text += printable(typed);
}

void erase_last_character(std::string& text) {
  while (!text.empty() && (text.back() & 0xc0) == 0x80) text.pop_back();
  if (!text.empty()) text.pop_back();
}

std::size_t cycled(std::size_t index, int step, std::size_t count) {
  return count == 0 ? 0 : (index + count + static_cast<std::size_t>(step)) % count;
}

}  // namespace snakepit::client
