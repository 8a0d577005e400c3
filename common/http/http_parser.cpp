#include "common/http/http_parser.hpp"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>

#include "common/base/text.hpp"

namespace snakepit {

namespace beast = boost::beast;

class HttpParser::Beast {
 public:
  virtual ~Beast() = default;

  // Removes what it has parsed from `bytes`.
  virtual void consume(std::string& bytes) = 0;

  HttpMessage message;
  State state = State::StartLine;
};

template <bool IsRequest>
class HttpParser::BeastOf final : public Beast, beast::http::basic_parser<IsRequest> {
 public:
  BeastOf(std::size_t max_bytes, std::size_t max_body_bytes) {
    // HttpParser counts the bytes itself, so this limit must never be reached.
    this->header_limit(static_cast<std::uint32_t>(2 * max_bytes));
    this->body_limit(max_body_bytes);
    this->skip(!IsRequest);
    this->eager(true);
  }

  void consume(std::string& bytes) override {
    beast::error_code error;
    bytes.erase(0, this->put(boost::asio::const_buffer(bytes.data(), bytes.size()), error));
    if (error == beast::http::error::body_limit) {
      state = State::BodyTooLarge;
    } else if (error == beast::http::error::header_limit) {
      state = State::HeadersTooLarge;
    } else if (error && error != beast::http::error::need_more) {
      state = State::Malformed;
    } else if (this->is_done()) {
      state = State::Done;
      message.keep_alive = this->keep_alive();
    }
  }

 private:
  using Text = beast::string_view;
  using Error = beast::error_code;

  void on_request_impl(beast::http::verb, Text method, Text target, int, Error&) override {
    message.method = std::string(method);
    message.target = std::string(target);
    state = State::Headers;
  }

  void on_response_impl(int status, Text, int, Error&) override {
    message.status = status;
    state = State::Headers;
  }

  void on_field_impl(beast::http::field, Text name, Text value, Error& error) override {
    // A trailer must not pass for a header that a proxy has set.
    if (state != State::Headers) return;
    std::string& values = message.headers[ascii_lower({name.data(), name.size()})];
    values.append(values.empty() ? "" : ", ").append(value.data(), value.size());
    if (message.headers.size() > kMaxHeaders) error = beast::http::error::header_limit;
  }

  void on_header_impl(Error& error) override {
    state = State::Body;
    // Beast would take such a request to have no body, and a proxy might not (RFC 9112, 6.3).
    if (IsRequest && message.headers.contains("transfer-encoding") && !this->chunked())
      error = beast::http::error::bad_transfer_encoding;
  }

  std::size_t on_body_impl(Text part, Error&) override {
    message.body.append(part.data(), part.size());
    return part.size();
  }

  std::size_t on_chunk_body_impl(std::uint64_t, Text part, Error& error) override {
    return on_body_impl(part, error);
  }

  void on_body_init_impl(const boost::optional<std::uint64_t>&, Error&) override {}
  void on_chunk_header_impl(std::uint64_t, Text, Error&) override {}
  void on_finish_impl(Error&) override {}
};

HttpParser::HttpParser(Kind kind, std::size_t max_bytes, std::size_t max_body_bytes)
    : bytes_left_(max_bytes) {
  if (kind == Kind::Request) {
    beast_ = std::make_unique<BeastOf<true>>(max_bytes, max_body_bytes);
  } else {
    beast_ = std::make_unique<BeastOf<false>>(max_bytes, max_body_bytes);
  }
}

HttpParser::HttpParser(HttpParser&&) noexcept = default;
HttpParser& HttpParser::operator=(HttpParser&&) noexcept = default;
HttpParser::~HttpParser() = default;

HttpParser::State HttpParser::parse(std::string_view& bytes) {
  State& state = beast_->state;
  if (state >= State::Done || bytes.empty()) return state;
  const std::string_view allowed = bytes.substr(0, bytes_left_);
  bytes_left_ -= allowed.size();
  unparsed_ += allowed;
  beast_->consume(unparsed_);
  bytes.remove_prefix(allowed.size() -
                      (state == State::Done ? std::min(unparsed_.size(), allowed.size()) : 0));
  if (state < State::Done && bytes_left_ == 0) {
    state = state == State::StartLine ? State::LineTooLong
            : state == State::Headers ? State::HeadersTooLarge
                                      : State::BodyTooLarge;
  }
  return state;
}

const HttpMessage& HttpParser::message() const { return beast_->message; }

std::string http_reason(int status) {
  return std::string(beast::http::obsolete_reason(beast::http::int_to_status(status)));
}

}  // namespace snakepit
