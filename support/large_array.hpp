#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace fairylab {

/// Asks for huge pages. A table that is read at random misses the TLB on nearly every read without them.
template <class Value>
struct HugePageAllocator {
    using value_type = Value;
    static constexpr std::size_t kPage = 2 << 20;

    HugePageAllocator() = default;
    template <class Other>
    explicit HugePageAllocator(HugePageAllocator<Other> /*other*/) {}

    Value* allocate(std::size_t count) {
        const std::size_t bytes = (count * sizeof(Value) + kPage - 1) / kPage * kPage;
        void* memory = ::operator new(bytes, std::align_val_t(kPage));
#ifdef MADV_HUGEPAGE
        ::madvise(memory, bytes, MADV_HUGEPAGE);
#endif
        return static_cast<Value*>(memory);
    }
    void deallocate(Value* memory, std::size_t /*count*/) {
        ::operator delete(memory, std::align_val_t(kPage));
    }

    bool operator==(const HugePageAllocator&) const = default;
};

/// The same for an ordinary vector, so that a small one wastes nothing.
template <class Value>
std::vector<Value> vector_on_huge_pages(std::size_t count, Value value) {
    constexpr std::size_t kPage = HugePageAllocator<Value>::kPage;
    std::vector<Value> values;
    values.reserve(count);
    void* first = values.data();
    if (std::size_t bytes = count * sizeof(Value); std::align(kPage, kPage, first, bytes) != nullptr)
        ::madvise(first, bytes / kPage * kPage, MADV_HUGEPAGE);
    values.assign(count, value);
    return values;
}

/// Prefetches memory that will soon be read.
inline void prefetch_memory(const void* address) {
    __builtin_prefetch(address);
    // Without this GCC finds that a function which only prefetches has no effect, and drops the call.
    __asm__ volatile("");
}

template <class Value>
using LargeArray = std::vector<Value, HugePageAllocator<Value>>;

}  // namespace fairylab
