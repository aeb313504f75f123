#pragma once

#include <census/core/parameter.hpp>
#include <census/core/solution.hpp>

#include <map>
#include <optional>
#include <string>

namespace census {

struct Family;
struct Method;
class Runtime;

/// What is asked of a family. An empty string asks for the default, or for none.
struct Question {
  enum class Goal { evaluate, solve, list };

  Goal goal = Goal::evaluate;
  std::string quantity;
  std::string method;
  std::string by;
  bool digest = false;
};

/// Everything that a result depends on. It refers to its family, which must outlive it.
struct Job {
  /// Throws UsageError if the family cannot answer the question.
  Job(const Family& asked, Params values, const Question& question = {});

  const Family* family;
  const Method* method;
  Params params;
  Question::Goal goal;
  std::string quantity;
  std::string by;
  bool digest;
};

/// A complete result.
struct Answer {
  Record quantities;
  std::optional<std::uint64_t> digest;
  std::map<std::int64_t, Integer> by;  ///< The non-zero counts, by the job's statistic.
  std::optional<Solution> solution;
  std::optional<std::uint64_t> nodes;
};

Answer evaluate(const Job& job, const Runtime& runtime);

}  // namespace census
