#include <census/core/job.hpp>

#include <census/core/error.hpp>
#include <census/core/family.hpp>
#include <census/core/parse.hpp>

namespace census {
namespace {

std::string choose_quantity(const Family& family, const Question& question) {
  const std::vector<std::string> quantities = family.quantities();
  if (question.quantity.empty()) return quantities.at(0);
  return quantities[detail::parse_choice(question.quantity, "--of for " + family.name, quantities)];
}

/// What keeps a method from answering, as the end of a sentence; empty if nothing does.
std::string obstacle(const Method& method, const Question& question, const std::string& quantity) {
  if (question.goal == Question::Goal::list) return method.list ? "" : "list solutions";
  if (question.goal == Question::Goal::solve) return method.solve ? "" : "find a solution";
  if (!detail::contains(method.quantities, quantity)) return "give " + quantity;
  return question.digest && !method.digests ? "give a --digest" : "";
}

const Method& choose_method(const Family& family, const Question& question,
                            const std::string& quantity) {
  std::vector<std::string> able;
  for (const Method& method : family.methods) {
    if (!obstacle(method, question, quantity).empty()) continue;
    if (question.method.empty() || question.method == method.name) return method;
    able.push_back(method.name);
  }
  if (question.method.empty()) {
    throw UsageError("no method of {} can {}", family.name,
                     obstacle(family.methods[0], question, quantity));
  }
  const Method& named = family.methods[detail::parse_choice(
      question.method, "--method for " + family.name, family.method_names())];
  throw UsageError("--method {} cannot {}; {} can", named.name, obstacle(named, question, quantity),
                   able.empty() ? "no method of " + family.name : detail::join(able));
}

}  // namespace

Job::Job(const Family& asked, Params values, const Question& question)
    : family(&asked),
      params(std::move(values)),
      goal(question.goal),
      quantity(choose_quantity(asked, question)),
      by(question.by),
      digest(question.digest) {
  method = &choose_method(asked, question, quantity);
  if (by.empty()) return;
  if (asked.statistics.empty()) throw UsageError("{} has no statistic for --by", asked.name);
  if (quantity != "count") throw UsageError("--by splits a count, not {}", quantity);
  detail::parse_choice(by, "--by for " + asked.name, asked.statistics);
}

Answer evaluate(const Job& job, const Runtime& runtime) {
  return job.method->evaluate(job, runtime);
}

}  // namespace census
