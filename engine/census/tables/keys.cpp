#include <census/tables/keys.hpp>

#include <census/base/error.hpp>

namespace census::detail {
namespace {

Range range_of_counts(const CountsByKey& counts) {
  if (counts.empty())
    throw UsageError(
        "every count is zero, so the length of the row is in doubt; give its range with <<keys>>");
  return {counts.begin()->first, counts.rbegin()->first};
}

void pad_counts(CountsByKey& counts, const Range& keys, const Runtime& runtime) {
  constexpr double kBytesPerKey = 128;
  for (const auto& [key, count] : counts) {
    if (keys.first <= key && key <= keys.last && (key - keys.first) % keys.stride == 0) continue;
    throw UsageError("the key {} has the count {}, but lies outside <<keys {}..{}{}>>", key, count,
                     keys.first, keys.last, keys.stride > 1 ? ':' + keys.stride.get_str() : "");
  }
  if (!keys.first.fits_slong_p() || !keys.last.fits_slong_p())
    throw UsageError("<<keys>> must lie between -2^63 and 2^63 - 1");
  runtime.require_memory(kBytesPerKey * keys.size().get_d(), "holding the zeros of a row");
  Pacer pacer(runtime);
  for (Integer key = keys.first; key <= keys.last; key += keys.stride, pacer.step())
    counts.try_emplace(key.get_si());
}

}  // namespace

void require_numeric_keys(const Job& job) {
  if (job.statistic().spell)
    throw UsageError(
        "the keys of <<by {}>> are words, which have no range and no place in a sequence; use a "
        "table in text or csv",
        job.by);
}

CountsByKey with_zeros(CountsByKey counts, const Grid::Keys& keys, const Record& indices,
                       const Runtime& runtime) {
  std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
  at_place([&] { return indices.empty() ? "" : "at " + describe(indices); },
           [&] { pad_counts(counts, keys ? keys(indices) : range_of_counts(counts), runtime); });
  return counts;
}

}  // namespace census::detail
