#include "server/net/proxy_protocol.hpp"

#include <gtest/gtest.h>

namespace snakepit::server {
namespace {

using namespace std::string_literals;
using Parsed = ProxyHeader::Status;

const std::string kVersion2 = "\r\n\r\n\0\r\nQUIT\n"s;

TEST(ProxyHeader, GivesTheClientOnceItIsWhole) {
  const std::string ipv6 = "\x20\x01\x0d\xb8"s + std::string(11, '\0') + '\x07';
  const std::vector<std::pair<std::string, std::optional<Address>>> headers{
      {"PROXY TCP4 192.0.2.7 192.0.2.1 4660 7777\r\n", Address{"192.0.2.7", 4660}},
      {"PROXY TCP6 2001:db8::7 ::1 1 7777\r\n", Address{"2001:db8::7", 1}},
      {"PROXY UNKNOWN\r\n", std::nullopt},
      {kVersion2 + "\x21\x11\0\x0f\xc0\0\x02\x07\xc0\0\x02\x01\x12\x34\x1e\x61\x04\0\0"s,
       Address{"192.0.2.7", 0x1234}},
      {kVersion2 + "\x21\x21\0\x24"s + ipv6 + ipv6 + "\0\x01\0\x02"s, Address{"2001:db8::7", 1}},
      {kVersion2 + "\x20\0\0\0"s, std::nullopt}};
  for (const auto& [bytes, client] : headers) {
    for (std::size_t size = 1; size < bytes.size(); ++size)
      ASSERT_EQ(parse_proxy_header(bytes.substr(0, size)).status, Parsed::Incomplete) << bytes;
    const ProxyHeader header = parse_proxy_header(bytes + "GET");
    EXPECT_EQ(header.status, Parsed::Complete) << bytes;
    EXPECT_EQ(header.size, bytes.size());
    EXPECT_EQ(header.client, client) << bytes;
  }
}

TEST(ProxyHeader, IsToldFromOtherProtocolsAndFromJunk) {
  for (const char* bytes : {"GET / HTTP/1.1", "POST /", "\x16\x03\x01", "\x0d\x22"})
    EXPECT_EQ(parse_proxy_header(bytes).status, Parsed::Absent);
  for (const std::string& bytes :
       {"PROXY TCP4 pit 192.0.2.1 1 2\r\n"s, "PROXY TCP4 192.0.2.7 192.0.2.1 65536 2\r\n"s, "PROXY \r\n"s,
        "PROXY " + std::string(200, 'x'), kVersion2 + "\x21\x11\0\x04\0\0\0\0"s,
        kVersion2 + "\x21\x11\xff\xff"s})
    EXPECT_EQ(parse_proxy_header(bytes).status, Parsed::Invalid) << bytes;
}

TEST(ForwardedFor, IsTheLastAddressThatNoTrustedProxyHas) {
  const std::vector trusted{parse_network("10.0.0.0/9").value(), parse_network("fd00::/8").value()};
  EXPECT_EQ(forwarded_client("192.0.2.7", trusted), "192.0.2.7");
  EXPECT_EQ(forwarded_client("127.0.0.1, junk,192.0.2.7 , 10.127.0.1, fd12::1", trusted), "192.0.2.7");
  EXPECT_EQ(forwarded_client("192.0.2.7, 10.128.0.1", trusted), "10.128.0.1");
  EXPECT_EQ(forwarded_client("10.0.0.5", trusted), "10.0.0.5");
  EXPECT_EQ(forwarded_client("127.0.0.1, unknown", trusted), std::nullopt);
  EXPECT_EQ(forwarded_client("", trusted), std::nullopt);
}

TEST(ForwardedFor, MayHavePortsAndBrackets) {
  const std::vector trusted{parse_network("10.0.0.0/8").value()};
  EXPECT_EQ(forwarded_client("203.0.113.9:50123", trusted), "203.0.113.9");
  EXPECT_EQ(forwarded_client("[2001:db8::7]:51234,\t10.0.0.1:443,", trusted), "2001:db8::7");
  EXPECT_EQ(forwarded_client("[2001:db8::7]", trusted), "2001:db8::7");
  EXPECT_EQ(forwarded_client("2001:db8::7:443", trusted), "2001:db8::7:443");
  for (const char* junk : {":80", "[]", "203.0.113.9:x", "pit:80"})
    EXPECT_EQ(forwarded_client(junk, trusted), std::nullopt) << junk;
}

TEST(IpNetwork, HoldsItsAddressesInEitherForm) {
  EXPECT_TRUE(is_in({parse_network("192.0.2.1").value()}, "::ffff:192.0.2.1"));
  EXPECT_FALSE(is_in({parse_network("192.0.2.1").value()}, "192.0.2.0"));
  EXPECT_FALSE(is_in({parse_network("0.0.0.0/0").value()}, "2001:db8::1"));
  for (const char* text : {"", "pit", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-1", "::/129", "10.0.0/8"})
    EXPECT_FALSE(parse_network(text)) << text;
}

}  // namespace
}  // namespace snakepit::server
