// What is asked of Slurm's commands, which are mocks here. tests/slurm/run uses real ones.
#include <cstdlib>

#include "small_jobs.hpp"

namespace fairylab::test {
namespace {

class MockSlurm : public testing::Test {
protected:
    MockSlurm() {
        add_command("sbatch", R"(echo "$*" >> "$0.calls"; echo "7;other")");
        add_command("squeue", R"(echo "$*" >> "$0.calls")");
        setenv("PATH", (scratch / "" + ':' + path).c_str(), 1);
    }
    ~MockSlurm() override { setenv("PATH", path.c_str(), 1); }

    void add_command(const std::string& name, const std::string& code) {
        std::filesystem::permissions(scratch.with(name, "#!/bin/sh\n" + code),
                                     std::filesystem::perms::owner_all);
    }

    Ran submit(const std::string& flags) {
        return run(small_job_words(scratch, "balance") + "out --slurm " + flags);
    }

    const std::string path = std::getenv("PATH");
    Scratch scratch;
};

}  // namespace

TEST_F(MockSlurm, TheQueueIsSoughtOnTheClusterThatHasTheJobs) {
    ASSERT_EQ(submit("--sbatch=--clusters=other,third").status, 0);
    submit("");
    EXPECT_THAT(read_text_file(scratch / "squeue.calls"), testing::EndsWith(" --clusters=other\n"));
}

TEST_F(MockSlurm, OptionsThatWeNeedForOurselvesAreRefused) {
    for (const char* option : {"--job-name=mine", "-Jmine", "--comment=mine", "--dep=afterok:1"})
        EXPECT_THAT(submit(fmt::format("--sbatch={}", option)).err, HasSubstr("is set by fairylab"))
            << option;
    EXPECT_FALSE(std::filesystem::exists(scratch / "sbatch.calls"));
}

}  // namespace fairylab::test
