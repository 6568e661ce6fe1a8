#pragma once

// The whole library. Its classes and functions check their input, and throw an InputError that says what is
// wrong. Those that it brings from the layers below, such as `default_weights`, must not be given a null
// variant.

#include "fairylab/answers.hpp"
#include "fairylab/board.hpp"
#include "fairylab/engine.hpp"
#include "fairylab/games.hpp"
#include "fairylab/variant.hpp"
