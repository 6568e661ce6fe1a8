#include "engine/network/kernels.hpp"

namespace fairylab {
namespace {

/// The loops, over as many units at a time as fit in `Registers` vectors of that many bytes. They are inlined
/// into a function for each instruction set.
template <int Bytes, int Registers>
struct Loops {
    // A sum may wrap around on its way. Only its final value is known to fit.
    using Vector [[gnu::vector_size(Bytes), gnu::may_alias]] = std::uint16_t;
    static constexpr int kLanes = Registers * Bytes / 2;

    /// Calls `combine` with each register and its part of the row.
    [[gnu::always_inline]] static void for_parts(Vector (&registers)[Registers], const std::int16_t* row,
                                                 auto combine) {
#pragma GCC unroll 8
        for (int i = 0; i < Registers; ++i) combine(registers[i], reinterpret_cast<const Vector*>(row)[i]);
    }

    [[gnu::always_inline]] static void sum(const Network& network, int first, const std::int16_t* before,
                                           std::int16_t* after, Kernels::Inputs gained,
                                           Kernels::Inputs lost) {
        const std::int16_t* rows = network.rows() + first;
        const std::size_t width = network.width();
        Vector sums[Registers];
        for_parts(sums, before + first, [](Vector& total, const Vector& part) { total = part; });
        for (const Input input : gained)
            for_parts(sums, rows + input * width, [](Vector& total, const Vector& part) { total += part; });
        for (const Input input : lost)
            for_parts(sums, rows + input * width, [](Vector& total, const Vector& part) { total -= part; });
#pragma GCC unroll 8
        for (int i = 0; i < Registers; ++i) reinterpret_cast<Vector*>(after)[i] = sums[i];
    }

    [[gnu::always_inline]] static void update(const Network& network, const std::int16_t* before,
                                              std::int16_t* after, Kernels::Inputs gained,
                                              Kernels::Inputs lost) {
        for (int first = 0; first < network.width(); first += kLanes)
            sum(network, first, before, after + first, gained, lost);
    }

    [[gnu::always_inline]] static std::int32_t output(const Network& network, const std::int16_t* sums,
                                                      Kernels::Inputs passing, Input head) {
        std::int32_t total = 0;
        for (int first = 0; first < network.width(); first += kLanes) {
            alignas(Bytes) std::array<std::int16_t, kLanes> units;
            sum(network, first, sums, units.data(), passing, {});
            const std::int16_t* weights = network.rows() + head * network.width() + first;
            for (int lane = 0; lane < kLanes; ++lane) {
                // The first product fits in 16 bits, so one instruction does the second and its sum.
                const auto unit = std::clamp<std::int16_t>(units[lane], 0, Network::kOne);
                total += static_cast<std::int16_t>(unit * weights[lane]) * unit;
            }
        }
        return total;
    }
};

#ifdef __x86_64__
template <int Registers>
struct Avx2Loops {
    [[gnu::target("avx2")]] static void update(const Network& network, const std::int16_t* before,
                                               std::int16_t* after, Kernels::Inputs gained,
                                               Kernels::Inputs lost) {
        Loops<32, Registers>::update(network, before, after, gained, lost);
    }
    [[gnu::target("avx2")]] static std::int32_t output(const Network& network, const std::int16_t* sums,
                                                       Kernels::Inputs passing, Input head) {
        return Loops<32, Registers>::output(network, sums, passing, head);
    }
};

template <int Registers>
struct Avx512Loops {
    [[gnu::target("avx512bw")]] static void update(const Network& network, const std::int16_t* before,
                                                   std::int16_t* after, Kernels::Inputs gained,
                                                   Kernels::Inputs lost) {
        Loops<64, Registers>::update(network, before, after, gained, lost);
    }
    [[gnu::target("avx512bw")]] static std::int32_t output(const Network& network, const std::int16_t* sums,
                                                           Kernels::Inputs passing, Input head) {
        return Loops<64, Registers>::output(network, sums, passing, head);
    }
};
#endif

template <class Chosen>
void choose_loops(Kernels& kernels) {
    kernels.update = Chosen::update;
    kernels.output = Chosen::output;
}

}  // namespace

std::vector<VectorCode> vector_codes_here() {
    std::vector codes{VectorCode::Portable};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) codes.push_back(VectorCode::Avx2);
    if (__builtin_cpu_supports("avx512bw")) codes.push_back(VectorCode::Avx512);
#endif
    return codes;
}

Kernels::Kernels([[maybe_unused]] const Network& network, [[maybe_unused]] VectorCode code) {
    choose_loops<Loops<16, 8>>(*this);
#ifdef __x86_64__
    const int width = network.width();
    if (code == VectorCode::Avx2)
        (width == 64 ? choose_loops<Avx2Loops<4>> : choose_loops<Avx2Loops<8>>)(*this);
    if (code == VectorCode::Avx512)
        (width == 64    ? choose_loops<Avx512Loops<2>>
         : width == 128 ? choose_loops<Avx512Loops<4>>
                        : choose_loops<Avx512Loops<8>>)(*this);
#endif
}

}  // namespace fairylab
