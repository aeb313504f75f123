#include <census/scan/rows.hpp>

#include <algorithm>

namespace census::detail {

void evaluate_rows(const Grid& grid, const Runtime& runtime,
                   const std::function<Answer(Params)>& evaluate,
                   const std::function<void(std::span<const Row>)>& receive) {
  constexpr auto kQuickRow = std::chrono::microseconds(300);
  constexpr auto kShortBatch = std::chrono::milliseconds(20);
  constexpr std::size_t kLargestBatch = 4096;

  GridCursor cursor(grid.axes, runtime);
  bool more = cursor.advance();
  for (std::size_t batch = 1; more;) {
    std::vector<Row> rows;
    for (; more && rows.size() < batch; more = cursor.advance()) rows.push_back({cursor.indices()});

    const Clock::time_point start = Clock::now();
    try {
      runtime.parallel_for(rows.size(), [&](std::uint64_t i) {
        rows[i].answer = evaluate(grid.params(rows[i].indices));
      });
    } catch (...) {
      // Every answer has a quantity, so the rows without one are the unfinished.
      const auto unfinished = std::find_if(
          rows.begin(), rows.end(), [](const Row& row) { return row.answer.quantities.empty(); });
      receive({rows.begin(), unfinished});
      throw;
    }
    const Clock::duration took = Clock::now() - start;
    receive(rows);

    if (took > kQuickRow * batch) {
      batch = 1;
    } else if (took < kShortBatch) {
      batch = std::min(2 * batch, kLargestBatch);
    }
  }
}

}  // namespace census::detail
