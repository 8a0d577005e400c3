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

TEST(StaticFiles, GiveThePageForTheAddressesOfSections) {
  EXPECT_EQ(file_reply("/bots").body, "<script>abc</script>");
  EXPECT_EQ(file_reply("/leagues/open?screen").body, "nested");
  EXPECT_EQ(file_reply("/bots/").headers["Location"], "../bots");
}

Reply device_reply_to(const std::string& cookies, const std::string& scheme = "http:") {
  return device_reply({.headers = {{"cookie", cookies}, {"snakepit-scheme", scheme}}});
}

TEST(DeviceCookie, IsRenewedAndToldToThePage) {
  const std::string token(32, 'a');
  Reply reply = device_reply_to("other=1; snakepit_device=" + token + "; last=2");
  EXPECT_EQ(reply.body, R"({"token":")" + token + R"(","returning":true})");
  EXPECT_EQ(reply.headers["Set-Cookie"],
            "snakepit_device=" + token + "; Max-Age=34560000; HttpOnly; SameSite=Strict");
}

TEST(DeviceCookie, IsRandomInPlaceOfOneThatIsMissingOrMalformed) {
  const std::string token(32, 'a');
  for (const std::string& cookies :
       {std::string(), "not_snakepit_device=" + token, "snakepit_device=" + std::string(32, '"')}) {
    EXPECT_THAT(device_reply_to(cookies).body,
                testing::MatchesRegex(R"(."token":"[0-9a-f]{32}","returning":false.)"));
    EXPECT_NE(device_reply_to(cookies).body, device_reply_to(cookies).body);
  }
}

TEST(DeviceCookie, IsSecureForAPageOnHttps) {
  EXPECT_THAT(device_reply_to("", "https:").headers["Set-Cookie"], testing::EndsWith("; Secure"));
}

TEST(DeviceCookie, IsRefusedToARequestThatAnotherOriginCouldMake) { EXPECT_THROW(device_reply({}), Failure); }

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
