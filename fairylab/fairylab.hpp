#pragma once

// The whole library. Misuse of anything that these headers declare throws an InputError that says what is
// wrong.

#include "fairylab/answers.hpp"
#include "fairylab/board.hpp"
#include "fairylab/engine.hpp"
#include "fairylab/games.hpp"
#include "fairylab/variant.hpp"
