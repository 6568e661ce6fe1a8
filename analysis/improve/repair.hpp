#pragma once

#include "analysis/balance/aim.hpp"
#include "analysis/balance/comparison.hpp"
#include "analysis/improve/candidates.hpp"

/// The judgement of a change, from fresh games of it and of the original.
namespace fairylab {

struct Judgement {
    [[nodiscard]] bool is_confirmed() const {
        return objection.empty() && gain.estimate && gain.estimate->low > 0;
    }

    Finding gain;             ///< its interval holds for all the changes that are judged together
    std::string objection{};  ///< how the change spoils the game, if it does
};

/// Why a change makes the game unfair, shallow or endless; empty if it does none of that clearly.
std::string objection_to(const Target& target, const Balance& before, const Balance& after);

Judgement judgement_of(const Target& target, const Balance& before, const Balance& after, std::size_t among);

/// What a repair is called, by its place among those of an answer.
std::string improved_name(const Variant& parent, std::size_t place = 0);

/// The section that makes the change, under that name, and after its parent's.
IniSection section_of(const Variant& parent, const Candidate& change, const std::string& name);

/// An entry of `repairs`. The comparison is of the original and then the change, under its section's name.
Json repair_json(const Variant& parent, const Candidate& change, const Comparison& pair,
                 const Judgement& judgement);

}  // namespace fairylab
