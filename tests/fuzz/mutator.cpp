// Mutates a protobuf message field by field, with no schema. Flipping bytes would nearly always spoil a
// length prefix, and the input would not get past the parser.
#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "common/grid/random.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace snakepit {
namespace {

enum WireType : std::uint8_t { kVarint = 0, kDelimited = 2, kFixed32 = 5 };

struct Field {
  std::uint64_t tag = 0;
  std::uint64_t number = 0;  // Its value, if it is a varint.
  std::string bytes;

  std::uint64_t type() const { return tag & 7; }
};
using Fields = std::vector<Field>;

std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

void append_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

// Nothing if the bytes are text or packed numbers rather than a message, as far as one can tell.
std::optional<Fields> fields_of(std::string_view bytes) {
  Fields fields;
  while (!bytes.empty()) {
    Field& field = fields.emplace_back(Field{take_varint(bytes).value_or(0)});
    if (field.tag < 8 || (field.type() != kVarint && field.type() != kDelimited && field.type() != kFixed32))
      return std::nullopt;
    const std::optional<std::uint64_t> value = field.type() == kFixed32 ? 4 : take_varint(bytes);
    if (!value || (field.type() != kVarint && *value > bytes.size())) return std::nullopt;
    field.number = *value;
    if (field.type() == kVarint) continue;
    field.bytes = bytes.substr(0, *value);
    bytes.remove_prefix(*value);
  }
  return fields;
}

std::string bytes_of(const Fields& fields) {
  std::string out;
  for (const Field& field : fields) {
    append_varint(out, field.tag);
    if (field.type() != kFixed32)
      append_varint(out, field.type() == kVarint ? field.number : field.bytes.size());
    out += field.bytes;
  }
  return out;
}

std::uint64_t mutated_number(std::uint64_t number, Random& random) {
  constexpr std::array kEdges{5, 6, 7, 8, 15, 16, 24, 29, 31, 32, 52, 63};
  switch (random.below(6)) {
    case 0: return number + random.between(-2, 2);
    case 1: return random.below(9);
    case 2: return random.below(300);
    case 3: return (std::uint64_t{1} << kEdges[random.below(kEdges.size())]) + random.between(-2, 1);
    case 4: return random.next() >> random.below(64);
    default: return static_cast<std::uint64_t>(-random.below(3));
  }
}

std::string mutated_text(std::string text, Random& random) {
  constexpr std::array kAwkward{"\x1b[2J", "\n",         " ",      "\u202e", "\u0301\u0301\u0301\u0301",
                                "\u86c7",  "\U0001f40d", "\u200d", "\u009b", "../",
                                "{}",      "%n"};
  if (random.below(3) == 0) {
    const std::string piece = kAwkward[random.below(kAwkward.size())];
    for (auto count = 1U << random.below(8); count > 0; --count) text += piece;
    return text;
  }
  const std::size_t size = text.size();
  text.resize(size + 16);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

Field new_field(Random& random) {
  const std::uint64_t tag = 8UL * random.between(1, random.between(1, 20));
  if (random.below(2) == 0) return {tag | kVarint, mutated_number(0, random)};
  return {tag | kDelimited, 0, random.below(2) == 0 ? "" : bytes_of({new_field(random)})};
}

// Large fields are chosen more often, or a keyframe's many numbers would get no more turns than a delta's
// few.
Fields::iterator by_size(Fields& fields, Random& random) {
  const auto weight = [](const Field& field) { return 2 + static_cast<int>(field.bytes.size()); };
  int total = 0;
  for (const Field& field : fields) total += weight(field);
  int left = random.below(total);
  return std::find_if(fields.begin(), fields.end(),
                      [&](const Field& field) { return (left -= weight(field)) < 0; });
}

std::string mutated(const std::string& bytes, Random& random) {
  std::optional<Fields> fields = fields_of(bytes);
  if (!fields || random.below(64) == 0) return mutated_text(bytes, random);
  if (fields->empty()) return bytes_of({new_field(random)});
  const auto anywhere = [&] { return fields->begin() + random.below(fields->size()); };
  const auto chosen = random.below(4) == 0 ? anywhere() : by_size(*fields, random);
  switch (random.below(32)) {
    case 0: fields->erase(chosen); break;
    case 1: fields->insert(anywhere(), random.below(8) == 0 ? random.below(70) : 1, Field(*chosen)); break;
    case 2: std::iter_swap(chosen, anywhere()); break;
    case 3:
    case 4:
    case 5: fields->insert(anywhere() + 1, new_field(random)); break;
    default:
      if (chosen->type() == kDelimited) chosen->bytes = mutated(chosen->bytes, random);
      chosen->number = mutated_number(chosen->number, random);
  }
  return bytes_of(*fields);
}

std::string text_of(const std::uint8_t* data, std::size_t size) { return {data, data + size}; }

std::size_t give(const std::string& bytes, std::uint8_t* out, std::size_t max_size) {
  const std::size_t size = std::min(bytes.size(), max_size);
  std::memcpy(out, bytes.data(), size);
  return size;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  Random random{seed};
  return give(mutated(text_of(data, size), random), data, max_size);
}

// Puts a few of the second's steps among the first's.
extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second, std::size_t second_size,
                                                 std::uint8_t* out, std::size_t max_size, unsigned seed) {
  Random random{seed};
  Fields fields = fields_of(text_of(first, first_size)).value_or(Fields{});
  const Fields donor = fields_of(text_of(second, second_size)).value_or(Fields{});
  const std::size_t from = random.below(donor.size() + 1);
  const std::size_t to = std::min<std::size_t>(donor.size(), from + 1 + random.below(8));
  fields.insert(fields.begin() + random.below(fields.size() + 1), donor.begin() + from, donor.begin() + to);
  return give(bytes_of(fields), out, max_size);
}

}  // namespace snakepit
