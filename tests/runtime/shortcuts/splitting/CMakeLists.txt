grundy_test(splitting_test grundy_splitting)
# The textbook loops that serve as oracles are quadratic.
target_compile_options(splitting_test PRIVATE -O2)
