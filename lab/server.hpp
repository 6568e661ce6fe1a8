#pragma once

#include <memory>
#include <string>

#include "lab/lab.hpp"

namespace httplib {
class Server;
}

namespace fairylab::lab {

inline constexpr std::size_t kLargestRequestBytes = 8 << 20;

/// The lab over HTTP, on the loopback address.
///
/// Every path begins with a secret. A request that names another host or comes from another origin is refused
/// even so. So no other page in the browser can drive the lab, and nor can another user of the machine.
class Server {
public:
    /// Port 0 takes a free one. Refuses a port that is taken.
    Server(Lab& lab, int port);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    [[nodiscard]] int port() const { return port_; }
    [[nodiscard]] const std::string& secret() const { return secret_; }
    [[nodiscard]] std::string address() const {
        return fmt::format("http://127.0.0.1:{}/{}/", port_, secret_);
    }

    /// Returns when the monitor asks for a stop.
    void serve(const Monitor& monitor);

private:
    std::unique_ptr<httplib::Server> http_;
    std::string secret_;
    int port_ = 0;
};

}  // namespace fairylab::lab
