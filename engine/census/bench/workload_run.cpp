#include <census/bench/workload_run.hpp>

#include <census/claims/report.hpp>
#include <census/io/deferred_writes.hpp>
#include <census/text/parse.hpp>

#include <algorithm>
#include <mutex>

namespace census::detail {
namespace {

/// Of a stream, however it is cut. The bytes are only added up, round a ring of prime length, so
/// that its pieces can be taken on any thread once they have their places, as those of a file are.
class Checksum {
 public:
  void add(std::string_view bytes) {
    const std::uint64_t offset = std::exchange(length_, length_ + bytes.size());
    DeferredWrites::submit(bytes, [this, bytes, offset] {
      Ring part{};
      add_at(part, bytes, offset);
      const std::lock_guard lock(mutex_);
      add_at(ring_, {part.data(), part.size()}, 0);
    });
  }
  [[nodiscard]] std::string text() const {
    return digest_text(hash_of({ring_.data(), ring_.size()}) + length_);
  }

 private:
  using Ring = std::array<char, 4093>;

  static void add_at(Ring& ring, std::string_view bytes, std::uint64_t offset) {
    for (std::size_t start = offset % ring.size(); !bytes.empty(); start = 0) {
      const std::size_t count = std::min(bytes.size(), ring.size() - start);
      std::transform(bytes.begin(), bytes.begin() + count, &ring[start], &ring[start],
                     std::plus<std::uint8_t>());
      bytes.remove_prefix(count);
    }
  }

  std::mutex mutex_;
  Ring ring_{};
  std::uint64_t length_ = 0;
};

WorkDone list_and_check(const Workload& workload, const Runtime& runtime) {
  const PreparedClaim& subject = workload.subject;
  Checksum checksum;
  WorkDone done;
  for (GridCursor row(subject.grid.axes, runtime); row.advance();) {
    const Job job(*subject.claim.family, subject.grid.params(row.indices()),
                  {.goal = Question::Goal::list});
    Listing listing =
        listing_for(job, ListFormat::text, [&](std::string_view lines) { checksum.add(lines); });
    job.method->list(job, runtime, listing);
    done.nodes += listing.written();
  }
  if (checksum.text() != workload.checksum)
    throw Disagreement("the checksum is {}, not {}", checksum.text(), quote(workload.checksum));
  done.work = static_cast<double>(done.nodes);
  return done;
}

WorkDone evaluate_and_check(const Workload& workload, const Runtime& runtime) {
  WorkDone done;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto evaluate_and_note = [&](const Job& job, const Runtime& limits) {
    try {
      Answer answer = evaluate(job, limits);
      const std::lock_guard lock(mutex);
      done.work +=
          job.quantity == "count" ? answer.quantities.at("count").as<Integer>().get_d() : 1;
      done.nodes += answer.nodes.value_or(0);
      return answer;
    } catch (const ResourceError&) {
      const std::lock_guard lock(mutex);
      failure = std::current_exception();
      throw;
    }
  };
  // Scores compare only if a workload keeps its method, so `auto` has no say.
  const Finding finding =
      verify(workload.subject,
             {.effort = 0,
              .evaluate = evaluate_and_note,
              .settle = [](Job job, const Runtime&) { return by_default(std::move(job)); }},
             runtime);
  if (exit_code({finding}) == ExitCode::disagreement)
    throw Disagreement("{}", join(remarks(finding), "; "));
  // A claim may want more methods than it names; its answer is checked all the same.
  if (finding.verdict == Verdict::incomplete && !finding.lacks_only_methods) {
    if (failure && !runtime.stop_requested()) std::rethrow_exception(failure);
    throw Stopped(finding.reason);
  }
  done.work += static_cast<double>(finding.swept_rows);
  return done;
}

}  // namespace

WorkDone run_and_check(const Workload& workload, const Runtime& runtime) {
  try {
    WorkDone done =
        (workload.checksum.empty() ? evaluate_and_check : list_and_check)(workload, runtime);
    if (workload.work) done.work = workload.work->get_d();
    return done;
  } catch (const Disagreement& fault) {
    throw Disagreement("the workload {} gave a wrong answer with <<threads {}>>: {}",
                       quote(workload.id()), runtime.threads(), fault.what());
  }
}

}  // namespace census::detail
