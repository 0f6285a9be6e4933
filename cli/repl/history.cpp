#include "cli/repl/history.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace grundy::cli {
namespace {

constexpr int kMostEntries = 1000;

std::string history_path() {
    const char* state = std::getenv("XDG_STATE_HOME");
    if (state != nullptr && state[0] == '/') return std::string(state) + "/grundy/history";
    const char* home = std::getenv("HOME");
    return home != nullptr && home[0] != '\0' ? std::string(home) + "/.local/state/grundy/history" : "";
}

}  // namespace

EntryHistory::EntryHistory() : path_(history_path()), list_(load()) {}

EntryHistory::List EntryHistory::load() const {
    List list(history_init(), history_end);
    HistEvent event;
    history(list.get(), &event, H_SETSIZE, kMostEntries);
    history(list.get(), &event, H_SETUNIQUE, 1);
    history(list.get(), &event, H_LOAD, path_.c_str());
    return list;
}

void EntryHistory::add(const std::string& entry) {
    HistEvent event;
    history(list_.get(), &event, H_ENTER, entry.c_str());
    if (path_.empty()) return;
    // The file is read again and replaced whole, so that two REPLs keep each other's entries.
    const List saved = load();
    history(saved.get(), &event, H_ENTER, entry.c_str());
    const std::string draft = path_ + "." + std::to_string(getpid());
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(path_).parent_path(), ignored);
    if (history(saved.get(), &event, H_SAVE, draft.c_str()) > 0) std::filesystem::rename(draft, path_, ignored);
    std::filesystem::remove(draft, ignored);
}

}  // namespace grundy::cli
