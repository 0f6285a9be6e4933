#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "base/source.h"

namespace grundy {

enum class Severity { Error, Warning };

struct Diagnostic {
    Severity severity = Severity::Error;
    Span span;  // Without a file until the VM adds the place of the running instruction.
    std::string message;
    std::string help;                // How to mend it; may be empty.
    std::vector<std::string> notes;  // Context, such as "while solving G(4)".
};

/// "FILE:LINE:COLUMN: error: ...", the marked line, the notes and the help.
std::string render(const Diagnostic& diagnostic, bool color);

enum class Failure {
    Script,      // Nothing ran: a syntax error, an unknown name, an unreadable file.
    Unfinished,  // A Script failure at the very end of the text, which more lines could mend.
    Runtime,
    Time,
    Memory,
    Size,  // Calls too deep, a number too large, or a question that no method can finish.
    Interrupted,
};

/// Every failure that a user can cause.
class Error : public std::exception {
public:
    Error(Failure failure, std::string message, std::string help = {}, Span span = {})
        : failure(failure), diagnostic{Severity::Error, span, std::move(message), std::move(help), {}} {}
    [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }

    Failure failure;
    Diagnostic diagnostic;
    bool has_advice = false;  // The solver has said what it tried, and where to look next.
};

}  // namespace grundy
