grundy_test(lang_test grundy_lang)
