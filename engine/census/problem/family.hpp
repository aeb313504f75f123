#pragma once

#include <census/problem/job.hpp>
#include <census/problem/listing.hpp>
#include <census/base/random.hpp>
#include <census/problem/solution_checker.hpp>
#include <census/runtime/runtime.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace census {
namespace detail {

class Tree;
struct RowRun;
struct RowPlan;

/// Values in arithmetic progression: a stretch of a table.
struct Progression {
  std::uint64_t first = 0;
  std::int64_t rise = 0;
  std::uint64_t length = 1;
};

/// A fast way down a table along one parameter, for a quantity that is piecewise linear in it.
struct Sweep {
  /// Gives the next rows at each call: at least one, and at most `wanted`.
  using Cursor = std::function<Progression(std::uint64_t wanted)>;
  /// Sweeps are used only where every parameter is below this.
  static constexpr std::uint64_t kLimit = std::uint64_t{1} << 62;

  std::string parameter;
  std::string quantity;
  /// `params` are those of the first row; the parameter rises by `stride` a row.
  std::function<Cursor(const Params& params, std::uint64_t stride, const Runtime&)> start;
};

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
  std::optional<detail::Sweep> sweep;  ///< Internal.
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

  // The rest is internal.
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
/// That shares no logic with Burnside's lemma or with division, so under `--up-to` it is an
/// independent method. Without `--up-to` it is the search itself.
Method by_least_members(Method search);

/// The same method under another name, which does not count as independent of the first.
Method renamed(Method method, std::string name);

/// Gives a method a further quantity, which `work_out` gets by asking the method other questions.
using Ask = std::function<Answer(const Question&)>;
Method with_quantity(Method method, const std::string& quantity,
                     const std::function<Value(const Job&, const Ask&)>& work_out);

/// A name for `--by`.
struct Statistic {
  Statistic(const char* called, std::function<std::string(std::int64_t)> in_words = {},
            std::string option = {})
      : name(called), spell(std::move(in_words)), frees(std::move(option)) {}

  std::string name;
  std::function<std::string(std::int64_t)> spell;  ///< Optional: a key, if not as its number.
  /// Optional: an option that is `any` under this `--by`, unless the user sets it.
  std::string frees;
};

/// A puzzle with general parameters, and the methods that answer it.
struct Family {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  /// Optional: checks parameters against each other and fills in those that follow from others.
  /// `given` holds the ones that the user set.
  std::function<void(Params&, const Record& given)> resolve;
  /// Optional: what the user should be told of parameters that are sound.
  std::function<std::vector<std::string>(const Params&)> warnings;
  /// The first is the default, and its first quantity is the family's main one.
  std::vector<Method> methods;
  /// What `--by` can split a count by.
  std::vector<Statistic> statistics;
  /// What `--up-to` can name.
  std::vector<Equivalence> equivalences;
  Shape shape = Shape::sequence;
  /// Optional: whether a solution keeps the rules. It is best plain, and apart from the search.
  std::function<bool(const Params&, const Solution&)> obeys;
  /// Optional: a picture of a solution, in whole lines.
  std::function<std::string(const Params&, const Solution&)> draw;
  /// Optional: a solution as `list` prints it in text, if not as its numbers.
  std::function<std::string(const Params&, const Solution&)> spell;
  /// For a puzzle of moves; see `refereed`.
  std::function<std::unique_ptr<SolutionChecker>(const Params&)> referee;
  std::vector<std::string> replay_quantities;
  /// Command lines for the help, without the program's name.
  std::vector<std::string> examples;
  /// The quantities whose values are words, so that a claim about them is not read as a formula.
  std::vector<std::string> verbal_quantities;
  /// A single puzzle, which only `families --all` shows.
  bool one_off = false;
  /// Optional: the method for a job that names none. If the name is empty, or that method cannot
  /// answer, the job takes the first that can.
  std::function<std::string(const Job&)> preferred_method;

  /// Throws UsageError for an unknown name.
  [[nodiscard]] const Parameter& parameter(std::string_view wanted) const;
  [[nodiscard]] const Statistic& statistic(std::string_view wanted) const;
  /// Every parameter, from `given` or its default. Throws UsageError.
  [[nodiscard]] Params params(const Record& given = {}) const;

  /// By `draw`, or else as one line of numbers.
  [[nodiscard]] std::string picture(const Params& values, const Solution& solution) const;

  /// The first method that has this optional function, such as `&Method::list`; or null.
  template <class Function>
  [[nodiscard]] const Method* method_with(Function Method::*function) const {
    for (const Method& method : methods) {
      if (method.*function) return &method;
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<std::string> method_names() const;
  [[nodiscard]] std::vector<std::string> statistic_names() const;
  [[nodiscard]] std::vector<std::string> equivalence_names() const;
  [[nodiscard]] std::vector<std::string> quantities() const;
};

/// The families that a program offers.
class Registry {
 public:
  /// `suite` is the text of the claim file that `bench` runs by default. It is not copied.
  Registry(std::initializer_list<Family> families, std::string_view suite = {});

  [[nodiscard]] const Family* find(std::string_view name) const;
  /// Throws UsageError for an unknown name.
  [[nodiscard]] const Family& at(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] std::string_view suite() const { return suite_; }

  [[nodiscard]] auto begin() const { return families_.begin(); }
  [[nodiscard]] auto end() const { return families_.end(); }

 private:
  std::vector<Family> families_;
  std::string_view suite_;
};

namespace detail {

/// A listing of the job's solutions, spelled as its family spells them. It refers to the job.
Listing listing_for(const Job& job, ListFormat format, Listing::Sink sink,
                    std::uint64_t limit = Listing::kUnlimited);

}  // namespace detail

}  // namespace census
