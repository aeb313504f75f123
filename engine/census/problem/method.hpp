#pragma once

#include <census/base/random.hpp>
#include <census/problem/answer.hpp>
#include <census/problem/listing.hpp>
#include <census/problem/question.hpp>
#include <census/runtime/runtime.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace census {
namespace detail {

class Tree;
struct Estimate;
struct RowRun;
struct RowPlan;

}  // namespace detail

/// A request for independent, uniform draws.
struct Sampling {
  Random random;
  std::uint64_t samples;
  std::function<void(const Solution&)> receive;
};

/// One way to a family's quantities. Each function returns the whole result or throws.
struct Method {
  using Evaluator = std::function<Answer(const Job&, const Runtime&)>;

  std::string name;
  std::vector<std::string> quantities{"count"};
  /// Gives at least the job's quantity.
  Evaluator evaluate;
  /// Optional: the first solution, and the quantities that come with it. If there is no solution
  /// to draw, `solve` shows the last of those quantities.
  Evaluator solve;
  /// Optional: every solution, in a fixed order, up to the listing's limit.
  std::function<void(const Job&, const Runtime&, Listing&)> list;
  /// Optional. It draws nothing if there is no solution.
  std::function<void(const Job&, const Runtime&, Sampling&)> sample;
  /// Whether `evaluate` can visit every solution, as a digest and the least members of classes
  /// need.
  bool visits = false;
  /// Whether it follows the moves of `--check`, which it then needs.
  bool replays = false;
  /// The name of a method whose logic this one shares. The two count as one independent method.
  std::string derived_from;
  /// Internal, and set by `search`: what checkpoints, shards and estimates work on.
  std::function<std::shared_ptr<const detail::Tree>(const Job&, const Runtime&)> tree;
  /// Raise it whenever the children of a node, or their order, change: saved paths then mean other
  /// nodes.
  std::uint64_t tree_version = 1;
  /// Optional: counts the solutions that motion number `motion` of the job's group leaves
  /// unchanged, split by the job's statistic. With it the method counts classes by Burnside's
  /// lemma, and `evaluate` gives the plain count. Motion 0 must be the identity, and is not asked.
  std::function<Answer(const Job&, std::size_t motion, const Runtime&)> count_fixed;
  /// Optional: why the method cannot answer a job, as the end of "it cannot ...". The text is empty
  /// if it can.
  std::function<std::string(const Job&)> obstacle;
  /// Names for any logic that other methods use too, such as a helper or a table. Two methods that
  /// list the same name count as one independent method. Those that the engine makes from a problem
  /// list its type here.
  std::vector<std::string> shares;

  // The rest is internal.
  /// Why a method that users may expect beside this one is missing, by its name.
  std::map<std::string, std::string> missing_methods;
  /// Set by `revised`.
  std::shared_ptr<const Method> earlier;
  std::function<bool(const Job&)> differs_from_earlier;
  /// Set by `search`, if its problem has `canonical_below`.
  bool prunes_classes = false;
  /// Set by `by_least_members`.
  bool is_for_classes = false;
  /// Whether its work grows so fast with the row that, beside two other methods, it checks only a
  /// sample of a table's rows.
  bool checks_sample = false;
  /// Set by `dp`. Such a method must make all its layers before it has a solution, so it lists and
  /// solves only if it is named or no other can.
  std::function<detail::Estimate(const Job&, const Runtime&)> estimate_layers;
  /// Optional: a way to compute a run of a table's rows at once; see row_method.hpp.
  std::function<bool(const Job& first, const detail::RowRun&, detail::RowPlan&)> plan_rows;
};

/// A method whose search tree has changed. It has the next `tree_version`, and keeps `earlier` for
/// the checkpoints that were made with it. `differs` says for which jobs the two trees differ, so
/// that the others keep their version; by default they differ for all.
Method revised(Method earlier, Method current, std::function<bool(const Job&)> differs = {});

/// For a search that has gained `count_fixed` or `canonical_below`: its revision of the search that
/// had neither, and compared every solution with its images.
Method revised_for_classes(Method search);

/// The method `canonical`, which counts classes by finding the least member of each with `search`.
/// It shares that search's rules, but neither Burnside's lemma nor division, so it can confirm
/// another method's classes. Without `--up-to` it is the search itself.
Method by_least_members(Method search);

/// The same method under another name, which does not count as independent of the first.
Method renamed(Method method, std::string name);

/// Gives a method a further quantity, which `work_out` gets by asking the method other questions.
using Ask = std::function<Answer(const Question&)>;
Method with_quantity(Method method, const std::string& quantity,
                     const std::function<Value(const Job&, const Ask&)>& work_out);

}  // namespace census
