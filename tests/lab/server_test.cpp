#include "lab/server.hpp"

#include <httplib.h>
#undef _res  // a macro of resolv.h, which would break Eigen where sources are joined

#include <thread>

#include "helpers.hpp"

namespace fairylab::test {
namespace {

class LabServer : public testing::Test, public Monitor {
protected:
    ~LabServer() override { is_over_ = true; }
    [[nodiscard]] bool stop_requested() const override { return is_over_; }

    /// The status of the answer, or 0 if there is none.
    int status_of(const std::string& path, const httplib::Headers& headers = {},
                  const std::string& body = "{}") {
        const httplib::Result result = client_.Post(path, headers, body, "text/plain");
        return result ? result->status : 0;
    }

    std::atomic<bool> is_over_ = false;
    Scratch scratch_;
    lab::Lab lab_{scratch_ / "lab", {FAIRYLAB_PROGRAM}};
    lab::Server server_{lab_, 0};
    std::string root_ = '/' + server_.secret() + '/';
    httplib::Client client_{"127.0.0.1", server_.port()};
    std::jthread thread_{[this] { server_.serve(*this); }};
};

}  // namespace

TEST_F(LabServer, NeedsItsSecret) {
    EXPECT_EQ(status_of(root_ + "ask/files"), 200);
    std::string nearly = root_;
    nearly[nearly.size() - 2] ^= 1;
    for (const std::string& root : {std::string("/"), nearly, root_.substr(0, 20) + '/', "/x" + root_}) {
        EXPECT_EQ(status_of(root + "ask/files"), 403) << root;
        EXPECT_EQ(client_.Get(root)->status, 403) << root;
    }
    EXPECT_NE(lab::Server(lab_, 0).secret(), server_.secret());
}

TEST_F(LabServer, RefusesAnotherHostOrOrigin) {
    const std::string port = ':' + std::to_string(server_.port());
    const std::string path = root_ + "ask/files";
    EXPECT_EQ(status_of(path, {{"Origin", "http://127.0.0.1" + port}}), 200);
    EXPECT_EQ(status_of(path, {{"Host", "localhost" + port}, {"Origin", "http://localhost" + port}}), 200);
    for (const std::string& host :
         {"rebound.invalid" + port, std::string("127.0.0.1:1"), "127.0.0.1.invalid" + port}) {
        EXPECT_EQ(status_of(path, {{"Host", host}}), 403) << host;
        EXPECT_EQ(status_of(path, {{"Origin", "http://" + host}}), 403) << host;
    }
    EXPECT_EQ(status_of(path, {{"Origin", "null"}}), 403);
}

TEST_F(LabServer, HoldsToItsLimits) {
    const std::string path = root_ + "ask/files";
    EXPECT_EQ(status_of(path, {{"Content-Length", std::to_string(lab::kLargestRequestBytes + 1)}}, ""), 413);
    EXPECT_EQ(status_of(path, {{"Content-Encoding", "gzip"}}), 411);
    EXPECT_EQ(status_of(path, {}, std::string(100'000, '[')), 400);
    EXPECT_EQ(client_.Get(root_ + "../../etc")->status, 404);
    client_.Get(root_, {{"Range", "bytes=5-99999999"}});
    EXPECT_THAT(client_.Get(root_)->get_header_value("Content-Security-Policy"),
                HasSubstr("script-src 'self';"));
}

TEST_F(LabServer, ListensOnTheLoopbackAddressAloneAndSharesNoPort) {
    // The kernel lists each socket's address in hexadecimal, with its bytes reversed.
    File sockets = File::for_reading("/proc/net/tcp");
    std::vector<char> buffer(1 << 24);
    EXPECT_THAT(std::string(sockets.read(buffer)),
                HasSubstr(fmt::format(" 0100007F:{:04X} 00000000:0000 0A", server_.port())));
    const Ran second = run(fmt::format("lab {} --no-browser --port {}", scratch_ / "lab", server_.port()));
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr("is taken"));
}

}  // namespace fairylab::test
