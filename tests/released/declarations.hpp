#pragma once

// The terms in which declarations.inc states what release 0.1 declared. Its calls are compiled and linked,
// but never made.

#include <initializer_list>
#include <type_traits>
#include <utility>

void* nowhere();

/// An argument of that type.
template <class Type>
Type&& a() {
    return static_cast<Type&&>(*static_cast<std::remove_reference_t<Type>*>(nowhere()));
}

/// The expression compiles, links, and has exactly the type that follows it.
#define IS(expression, ...)                                           \
    static_assert(std::is_same_v<decltype(expression), __VA_ARGS__>); \
    (void)(expression)

template <class Class, class... Arguments>
void makes() {
    (void)Class(a<Arguments>()...);
}

template <class From, class To>
void converts() {
    [](To /*converted*/) {}(a<From>());
}

/// A virtual function keeps its very signature, or a program's override would no longer be one.
template <class Member>
void exact(Member /*member*/) {}

template <template <class> class Trait, class... Classes>
void all() {
    static_assert((Trait<Classes>::value && ...));
}

template <class Enum>
void enumerators(std::initializer_list<Enum> /*values*/) {}

/// Whether the enumerators count up from zero.
template <class Enum>
constexpr bool numbered(std::initializer_list<Enum> values) {
    int next = 0;
    for (const Enum value : values) {
        if (static_cast<int>(value) != next++) return false;
    }
    return true;
}

template <class Class>
struct Undefined {
    static const Class kObject;
};

template <auto... Members>
struct Fields {
    /// The members have exactly these types.
    template <class Class, class... Types>
    static void of() {
        static_assert((std::is_same_v<decltype(std::declval<Class&>().*Members), Types&> && ...));
    }

    /// They also keep their order, and a list in braces still fills them.
    template <class Class, class... Types>
    static void make() {
        of<Class, Types...>();
        static_assert(rising({&(Undefined<Class>::kObject.*Members)...}));
        (void)Class{a<Types>()...};
    }

    static constexpr bool rising(std::initializer_list<const void*> places) {
        for (const auto* place = places.begin() + 1; place != places.end(); ++place) {
            if (place[-1] >= *place) return false;
        }
        return true;
    }
};
