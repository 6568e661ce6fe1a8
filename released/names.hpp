// The names of release 0.1 that have since changed.
//
// Each section belongs to one released header. Its forwarding header includes this file last, and defines the
// section's macro while it does. So a program sees only the old names that it saw in that release, and
// the others cannot clash with its own. That is also why this file has no include guard.

namespace fairylab {

#ifdef FAIRYLAB_FORWARDS_ANALYSIS_REPORT_CONTENTS_HPP
class JobFolder;
inline ReportContents contents_of_study(const Path& folder, Monitor& monitor) {
    return contents_of(folder, monitor);
}
inline ReportContents contents_of_job(const jobs::Store& folder, Monitor& monitor) {
    return contents_of(folder.path(), monitor);
}
#endif

#ifdef FAIRYLAB_FORWARDS_ANALYSIS_REPORT_REPORT_HPP
using jobs::kReportFile;
#endif

#ifdef FAIRYLAB_FORWARDS_ENGINE_BOARD_REPETITION_HPP
/// The outcome of a repetition, chasing and material aside. `checks` says of each position, from the first
/// occurrence to this one, whether its side to move was in check.
inline Outcome outcome_of_repetition(const Rules& rules, Color to_move,
                                     std::span<const std::uint8_t> checks) {
    if (rules.repetition.perpetual_check_loses) {
        std::array always_checked{true, true};
        for (std::size_t ply = 0; ply < checks.size(); ++ply) always_checked[ply % 2] &= checks[ply] != 0;
        if (always_checked[0] && always_checked[1]) return {Result::Draw, Ending::Repetition};
        if (always_checked[0] || always_checked[1])
            return {win_for(always_checked[0] ? to_move : !to_move), Ending::PerpetualCheck};
    }
    return {result_of(rules.repetition.fate, rules.repetition.fate_is_whites ? Color::White : to_move),
            Ending::Repetition};
}
#endif

#ifdef FAIRYLAB_FORWARDS_ENGINE_BOARD_TABLES_HPP
template <class Bits>
using Gait = AttackTable<Bits>;
#endif

#ifdef FAIRYLAB_FORWARDS_ENGINE_EVAL_FOOT_FEATURES_HPP
template <class Bits>
using FootStructure = PawnStructure<Bits>;
template <class Board, class Sink>
using FootFeatures = PawnFeatures<Board, Sink>;
#endif

#ifdef FAIRYLAB_FORWARDS_ENGINE_SEARCH_HASH_TABLE_HPP
using Remembered = TTEntry;
#endif

#ifdef FAIRYLAB_FORWARDS_ENGINE_SEARCH_HISTORY_HPP
using Tally = HistoryEntry;
#endif

#ifdef FAIRYLAB_FORWARDS_ENGINE_VARIANT_OPTION_VALUES_HPP
namespace option_values {
inline Fate read_fate(std::string_view text) {
    return read_game_value(text);
}
inline std::string write_fate(Fate value) {
    return write_game_value(value);
}
}  // namespace option_values
#endif

#ifdef FAIRYLAB_FORWARDS_ENGINE_VARIANT_RULES_HPP
using Fate = GameValue;
#endif

#ifdef FAIRYLAB_FORWARDS_SELFPLAY_IMBALANCE_HPP
inline int men_in_array(const Rules& rules, PieceType type) {
    return count_in_array(rules, type);
}
#endif

#ifdef FAIRYLAB_FORWARDS_SELFPLAY_PLAYER_HPP
using Pace = MoveLimits;
#endif

}  // namespace fairylab
