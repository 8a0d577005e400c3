#include "common/http/http_parser.hpp"

#include <gtest/gtest.h>

namespace snakepit {
namespace {

using HttpState = HttpParser::State;

HttpParser request_parser() { return {HttpParser::Kind::Request, 4096, 16}; }

HttpState state_after(std::string_view bytes) { return request_parser().parse(bytes); }

TEST(HttpParser, GivesTheSameRequestWhereverItsBytesAreCut) {
  const std::string sent =
      "POST /a?b HTTP/1.1\r\nA: 1 \r\nTransfer-Encoding: "
      "chunked\r\na:\t2\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\nnext";
  for (std::size_t size = 1; size <= sent.size(); ++size) {
    HttpParser parser = request_parser();
    std::string rest;
    HttpState state{};
    for (std::size_t at = 0; at < sent.size(); at += size) {
      std::string_view piece = std::string_view(sent).substr(at, size);
      state = parser.parse(piece);
      rest += piece;
    }
    ASSERT_EQ(state, HttpState::Done) << size;
    const HttpMessage& request = parser.message();
    EXPECT_EQ(request.method + "|" + request.target + "|" + request.headers.at("a") + "|" + request.body +
                  "|" + rest,
              "POST|/a?b|1, 2|abc|next")
        << size;
  }
}

TEST(HttpParser, FinishesARequestWithNoHeadersOrNoChunksThatComesByteByByte) {
  for (const std::string_view request :
       {"GET / HTTP/1.0\r\n\r\n", "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"}) {
    HttpParser parser = request_parser();
    HttpState state{};
    for (const char& byte : request) {
      std::string_view piece(&byte, 1);
      state = parser.parse(piece);
    }
    EXPECT_EQ(state, HttpState::Done) << request;
  }
}

TEST(HttpParser, TakesNoTrailerForAHeader) {
  HttpParser parser = request_parser();
  std::string_view bytes =
      "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX-Forwarded-For: ::1\r\n\r\n";
  ASSERT_EQ(parser.parse(bytes), HttpState::Done);
  EXPECT_FALSE(parser.message().headers.contains("x-forwarded-for"));
}

TEST(HttpParser, RefusesARequestWhoseLengthIsAmbiguous) {
  for (const std::string headers :
       {"Transfer-Encoding: gzip", "Content-Length: 1\r\nContent-Length: 2", "Content-Length: -1",
        "Content-Length: 1\r\nTransfer-Encoding: chunked", "Transfer-Encoding: chunked\r\nContent-Length: 1"})
    EXPECT_EQ(state_after("POST / HTTP/1.1\r\n" + headers + "\r\n\r\n"), HttpState::Malformed) << headers;
}

TEST(HttpParser, SaysWhichPartIsTooLarge) {
  std::string many_headers = "GET / HTTP/1.1\r\n";
  for (std::size_t i = 0; i <= HttpParser::kMaxHeaders; ++i)
    many_headers += "A" + std::to_string(i) + ": b\r\n";
  EXPECT_EQ(state_after(many_headers + "\r\n"), HttpState::HeadersTooLarge);
  EXPECT_EQ(state_after("GET / HTTP/1.1\r\nA: " + std::string(4096, 'x')), HttpState::HeadersTooLarge);
  EXPECT_EQ(state_after("GET /" + std::string(4096, 'x')), HttpState::LineTooLong);
  EXPECT_EQ(state_after("POST / HTTP/1.1\r\nContent-Length: 17\r\n\r\n"), HttpState::BodyTooLarge);
}

TEST(HttpParser, EndsAResponseAtItsHead) {
  HttpParser parser(HttpParser::Kind::ResponseHead, 4096, 0);
  std::string_view bytes = "HTTP/1.1 404 Not Found\r\nContent-Length: 4\r\n\r\nbody";
  ASSERT_EQ(parser.parse(bytes), HttpState::Done);
  EXPECT_EQ(parser.message().status, 404);
  EXPECT_EQ(bytes, "body");
}

}  // namespace
}  // namespace snakepit
