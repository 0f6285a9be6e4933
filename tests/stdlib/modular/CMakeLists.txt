grundy_test(modular_test grundy_modular flint)
