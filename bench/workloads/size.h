#pragma once

#include <cstdlib>

/// The program's one argument, which stands for the script's `param size`.
inline long size_argument(int argc, char** argv, long fallback) { return argc > 1 ? std::atol(argv[1]) : fallback; }
