#pragma once

#include <census/problem/parameter.hpp>
#include <census/problem/symmetry.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace census {

struct Family;
struct Method;
class Runtime;

/// What is asked of a family. An empty string asks for the default, or for none.
struct Question {
  enum class Goal { evaluate, solve, list, sample };

  Goal goal = Goal::evaluate;
  std::string quantity;
  std::string method;
  std::string by;
  std::string up_to;
  bool digest = false;
  std::optional<std::string> check;  ///< Moves to replay.
};

/// Everything that a result depends on. It refers to its family, which must outlive it.
struct Job {
  /// Throws UsageError if the family cannot answer the question.
  Job(const Family& asked, Params values, const Question& question = {});

  /// Whether classes are to be found by their least members, and not from plain counts.
  [[nodiscard]] bool sieves() const;

  /// A key of the job's statistic, as users see it.
  [[nodiscard]] Value key_of(std::int64_t statistic) const;

  const Family* family;
  const Method* method;
  Params params;
  Question::Goal goal;
  std::string quantity;
  std::string by;
  std::string up_to;
  std::shared_ptr<const Group> group;  ///< Null without `up_to`.
  bool digest;
  std::optional<std::string> check;
};

/// A result.
struct Answer {
  Record quantities;
  std::optional<std::uint64_t> digest;
  std::map<std::int64_t, Integer> by;  ///< The non-zero counts, by the job's statistic.
  std::optional<Solution> solution;
  std::string picture;  ///< Of moves that were replayed.
  std::optional<std::uint64_t> nodes;

  // The rest is internal.
  std::vector<std::string> methods;  ///< Where several were asked, those that agreed.
  /// A shard's subtotal. An answer that has one has no quantities.
  std::optional<Integer> partial;
  /// What earlier runs of a resumed job took.
  struct Spent {
    double seconds = 0;
    double cpu_seconds = 0;
  } earlier;
};

/// Adds up a count, and its parts by a statistic if the job asks for them.
class Totals {
 public:
  explicit Totals(const Job& job) : split_(!job.by.empty()) {}

  void add(const Integer& count, std::int64_t statistic = 0);
  [[nodiscard]] Answer answer() const;

 private:
  bool split_;
  Integer total_;
  std::map<std::int64_t, Integer> by_;
};

Answer evaluate(const Job& job, const Runtime& runtime);

/// Hands `receive` the first `limit` solutions in order, one at a time. The job's method must list.
void for_each_solution(const Job& job, const Runtime& runtime, std::uint64_t limit,
                       const std::function<void(const Solution&)>& receive);

namespace detail {

/// Evaluates the job, or solves it if that is its goal.
Answer carry_out(const Job& job, const Runtime& runtime);

/// What a job's method gave, as classes if the job asks for them and did not sieve.
Answer in_classes(const Job& job, Answer answer, const Runtime& runtime);

/// The version of the job's search tree, as a checkpoint stores it.
std::uint64_t tree_version_of(const Job& job);
/// The job with its method as it was at this version of the tree. Throws UsageError if that is no
/// longer kept.
Job at_tree_version(Job job, std::uint64_t version);

/// The quantity that is asked for when none is named, given which options are set.
std::string default_quantity(const Family& family,
                             const std::function<bool(const Parameter&)>& is_set);

}  // namespace detail
}  // namespace census
