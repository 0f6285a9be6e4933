#pragma once

// Help on the words of the language itself.

#include "cli/help/manual.h"

namespace grundy::cli {

HelpSection rule_words();
HelpSection keywords();

}  // namespace grundy::cli
