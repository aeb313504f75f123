#include <census/cli/result_text.hpp>

#include <census/cli/session.hpp>

namespace census::detail {
namespace {

std::string solution_text(const Job& job, const Answer& answer) {
  std::string text =
      answer.solution ? job.family->picture(job.params, *answer.solution) : answer.picture;
  if (answer.solution && text.empty()) text = "the empty solution\n";
  if (text.empty()) {
    const Value last =
        answer.quantities.empty() ? Value() : std::prev(answer.quantities.end())->second;
    return last.is_null() ? "no solution\n" : last.text() + '\n';
  }
  for (const auto& [name, value] : answer.quantities)
    text += fmt::format("{}: {}\n", name, value.text());
  return text;
}

}  // namespace

std::string result_text(const api::Result& result) {
  if (!result.is_complete) return shard_text(result.shard);
  return (result.job.goal == Question::Goal::solve ? solution_text : quantity_text)(result.job,
                                                                                    result.answer);
}

ExitCode print_result(const Invocation& call,
                      const std::function<api::Result(const api::Request&)>& compute) {
  Session session(call);
  session.write([&] {
    try {
      const api::Result result = compute(session.request());
      session.output().write(call.has("json") ? result.json() : result_text(result));
    } catch (const api::StoppedJob& stop) {
      if (call.has("json")) session.output().offer(stop.result.json());
      throw;
    }
  });
  return ExitCode::done;
}

std::string quantity_text(const Job& job, const Answer& answer) {
  std::string text = answer.quantities.at(job.quantity).text();
  if (answer.digest) text += ' ' + digest_text(*answer.digest);
  text += '\n';
  for (const auto& [key, count] : answer.by)
    text += fmt::format("{} {}\n", job.key_of(key).text(), count);
  return text;
}

}  // namespace census::detail
