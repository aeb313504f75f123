#pragma once

#include <census/core/family.hpp>

// One answer from as many methods as can give it.
namespace census::detail {

inline constexpr std::uint64_t kDefaultEffort = 30'000'000;

/// Which methods run beside the first.
struct Panel {
  /// If there are any, exactly these run, at whatever cost.
  std::vector<std::string> methods;
  /// Otherwise the default runs, and every other that needs no more work than this.
  std::uint64_t effort = kDefaultEffort;
  /// How a method that has no budget is run.
  Method::Evaluator evaluate = census::evaluate;
};

/// The jobs that run at whatever cost: those of the named methods, or else the default's.
std::vector<Job> unbudgeted_jobs(const Family& family, const Params& params, Question question,
                                 const std::vector<std::string>& methods);

/// The answer on which the panel's methods agree, with their names. Throws Disagreement.
Answer confirm(const Family& family, const Params& params, const Question& question,
               const Panel& panel, const Runtime& runtime);

/// Runs `work` within the effort, and says whether it finished.
bool within_effort(std::uint64_t effort, const Runtime& runtime,
                   const std::function<void(const Runtime&)>& work);

/// Which methods ran at which rows of a grid.
class Coverage {
 public:
  /// Rows that follow one another.
  struct Stretch {
    std::uint64_t first_row;
    std::uint64_t rows;
    Record first;
    Record last;
  };
  using Entry = std::pair<std::string, std::vector<Stretch>>;

  /// Notes the next row.
  void add(const Family& family, const Record& indices, const std::vector<std::string>& methods);

  [[nodiscard]] const std::vector<Entry>& methods() const { return methods_; }
  /// The fewest independent methods at any row.
  [[nodiscard]] std::size_t independent() const { return independent_; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  /// `search at n = 3..40; dp at n = 3..12`.
  [[nodiscard]] std::string text() const;

 private:
  std::vector<Entry> methods_;
  std::size_t independent_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace census::detail
