// If this compiles and links, every public declaration of release 0.1 is still there. It leaves out the
// templates on the board and the boards' internals, which were always the engine's own.
#include "declarations.hpp"

#include "every_released_header.hpp"

using namespace fairylab;

void* nowhere() {
    return nullptr;
}

void use_declarations() {
#include "declarations.inc"
}

void use_templates() {
    IS(index(Color::Black), int);
    IS(at_place("place", a<int (*)()>()), int);
    IS(a<Random&>().pick(a<const std::vector<int>&>()), int);
    IS(a<Random&>().shuffle(a<std::vector<int>&>()), void);
    IS(join(a<const std::vector<std::string>&>(), ", "), std::string);
    IS(to_number<double>("1"), std::optional<double>);
    IS(parse_number("1", 0, 2), int);
    IS(integer_field(a<const Json&>(), "name", 0, 2), int);
    IS(read_json_file(a<const Path&>(), a<int (*)(const Json&)>()), int);
    IS(in_order(1, a<int (*)(std::uint64_t)>(), a<bool (*)(int)>()), void);
    IS(a<ByColor<int>&>()[Color::White], int&);
    IS(a<const ByType<int>&>()[PieceType::None], const int&);
    IS(a<ByPiece<int>&>()[Piece::None], int&);
    IS(a<ByStage<int>&>()[kStages[0]], int&);
    IS(a<ByMeasure<int>&>()[Measure::Plies], int&);
    IS(a<ByTask<int>&>()[Task::Book], int&);
    IS(a<ByUnit<int>&>()[Unit::Pawn], int&);
    IS(a<ByMethod<int>&>()[Method::Imbalance], int&);
    IS(Field<Fate>(&Rules::stalemate).in(a<Rules&>()), Fate&);
    converts<EnumArray<Color, int, 2>, std::array<int, 2>>();
    converts<LargeArray<int>, std::vector<int, HugePageAllocator<int>>>();
    makes<InputError, const char*>();
    makes<InputError, const std::string&>();
    IS(refuse("{} and {}", 1, "two"), void);
}

int main() {}
