// A guest's TCP connection, plain or under TLS.
#pragma once

#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include "server/net/tls.hpp"
#include "server/session/admission.hpp"

namespace snakepit::server {

class Shard;

// The plain executor type spares each operation the cost of the default, polymorphic one.
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

// Call it on the station's thread, which must be the socket's. A session has done its handshake.
void admit_socket(Shard& station, Socket socket, Admission::Pass pass, std::optional<TlsSession> session);

}  // namespace snakepit::server
