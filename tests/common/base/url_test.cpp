#include "common/base/url.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace snakepit {
namespace {

std::string url_parts(std::string_view text) {
  const Url url = parse_url(text).value();
  return fmt::format("{}|{}|{}|{}|{}|{}|{}|{}", url.scheme, url.user, url.password, url.host,
                     url.port_or_default(), url.path, url.query, url.fragment);
}

TEST(Url, IsSplitIntoItsParts) {
  EXPECT_EQ(url_parts("HTTPS://me:p%40ss@Pit.example:8443/a%2Fb/?x=1&y#top"),
            "https|me|p@ss|Pit.example|8443|/a%2Fb/|x=1&y|top");
  EXPECT_EQ(url_parts("http://pit"), "http|||pit|80|||");
  EXPECT_EQ(url_parts("wss://[2001:db8::7]?a"), "wss|||2001:db8::7|443||a|");
}

TEST(Url, EncodesWhatBrowsersShowUnencoded) {
  EXPECT_EQ(parse_url("http://pit/r/Zoë[1]^100%").value().path, "/r/Zo%C3%AB%5B1%5D%5E100%25");
}

TEST(Url, WritesItsAuthorityAsAHostHeaderDoes) {
  EXPECT_EQ(parse_url("http://me@[::1]:9/").value().authority(), "[::1]:9");
  EXPECT_EQ(parse_url("http://pit/").value().authority(), "pit");
}

TEST(Url, IsRefusedWithoutAHostOrWithCharactersThatBreakARequest) {
  for (const char* text : {"", "pit:7777", "/r/den", "http://", "http:///a", "http://:80", "a:b://pit",
                           "http://pit:65536", "http://pit:4294967376", "http://pit:x", "http://pit:80x/a",
                           "http://[::1", "http://pit/a b", "http://pit/\r\n", "http://pït/"})
    EXPECT_FALSE(parse_url(text)) << text;
}

TEST(Query, IsDecodedIntoNamesAndValues) {
  EXPECT_EQ(parse_query("a=1&&b&a=two+words%2B&%C3%AB=5%"),
            (QueryParameters{{"a", "1"}, {"a", "two words+"}, {"b", ""}, {"ë", "5%"}}));
  EXPECT_EQ(parse_query(""), QueryParameters{});
}

TEST(PercentEncoding, RestoresEveryByte) {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  EXPECT_EQ(percent_decode(percent_encode(bytes)), bytes);
}

TEST(PercentEncoding, LeavesAStrayPercentSignOrAPlus) { EXPECT_EQ(percent_decode("5%+%4 %41"), "5%+%4 A"); }

}  // namespace
}  // namespace snakepit
