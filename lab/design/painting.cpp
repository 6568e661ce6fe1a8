#include "lab/design/painting.hpp"

#include <algorithm>
#include <numeric>

#include "engine/variant/betza.hpp"
#include "engine/variant/betza_writer.hpp"
#include "support/error.hpp"

namespace fairylab::lab {
namespace {

using Brush = Stroke::Brush;

/// The step that the brush makes to that square.
Step step_to(const Stroke& stroke) {
    const int steps = std::gcd(stroke.files, stroke.ranks);
    const Step unit{stroke.files / steps, stroke.ranks / steps};
    switch (stroke.brush) {
        case Brush::Slide: return {unit.files, unit.ranks, Step::kUnlimited};
        case Brush::ShortSlide: return {unit.files, unit.ranks, steps};
        case Brush::Hop: return {unit.files, unit.ranks, Step::kUnlimited, Way::Hop};
        default: break;
    }
    const Step leap{stroke.files, stroke.ranks};
    return {leap.files, leap.ranks, 1,
            stroke.brush == Brush::LameLeap && !leap.is_to_neighbour() ? Way::Lame : Way::Free};
}

std::vector<Step> images_of(Step step, Stroke::Symmetry symmetry) {
    if (symmetry == Stroke::Symmetry::None) return {step};
    std::vector<Step> images{step, step.mirrored()};
    for (std::size_t i = 0; symmetry == Stroke::Symmetry::All && images.size() < 8; ++i)
        images.push_back({images[i].ranks, -images[i].files, step.range, step.way});
    return images;
}

/// A ride that would reach the square stops short of it, and any other move that would is taken away.
void keep_off(std::vector<Step>& steps, Step square) {
    for (Step& step : steps) {
        for (int count = 1; count <= step.range; ++count) {
            if (count * step.files == square.files && count * step.ranks == square.ranks)
                step.range = step.hops() ? 0 : count - 1;
        }
    }
    std::erase_if(steps, [](Step step) { return step.range == 0; });
}

}  // namespace

std::string painted(std::string_view betza, const Stroke& stroke) {
    if (stroke.files == 0 && stroke.ranks == 0) return std::string(betza);
    SortedBetza sorted = sort_out_betza(betza);
    std::vector<std::vector<Step>*> lists;
    if (stroke.moves) lists.push_back(&sorted.plain.quiet);
    if (stroke.captures) lists.push_back(&sorted.plain.captures);
    const std::vector<Step> images = images_of(step_to(stroke), stroke.symmetry);
    const bool has_all = std::ranges::all_of(lists, [&](const std::vector<Step>* steps) {
        return std::ranges::all_of(images, [&](Step image) { return std::ranges::count(*steps, image) > 0; });
    });
    for (std::vector<Step>* steps : lists) {
        for (const Step image : images) {
            if (stroke.brush == Brush::Erase) {
                keep_off(*steps, image);
                continue;
            }
            // A leap leaves a ride in its direction alone, but a ride takes the place of any other.
            std::erase_if(*steps, [&](Step step) {
                return step.files == image.files && step.ranks == image.ranks &&
                       step.hops() == image.hops() &&
                       (!step.slides() || stroke.brush == Brush::ShortSlide || image.slides());
            });
            if (!has_all) steps->push_back(image);
        }
    }
    sorted.plain.tidy();
    std::string text = betza_text(sorted);
    if (text.size() > kLongestBetza)
        refuse("those moves would take more than the limit of {} letters", kLongestBetza);
    return text;
}

}  // namespace fairylab::lab
