#include <census/claims/claimed_terms.hpp>

#include <census/base/error.hpp>
#include <census/tables/keys.hpp>

namespace census::detail {

void refuse_missing_term(BfileReader& file, const Integer& index) {
  file.read_to_end();
  throw UsageError("{} has the terms {}..{}, and the claim needs term {}", file.path(),
                   file.first_index(), file.last_index(), index);
}

bool ClaimedTerms::seek(const Record& indices, bool is_list) {
  const std::optional<Integer>& offset = subject_.claim.offset;
  const bool is_sequential = offset || is_list;
  if (std::exchange(has_started_, true) && is_sequential) return true;
  if (!offset && indices.empty()) throw UsageError("a b-file needs an index");
  if (is_list && subject_.skipped_terms > 0) {
    throw UsageError(
        "{}; the rows are lists, so give their range, and the index of their first term as "
        "<<offset>>",
        subject_.why_terms_are_left);
  }
  const Integer& index = offset ? *offset : indices.begin()->second.as<Integer>();
  const Integer position = index - file_.first_index();
  if (position < 0 || position >= kRowWordLimit) refuse_missing_term(file_, index);
  position_ = position.get_ui();
  return is_sequential;
}

Value ClaimedTerms::next(const Record& indices, Value& found) {
  if (subject_.claim.question.by.empty()) return next_terms(indices, found);
  CountsByKey counts;
  for (const Value& entry : found.as<Value::List>()) {
    const Value::List& pair = entry.as<Value::List>();
    counts[pair[0].as<Integer>().get_si()] = pair[1].as<Integer>();
  }
  counts = with_zeros(std::move(counts), subject_.grid.keys, indices, *subject_.grid.limits);
  const auto as_table = [&](const Value& terms) {
    Value::List table;
    for (auto entry = counts.begin(); const Value& term : terms.as<Value::List>())
      table.emplace_back(Value::List{(entry++)->first, term});
    return sorted_table(table);
  };
  Value::List row;
  for (const auto& [key, count] : counts) row.emplace_back(count);
  found = row;
  const Value claimed = next_terms(indices, found);
  found = as_table(found);
  return as_table(claimed);
}

Value ClaimedTerms::next_terms(const Record& indices, Value& found) {
  const bool is_list = found.is<Value::List>();
  const bool is_sequential = seek(indices, is_list);
  Value::List wanted = is_list ? found.as<Value::List>() : Value::List{found};
  Value::List terms(wanted.begin(), wanted.begin() + static_cast<std::ptrdiff_t>(known_equal_));
  position_ += std::exchange(known_equal_, 0);
  for (differing_.reset(); terms.size() < wanted.size(); ++position_) {
    const std::optional<Integer> term = file_.term(position_);
    if (!term && is_list && subject_.ends_with_bfile) break;
    if (!term) refuse_missing_term(file_, file_.first_index() + position_);
    if (is_sequential && !differing_ && Value(*term) != wanted[terms.size()])
      differing_ = file_.first_index() + position_;
    terms.emplace_back(*term);
  }
  used_ += terms.size();
  if (!is_list) return terms[0];
  wanted.resize(terms.size());
  found = wanted;
  return terms;
}

std::uint64_t ClaimedTerms::skip_equal_rows(const RowBlock& block) {
  const std::uint64_t stride =
      seek(block.indices, block.list_length.has_value()) ? 1 : block.lines[0].inner.rise;
  const std::vector<std::uint64_t> found = block.terms.unpacked();
  std::size_t equal = 0;
  for (bool goes_on = true; goes_on && equal < found.size();) {
    const std::span<const std::int64_t> held = file_.terms_from(position_ + equal * stride);
    std::size_t at = 0;
    for (; at < held.size() && equal < found.size() &&
           static_cast<std::uint64_t>(held[at]) == found[equal];
         at += stride)
      ++equal;
    goes_on = !held.empty() && at >= held.size();
  }
  known_equal_ = equal % block.terms_per_row();
  position_ += (equal - known_equal_) * stride;
  used_ += equal - known_equal_;
  return equal / block.terms_per_row();
}

}  // namespace census::detail
