#include "lab/server.hpp"

#include <httplib.h>
#undef _res  // a macro of resolv.h, which would break Eigen where sources are joined

#include <future>
#include <random>

#include "lab/page.hpp"

namespace fairylab::lab {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kJsonType = "application/json";

// The page runs no script but its own. A report has its own in its text, and may ask for nothing at all.
constexpr const char* kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src "
    "'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
constexpr const char* kReportPolicy =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'none'";

enum Status : int {
    kBadRequest = 400,
    kForbidden = 403,
    kNotFound = 404,
    kLengthRequired = 411,
    kTooLarge = 413,
    kFailure = 500
};

std::string new_secret() {
    std::random_device device;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

/// It takes as long wherever the path first differs.
bool begins_with_secret(std::string_view path, std::string_view secret) {
    const std::string wanted = fmt::format("/{}/", secret);
    if (path.size() < wanted.size()) return false;
    int difference = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) difference |= path[i] ^ wanted[i];
    return difference == 0;
}

/// The library would compress a plain body, which on the loopback address takes far longer than it saves.
void send(httplib::Response& response, std::string body, const std::string& type) {
    const auto kept = std::make_shared<const std::string>(std::move(body));
    response.set_content_provider(
        kept->size(), type, [kept](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            return offset + length <= kept->size() && sink.write(kept->data() + offset, length);
        });
}

void send_error(httplib::Response& response, Status status, std::string_view message) {
    response.status = status;
    send(response, compact_text({{"error", message}}), kJsonType);
}

/// Answers a request that may not go on, before its body is read. Returns whether it has.
bool turn_away(const httplib::Request& request, httplib::Response& response, int port,
               std::string_view secret) {
    const std::string host = request.get_header_value("Host");
    const bool is_our_host =
        host == fmt::format("{}:{}", kLoopback, port) || host == fmt::format("localhost:{}", port);
    const bool has_body = request.method != "GET" && request.method != "HEAD";
    const auto length = to_number<std::uint64_t>(request.get_header_value("Content-Length"));
    if (!is_our_host ||
        (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)) {
        send_error(response, kForbidden, "the lab answers only its own page");
    } else if (!begins_with_secret(request.path, secret)) {
        send_error(response, kForbidden,
                   "open the whole address that `fairylab lab` printed; it is new at each start");
    } else if (has_body && (!length || request.has_header("Transfer-Encoding") ||
                            request.has_header("Content-Encoding"))) {
        send_error(response, kLengthRequired, "a request must state its length, and not be compressed");
    } else if (has_body && length > kLargestRequestBytes) {
        send_error(response, kTooLarge,
                   fmt::format("that is larger than the limit of {} MB", kLargestRequestBytes >> 20));
    } else {
        return false;
    }
    return true;
}

httplib::Server::Handler answering(const httplib::Server::Handler& handle) {
    return [handle](const httplib::Request& request, httplib::Response& response) {
        try {
            handle(request, response);
        } catch (const InputError& error) {
            send_error(response, kBadRequest, error.what());
        } catch (const std::exception& error) {
            send_error(response, kFailure, error.what());
        }
    };
}

void add_routes(httplib::Server& http, Lab& lab, const std::string& root) {
    using httplib::Request;
    using httplib::Response;
    http.Post(root + "ask/([a-z-]{1,20})", answering([&lab](const Request& request, Response& response) {
                  send(response, compact_text(lab.answer(request.matches[1].str(), parse_json(request.body))),
                       kJsonType);
              }));
    http.Post(root + "text", answering([](const Request& request, Response& response) {
                  const std::string text = text_in(request.body, "the file", kLargestRequestBytes / 2);
                  send(response, compact_text({{"text", text}}), kJsonType);
              }));
    http.Get(root + "report", answering([&lab](const Request& request, Response& response) {
                 send(response, lab.report_of(request.get_param_value("job")), "text/html; charset=utf-8");
                 response.set_header("Content-Security-Policy", kReportPolicy);
             }));
    http.Get(root + "([a-z.]{0,20})", [](const Request& request, Response& response) {
        std::optional<PageFile> file = served_file(request.matches[1].str());
        if (!file) return send_error(response, kNotFound, "the lab has no such page");
        send(response, std::move(file->text), file->type);
        response.set_header("Content-Security-Policy", kPagePolicy);
    });
}

}  // namespace

Server::Server(Lab& lab, int port) : http_(std::make_unique<httplib::Server>()), secret_(new_secret()) {
    constexpr std::size_t kRequestsAtOnce = 16;
    http_->new_task_queue = [] { return new httplib::ThreadPool(kRequestsAtOnce); };
    // By default the library lets another process listen on the same port, and so take some of the requests.
    http_->set_socket_options([](auto socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_->set_tcp_nodelay(true);
    // With one request to a connection, the unread body of a refused one cannot pass for the next.
    http_->set_keep_alive_max_count(1);
    http_->set_default_headers({{"Cache-Control", "no-store"},
                                {"Referrer-Policy", "same-origin"},
                                {"X-Content-Type-Options", "nosniff"}});
    http_->set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
        return turn_away(request, response, port_, secret_) ? httplib::Server::HandlerResponse::Handled
                                                            : httplib::Server::HandlerResponse::Unhandled;
    });
    add_routes(*http_, lab, fmt::format("/{}/", secret_));
    port_ = port == 0 ? http_->bind_to_any_port(kLoopback) : http_->bind_to_port(kLoopback, port) ? port : -1;
    if (port_ < 0) refuse("port {} is taken, or not open to this user; --port 0 takes a free one", port);
}

Server::~Server() = default;

void Server::serve(const Monitor& monitor) {
    std::future<bool> listening =
        std::async(std::launch::async, [this] { return http_->listen_after_bind(); });
    while (listening.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (monitor.stop_requested() && http_->is_running()) {
            http_->stop();
            return;
        }
    }
    throw std::runtime_error("the lab can accept no more connections");
}

}  // namespace fairylab::lab
