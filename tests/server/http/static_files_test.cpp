#include "server/http/static_files.hpp"

#include <gmock/gmock.h>

#include "common/base/url.hpp"

namespace snakepit::server::http {
namespace {

Reply file_reply(const std::string& target, const Headers& headers = {}) {
  static constexpr std::array kFiles{WebFile{"index.html", "text/html", "<script>abc</script>", "zipped"},
                                     WebFile{"nested.html", "text/html", "nested", ""},
                                     WebFile{"assets/a-1.js", "text/javascript", "code", ""}};
  return static_file_reply(
      {.target = target, .path = percent_decode(target.substr(0, target.find('?'))), .headers = headers},
      kFiles);
}

TEST(StaticFiles, RedirectALinkThatEndsInASlash) {
  EXPECT_EQ(file_reply("/r/den/").headers["Location"], "../den");
  EXPECT_EQ(file_reply("/r/Zo%C3%AB//?screen").headers["Location"], "../../Zo%C3%AB?screen");
  EXPECT_EQ(file_reply("/replay/7/").headers["Location"], "../7");
}

TEST(StaticFiles, RedirectTheFilesOfAPageWhoseRoomHasASlash) {
  EXPECT_EQ(file_reply("/r/assets/a-1.js").headers["Location"], "../../assets/a-1.js");
  EXPECT_EQ(file_reply("/r/7/assets/a-1.js").headers["Location"], "../../../assets/a-1.js");
}

TEST(StaticFiles, GiveThePageForEveryOtherRoomLink) {
  for (const char* target : {"/r/", "/r/den%2F", "/r/7/B", "/r/assets/other", "/r/den?next=/"})
    EXPECT_EQ(file_reply(target).body, "nested") << target;
}

TEST(StaticFiles, AreCompressedOnlyForAClientThatAcceptsGzip) {
  for (const char* accepts : {"gzip", "br, GZIP ; q=0.5", "deflate;q=0,gzip"})
    EXPECT_EQ(file_reply("/", {{"accept-encoding", accepts}}).body, "zipped") << accepts;
  for (const char* refuses : {"", "gzip;q=0", "br;q=1, gzip; q=0.000", "notgzip"})
    EXPECT_NE(file_reply("/", {{"accept-encoding", refuses}}).body, "zipped") << refuses;
}

TEST(StaticFiles, AllowThePagesInlineScriptByItsHash) {
  EXPECT_THAT(file_reply("/").headers["Content-Security-Policy"],
              testing::HasSubstr("script-src 'self' 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=';"));
}

}  // namespace
}  // namespace snakepit::server::http
