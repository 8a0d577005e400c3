// A guest's TCP connection, plain or under TLS.
#pragma once

#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include "server/lobby/gate.hpp"
#include "server/net/tls.hpp"

namespace snakepit {

class Station;

// The plain executor type spares each operation the cost of the default, polymorphic one.
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

// Call it on the station's thread, which must be the socket's. A session has done its handshake.
void admit_socket(Station& station, Socket socket, Gate::Pass pass, std::optional<TlsSession> session);

}  // namespace snakepit
