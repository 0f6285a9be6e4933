# FLINT and M4RI are under the GPL or depend on it, so they are linked here and in tests only.
add_executable(bench_linear_algebra EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_linear_algebra PRIVATE grundy_modular flint m4ri)
