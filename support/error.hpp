#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/core.h>

namespace fairylab {

/// A fault in what the user gave us. The message names the place and the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A stored file is of a later release. It is sound, so it must not be taken for damaged and made again.
class NewerFormat : public InputError {
public:
    using InputError::InputError;
};

/// The user asked us to stop.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
    throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

/// Runs `action`, and puts `place` in front of any InputError that it throws.
template <class Action>
decltype(auto) at_place(std::string_view place, Action&& action) {
    try {
        return action();
    } catch (const NewerFormat& error) {
        throw NewerFormat(fmt::format("{}: {}", place, error.what()));
    } catch (const InputError& error) {
        refuse("{}: {}", place, error.what());
    }
}

}  // namespace fairylab
