#pragma once

#include <histedit.h>

#include <memory>
#include <string>

namespace grundy::cli {

/// The entries that can be recalled, kept between runs in $XDG_STATE_HOME/grundy/history.
class EntryHistory {
public:
    EntryHistory();

    /// The REPL works on without the file if it cannot be written.
    void add(const std::string& entry);
    [[nodiscard]] History* list() const { return list_.get(); }

private:
    using List = std::unique_ptr<History, void (*)(History*)>;

    [[nodiscard]] List load() const;

    std::string path_;  // Empty if there is no home.
    List list_;
};

}  // namespace grundy::cli
