#include "lang/syntax/parser.h"

#include "lang/syntax/statement_rules.h"

namespace grundy::syntax {

Tree parse(const SourceFile& file) {
    grammar::Input input(file.text.data(), file.text.size(), file.name.c_str());
    TreeBuilder builder(file);
    // The grammar matches the whole text, or throws.
    tao::pegtl::parse<grammar::script>(input, builder);
    return builder.finish();
}

}  // namespace grundy::syntax
