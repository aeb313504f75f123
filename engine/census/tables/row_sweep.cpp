#include <census/tables/row_sweep.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

bool is_word(const Value& value) {
  return !value.is<Integer>() || (value.as<Integer>() >= 0 && value.as<Integer>() < kRowWordLimit);
}

bool are_words(const Record& values) {
  return std::all_of(values.begin(), values.end(),
                     [](const Record::Field& field) { return is_word(field.second); });
}

}  // namespace

std::shared_ptr<const RowSweep> RowSweep::plan(const TableRequest& request, const Record& indices,
                                               std::size_t axis, const Range& range) {
  const auto sweep = std::make_shared<RowSweep>();
  sweep->grid_ = &request.grid;
  sweep->axis_ = &request.grid.axes[axis];
  if (sweep->axis_->linear_option.empty() || !are_words(indices) || !is_word(range.stride))
    return nullptr;
  const Range words{range.first, std::min<Integer>(range.last, kRowWordLimit - 1), range.stride};
  sweep->first_row_ = indices;
  sweep->indices_ = {words.first.get_ui(), words.stride.get_si(), words.size().get_ui()};
  try {
    const Params first = sweep->params_at(0);
    const std::optional<RowRun> run = are_words(first) ? sweep->longest_run(first) : std::nullopt;
    return run && sweep->add_methods(request, first, *run) ? sweep : nullptr;
  } catch (const UsageError&) {
    return nullptr;  // The row is refused when it is computed by itself.
  }
}

Params RowSweep::params_at(std::uint64_t row) const {
  Record indices = first_row_;
  indices.set(axis_->name, indices_.first + row * indices_.rise);
  return grid_->params(indices);
}

/// A row between two valid ones is taken to be valid.
std::optional<RowRun> RowSweep::longest_run(const Params& first) {
  const std::string& option = axis_->linear_option;
  const auto rise_to = [&](std::uint64_t row) -> Integer {
    try {
      const Params params = params_at(row);
      return are_words(params) ? Integer(params.integer(option) - first.integer(option)) : 0;
    } catch (const UsageError&) {
      return 0;
    }
  };
  if (!first.has(option)) return {};
  const Integer stride = rows() > 1 ? rise_to(1) : 1;
  if (stride <= 0) return {};
  while (rows() > 2 && rise_to(rows() - 1) != stride * (rows() - 1))
    indices_.length = (rows() + 1) / 2;
  return RowRun{option, stride.get_ui(), rows()};
}

bool RowSweep::add_methods(const TableRequest& request, const Params& first, const RowRun& run) {
  const MethodChoice& choice = request.choice;
  const auto add = [&](const Job& job) {
    methods_.push_back(job.method->name);
    return job.modulus == 0 && job.method->plan_rows &&
           job.method->plan_rows(job, run, plans_.emplace_back()) &&
           plans_.back().list_length == list_length();
  };
  const Family& family = *grid_->family;
  const std::vector<Job> jobs = unbudgeted_jobs(family, first, request.question, choice.methods);
  if (!std::all_of(jobs.begin(), jobs.end(), add)) return false;
  for (const Method& method : family.methods) {
    const std::optional<Job> job = further_job(jobs[0], method, methods_, choice);
    if (!job || only_samples(*job, methods_, choice)) continue;
    if (!add(*job) || plans_.back().row_work > static_cast<double>(choice.effort)) return false;
  }
  constexpr double kWorthSaving = 1e5;
  return !choice.saves_answers || row_work() < kWorthSaving;
}

double RowSweep::start_work() const {
  double work = 0;
  for (const RowPlan& plan : plans_) work += plan.start_work;
  return work;
}

double RowSweep::row_work() const {
  double work = 0;
  for (const RowPlan& plan : plans_) work += plan.row_work;
  return work;
}

double RowSweep::mean_work() const {
  constexpr double kWorkOfPlanning = 1000;
  return row_work() + (kWorkOfPlanning + start_work()) / static_cast<double>(rows());
}

void RowSweep::refuse(std::uint64_t row, const Terms& first, const Terms& other,
                      std::size_t method) const {
  const std::vector<std::uint64_t> one = first.unpacked();
  const std::vector<std::uint64_t> another = other.unpacked();
  if (one.size() != another.size())
    throw Disagreement("{} and {} give different numbers of rows", methods_[0], methods_[method]);
  const std::uint64_t at =
      (std::mismatch(one.begin(), one.end(), another.begin()).first - one.begin()) /
      list_length().value_or(1);
  refuse_to_confirm(params_at(row + at), methods_[0], value_at(one, list_length(), at).text(),
                    methods_[method], value_at(another, list_length(), at).text());
}

RowSweep::Cursor::Cursor(const RowSweep& sweep, std::uint64_t row) : sweep_(&sweep), row_(row) {
  for (const RowPlan& plan : sweep.plans_) cursors_.push_back(plan.start(row));
}

Terms RowSweep::Cursor::next(std::uint64_t rows, const Runtime& runtime) {
  Pacer pacer(runtime);
  Terms agreed;
  cursors_[0](rows, agreed, pacer);
  for (std::size_t method = 1; method < cursors_.size(); ++method) {
    Terms other;
    cursors_[method](rows, other, pacer);
    if (other != agreed) sweep_->refuse(row_, agreed, other, method);
  }
  row_ += rows;
  return agreed;
}

void check_samples(const TableRequest& request, RowBlock& block, const Runtime& runtime) {
  if (request.choice.effort == 0 || !request.choice.methods.empty()) return;
  std::vector<std::uint64_t> terms;
  for (std::uint64_t number = next_sampled_row(block.number); number < block.number + block.rows;
       number = next_sampled_row(number + 1)) {
    if (terms.empty()) terms = block.terms.unpacked();
    const std::uint64_t row = number - block.number;
    const Job job(*request.grid.family, request.grid.params(block.indices_at(row)),
                  request.question);
    Answer agreed{.quantities = {{job.quantity, value_at(terms, block.list_length, row)}},
                  .methods = block.methods};
    confirm_further(job, number, request.choice, agreed, runtime);
    if (agreed.methods != block.methods) block.samples.push_back({row, agreed.methods});
  }
}

}  // namespace census::detail
