#include <census/claims/listing_check.hpp>

#include <set>

namespace census::detail {
namespace {

/// How many listed solutions go through the checker: for a claim, and at the least for a row.
constexpr std::uint64_t kSampleOfClaim = 20'000;
constexpr std::uint64_t kSampleOfRow = 20;
/// Of a solution that is listed and looked at, in nodes' worth.
constexpr std::uint64_t kWorkPerPair = 8;

}  // namespace

ListingCheck::ListingCheck(Finding& finding, std::uint64_t effort, const Runtime& runtime)
    : finding_(finding),
      family_(*finding.subject->grid.family),
      is_valid_(family_.is_valid),
      effort_(effort),
      runtime_(runtime) {}

Job ListingCheck::listing_job(const Params& params, const std::string& up_to) const {
  return {family_, params, {.goal = Question::Goal::list, .up_to = up_to}};
}

void ListingCheck::check_first(const Params& params, const Answer& answer) {
  const Value* count = answer.quantities.find("count");
  if (!is_valid_ || count == nullptr) return;
  const std::uint64_t limit = std::max(kSampleOfClaim / finding_.subject->rows, kSampleOfRow);
  std::set<Solution> seen;
  const auto check = [&](const Solution& solution) {
    if (is_valid_(params, solution) && seen.insert(solution).second) return draw(params, solution);
    throw Disagreement("at {}: the listed solution {} {}", describe(params),
                       to_value(solution, family_.shape).text(),
                       seen.contains(solution) ? "comes twice" : "breaks the rules");
  };
  const bool listed = within_effort(effort_, runtime_, [&](const Runtime& runtime) {
    const CompiledModel* model = params.compiled();
    for_each_solution(listing_job(params, finding_.subject->claim.question.up_to), runtime, limit,
                      [&](const Solution& solution) {
                        runtime.charge(static_cast<double>(kWorkPerPair * solution.size()) +
                                       (model != nullptr ? model->work_of_check : 0));
                        check(solution);
                      });
  });
  finding_.solutions_checked += seen.size();
  if (finding_.subject->claim.question.modulus != 0) return;
  const Integer& total = count->as<Integer>();
  if (seen.size() > total || (listed && seen.size() < limit && seen.size() != total)) {
    throw Disagreement("at {}: {} solutions were listed, but the count is {}", describe(params),
                       seen.size(), total);
  }
}

bool ListingCheck::occurs(const Params& params, const Solution& wanted) {
  struct Found {};
  const auto look = [&](const Runtime& runtime) {
    for_each_solution(listing_job(params, ""), runtime, Listing::kUnlimited,
                      [&](const Solution& solution) {
                        runtime.charge(static_cast<double>(kWorkPerPair * solution.size()));
                        if (solution == wanted) throw Found();
                      });
  };
  if (is_valid_ && !is_valid_(params, wanted)) return false;
  try {
    if (!is_valid_) {
      look(runtime_);
      return false;
    }
    if (within_effort(effort_, runtime_, look)) {
      throw Disagreement("{} keeps the rules but is not listed",
                         to_value(wanted, family_.shape).text());
    }
  } catch (const Found&) {
  }
  finding_.solutions_checked += is_valid_ ? 1 : 0;
  finding_.picture.clear();
  draw(params, wanted);
  return true;
}

void ListingCheck::draw(const Params& params, const Solution& solution) {
  if (finding_.picture.empty()) finding_.picture = family_.picture(params, solution);
}

}  // namespace census::detail
