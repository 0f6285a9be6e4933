#include "cli/batch/batch.h"

#include <fmt/core.h>

#include <cmath>

#include "base/system_cores.h"
#include "base/text.h"
#include "cli/batch/pool.h"
#include "cli/batch/row_clock.h"
#include "cli/batch/row_sink.h"

namespace grundy::cli {
namespace {

Format chosen_format(const BatchRequest& request) {
    const std::optional<Format> named = request.format ? request.format : format_of_path(request.output);
    if (named == Format::Table && request.resume) {
        throw Error(Failure::Script, "a table cannot be resumed", "use csv, tsv or jsonl");
    }
    return named.value_or(Format::Csv);
}

/// --inputs takes all the words that follow it, so any name=value at their end is given back.
void reclaim_assignments(std::vector<std::string>& inputs, std::vector<std::string>& assignments) {
    while (inputs.size() > 1 && inputs.back().find('=') < inputs.back().find('/') && !identity_of(inputs.back())) {
        assignments.push_back(std::move(inputs.back()));
        inputs.pop_back();
    }
}

void reject_stray_files(const std::vector<std::string>& assignments) {
    for (const std::string& word : assignments) {
        if (word.find('=') != std::string::npos || !identity_of(word)) continue;
        throw Error(Failure::Script, "expected name=value, but found the file " + printable(word),
                    "a table of variants follows --cases, and a script's input files follow --inputs");
    }
}

/// "0.42 s", "12 s", "3 min 5 s" or "2 h 10 min".
std::string describe_duration(double seconds) {
    if (seconds < 60) return fmt::format("{:.{}f} s", seconds, seconds < 10 && seconds != std::floor(seconds) ? 2 : 0);
    const double minutes = std::floor(seconds / 60);
    if (minutes < 60) return fmt::format("{:.0f} min {:.0f} s", minutes, std::floor(std::fmod(seconds, 60)));
    return fmt::format("{:.0f} h {:.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

/// "[####------]  40%  400/1000  52 rows/s  12 s left", after `done` of `total` rows, of which this run has done
/// `done_now` in so many seconds.
std::string progress_bar(std::uint64_t done, std::uint64_t total, std::uint64_t done_now, double seconds) {
    constexpr std::size_t kWidth = 20;
    const double share = static_cast<double>(done) / static_cast<double>(total);
    const double rate = static_cast<double>(done_now) / seconds;
    const std::string filled(static_cast<std::size_t>(share * kWidth), '#');
    std::string bar = fmt::format("[{:-<{}}] {:3.0f}%  {}/{}", filled, kWidth, std::floor(100 * share), done, total);
    if (done_now == 0) return bar;
    const double left = std::ceil(static_cast<double>(total - done) / rate);
    return fmt::format("{}  {:.{}f} rows/s  {} left", bar, rate, rate < 10 ? 2 : 0, describe_duration(left));
}

/// Tells the user how the batch is going, on standard error.
class Commentary {
public:
    Commentary(Console& console, const Tally& tally, const RowList& rows)
        : console_(console), tally_(tally), total_(rows.end), kept_(rows.end - rows.size()) {}

    /// Call it before the row is counted.
    void note_row(const FinishedRow& row) {
        constexpr int kMostFailuresShown = 5;
        if (row.status == RowStatus::Ok || ++failures_ > kMostFailuresShown) return;
        console_.print_error(
            fmt::format("output row {}: {}: {}\n", tally_.rows() + 1, name_of(row.status), printable(row.error)));
    }

    void show_progress(std::uint64_t finished, bool was_cleared) {
        constexpr double kQuietSeconds = 1, kSecondsPerFrame = 0.1;
        const double seconds = seconds_now() - started_at_;
        if (seconds < kQuietSeconds || (seconds < shown_at_ + kSecondsPerFrame && !was_cleared)) return;
        shown_at_ = seconds;
        console_.show_progress(progress_bar(kept_ + finished, total_, finished, seconds));
    }

    void summarise() {
        const std::string of_total = tally_.rows() < total_ ? fmt::format(" of {}", total_) : "";
        console_.print_error(fmt::format("{}{} row{} in {}{}: {}\n", tally_.rows(), of_total, total_ == 1 ? "" : "s",
                                         describe_duration(seconds_now() - started_at_),
                                         kept_ > 0 ? fmt::format(" ({} kept from before)", kept_) : "",
                                         tally_.describe()));
    }

private:
    Console& console_;
    const Tally& tally_;
    std::uint64_t total_;
    std::uint64_t kept_;
    std::uint64_t failures_ = 0;
    double started_at_ = seconds_now();
    double shown_at_ = 0;
};

void run_rows(Session& session, RowRunner& runner, RowSink& sink, const RowList& rows, PoolOptions options) {
    const bool shares_the_screen = !sink.has_log() && session.console.out.is_terminal();
    Commentary commentary(session.console, sink.tally(), rows);
    options.deliver = [&](const FinishedRow& row) {
        if (shares_the_screen) session.console.show_progress({});
        commentary.note_row(row);
        sink.add({row.status, row.line, row.limit});
    };
    options.tick = [&](std::uint64_t finished) {
        const bool was_cleared = shares_the_screen && sink.has_text_to_write();
        if (was_cleared) session.console.show_progress({});
        sink.flush();
        commentary.show_progress(finished, was_cleared);
    };
    const auto conclude = [&] {
        session.console.show_progress({});
        sink.finish();
        commentary.summarise();
    };
    const bool can_be_resumed = sink.has_log();
    try {
        sink.flush();
        run_in_workers(runner, options);
    } catch (Error& error) {
        if (error.failure == Failure::Interrupted) conclude();
        if (can_be_resumed) error.diagnostic.help = "the same command with --resume goes on from here";
        throw;
    }
    conclude();
}

/// Nothing if the batch is to start afresh. Throws Error rather than lose what the user has not asked to lose.
std::optional<Resumption> what_to_keep(const File& output, const BatchRequest& request, const BatchIdentity& identity,
                                       std::string_view header, const RowLimits& limits) {
    if (request.output.empty() || !output.is_open()) return std::nullopt;
    try {
        if (request.resume) return plan_resumption(output, identity, header, limits);
        protect_unfinished_work(output, identity);
    } catch (const Error& error) {
        if (error.failure != Failure::Script || !request.overwrite) throw;
    }
    return std::nullopt;
}

int run_plan(Session& session, const Plan& plan, const BatchRequest& request, Format format, const Limits& untimed) {
    const RowFormat row_format(format, plan.columns());
    BatchIdentity identity{0, 0, format, request.shard, plan.rows};
    RowLimits limits{session.settings.timeout, 0};
    RowList rows{{}, 0, identity.rows_in_shard()};
    std::optional<RowSink> sink;
    as_preparation([&] {
        session.interpreter.within_limits([&] {
            limits.memory = memory_limit() / request.memory_share;
            if (request.output.empty()) return;
            identity.script = plan.script_digest();
            identity.cases = plan.cases_digest();
        });
        File output = open_output(request.output, plan.files_read, request.dry_run);
        const std::optional<Resumption> kept = what_to_keep(output, request, identity, row_format.header(), limits);
        if (kept) rows = kept->to_run;
        if (request.dry_run) return;
        sink.emplace(std::move(output), !request.output.empty());
        kept ? sink->resume(*kept) : sink->start(identity, row_format.header());
    });
    if (sink) {
        session.interpreter.set_limits(untimed);  // Stops its thread before the workers are forked.
        RowRunner runner(session, plan, row_format, request.shard, rows);
        const unsigned jobs = request.jobs != 0 ? request.jobs : std::min(usable_cores(), kMostJobs);
        run_rows(session, runner, *sink, rows, {rows.size(), jobs, limits, {}, {}});
    } else {
        session.console.print_error(fmt::format("{} of {} rows would run\n", rows.size(), rows.end));
    }
    for (const std::string& remark : plan.remarks) session.console.print_error(remark + '\n');
    return !sink || sink->tally().failures() == 0 ? kDone : kFailed;
}

}  // namespace

int run_batch(Session& session, const std::string& script, std::vector<std::string> assignments, BatchRequest request) {
    reclaim_assignments(request.inputs, assignments);
    reject_stray_files(assignments);
    if (request.output == "-") request.output.clear();
    if (request.resume && request.output.empty()) {
        throw Error(Failure::Script, "--resume needs the output file: add -o FILE");
    }
    const Format format = chosen_format(request);
    // The time limit holds for loading the script, for each sweep and for each row, but not for reading the cases.
    Limits limits = session.settings.limits();
    session.interpreter.set_limits(limits);
    Plan plan = as_preparation([&] { return plan_script(session, script, assignments, request.sweeps); });
    limits.seconds = 0;
    session.interpreter.set_limits(limits);
    as_preparation([&] { add_files(plan, session, request); });
    return run_plan(session, plan, request, format, limits);
}

}  // namespace grundy::cli
