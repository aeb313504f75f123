#include <census/api/solutions.hpp>

#include <census/api/call.hpp>
#include <census/search/sampling.hpp>
#include <census/text/words.hpp>

namespace census::api {
namespace {

struct EnoughSolutions {};

/// A call that produces solutions.
class SolutionCall : public detail::Call {
 public:
  SolutionCall(const Request& request, Question::Goal goal)
      : Call(request.run),
        job(settled(job_of(request, with_goal(request, goal)))),
        names_method_(!request.question.method.empty()) {}

  void list(Listing& listing) const {
    perform([&] {
      if (listing.limit() > 0) job.method->list(job, runtime(), listing);
    });
  }

  void draw(const Draws& draws, const std::function<void(const Solution&)>& receive) const {
    Sampling sampling{Random(draws.seed.value_or(std::random_device()())), draws.samples,
                      [&](const Solution& solution) {
                        receive(solution);
                        runtime().check();
                      }};
    perform([&] {
      (names_method_ ? detail::draw_samples : detail::draw_samples_by_any_method)(job, runtime(),
                                                                                  sampling);
    });
  }

  /// Keeps the solutions that it is given, within the memory limit.
  [[nodiscard]] auto keeper(std::vector<Solution>& kept) const {
    return [this, &kept, bytes = 0.0](const Solution& solution) mutable {
      bytes += static_cast<double>(3 * sizeof(Solution) + sizeof(Pair) * solution.size());
      runtime().require_memory(bytes,
                               "holding these solutions, which could be taken one at a time,");
      kept.push_back(solution);
    };
  }

  /// Runs `produce` on a listing that is written to `sink`, after any header. Returns its lines.
  std::uint64_t write(ListFormat format, const Listing::Sink& sink, std::uint64_t limit,
                      const std::function<void(Listing&)>& produce) const {
    std::string header;
    if (format == ListFormat::csv && job.family->columns)
      header = detail::join(job.family->columns(job.params), ",") + '\n';
    // The header waits for the first lines, since the method may yet refuse the job.
    const auto write_lines = [&](std::string_view lines) {
      if (!header.empty()) sink(std::exchange(header, ""));
      if (!lines.empty()) sink(lines);
    };
    Listing listing = detail::listing_for(job, format, write_lines, limit);
    try {
      produce(listing);
    } catch (const Stopped& stop) {
      throw Stopped(stop.what(), Integer(listing.written()));
    }
    write_lines("");
    return listing.written();
  }

  const Job job;

 private:
  static Question with_goal(const Request& request, Question::Goal goal) {
    if (!request.run.checkpoint.empty())
      throw UsageError("lists and samples cannot be saved in a checkpoint");
    Question question = request.question;
    question.goal = goal;
    return question;
  }

  bool names_method_;
};

/// Runs `produce` with a receiver that ends it once `receive` wants no more.
void until_enough(const SolutionReceiver& receive,
                  const std::function<void(const Listing::SolutionSink&)>& produce) {
  try {
    produce([&](const Solution& solution) {
      if (!receive(solution)) throw EnoughSolutions();
    });
  } catch (const EnoughSolutions&) {
  }
}

}  // namespace

std::vector<Solution> solutions(const Request& request, std::uint64_t limit) {
  const SolutionCall call(request, Question::Goal::list);
  std::vector<Solution> all;
  Listing listing(call.keeper(all), limit);
  call.list(listing);
  return all;
}

void for_each_solution(const Request& request, const SolutionReceiver& receive) {
  const SolutionCall call(request, Question::Goal::list);
  until_enough(receive, [&](const Listing::SolutionSink& sink) {
    Listing listing(sink);
    call.list(listing);
  });
}

std::uint64_t write_solutions(const Request& request, ListFormat format, const Listing::Sink& sink,
                              std::uint64_t limit) {
  const SolutionCall call(request, Question::Goal::list);
  return call.write(format, sink, limit, [&](Listing& listing) { call.list(listing); });
}

std::vector<Solution> sample(const Request& request, const Draws& draws) {
  const SolutionCall call(request, Question::Goal::sample);
  std::vector<Solution> all;
  call.draw(draws, call.keeper(all));
  return all;
}

void for_each_sample(const Request& request, const Draws& draws, const SolutionReceiver& receive) {
  const SolutionCall call(request, Question::Goal::sample);
  until_enough(receive, [&](const Listing::SolutionSink& sink) { call.draw(draws, sink); });
}

std::uint64_t write_samples(const Request& request, const Draws& draws, ListFormat format,
                            const Listing::Sink& sink) {
  const SolutionCall call(request, Question::Goal::sample);
  return call.write(format, sink, Listing::kUnlimited, [&](Listing& listing) {
    call.draw(draws, [&](const Solution& solution) { listing.add(solution); });
    listing.flush();
  });
}

}  // namespace census::api
