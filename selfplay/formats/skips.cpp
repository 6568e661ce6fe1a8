#include "selfplay/formats/skips.hpp"

namespace fairylab {

void Skips::add(Faults& faults, const std::string& fault) const {
    if (strictness_ == Strictness::Refuse) refuse("{}", fault);
    if (faults.count++ == 0) faults.first = fault;
}

void Skips::refuse_if_half_are_bad() const {
    if (bad_.count == 0 || bad_.count < kept_) return;
    if (bad_.count == 1) refuse("{}", bad_.first);
    refuse("{}; {} of {} {} are bad, which is too many to skip", bad_.first, bad_.count, bad_.count + kept_,
           unit_);
}

void Skips::skip_bad(const std::string& fault) {
    constexpr std::uint64_t kEnoughToJudge = 1000;
    add(bad_, fault);
    if (bad_.count >= kEnoughToJudge) refuse_if_half_are_bad();
}

void Skips::skip_other(const std::string& fault) {
    add(others_, fault);
}

void Skips::doubt(const std::string& choice) {
    if (doubts_.count++ == 0) doubts_.first = choice;
}

void Skips::finish() {
    refuse_if_half_are_bad();
    if (kept_ == 0 && others_.count > 0) refuse("{}", others_.first);
    const auto warn = [&](const Faults& faults, std::string_view what) {
        if (faults.count > 0)
            monitor_.warn(fmt::format("{}: {} of {} {} {}. The first is {}", file_, faults.count,
                                      kept_ + bad_.count + others_.count, unit_, what, faults.first));
    };
    warn(bad_, "cannot be used, and are skipped");
    warn(others_, "have other rules, and are skipped");
    warn(doubts_, "can be read in two ways");
}

}  // namespace fairylab
