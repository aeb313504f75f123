#include <census/tables/held_rows.hpp>

#include <census/tables/table_format.hpp>

namespace census::detail {

HeldRows::HeldRows(const std::vector<std::string>& indices, const Job& job)
    : job_(job), columns_(column_names(indices, job)) {}

void HeldRows::add(const RowBatch& batch, Reservation& memory) {
  constexpr double kBytesPerRow = 768;
  constexpr double kBytesPerCount = 96;
  Part kept;
  kept.rows.reserve(batch.rows.size());
  std::uint64_t end = lines();
  if (const RowBlock* block = batch.block) {
    memory.grow(static_cast<double>(2 * sizeof(Part) + block->terms.runs().size_bytes() +
                                    block->lines.size() * sizeof(RowBlock::Line)));
    kept.block = *block;
    end += block->rows;
  }
  for (const Row& row : batch.rows) {
    const Value& value = row.answer.quantities.at(job_.quantity);
    const std::size_t counts = row.answer.by.size();
    memory.grow(kBytesPerRow + bytes_of(value) +
                static_cast<double>(counts) * (kBytesPerCount + bytes_of(value)));
    kept.rows.push_back({row.number,
                         row.indices,
                         {.quantities = {{job_.quantity, value}},
                          .digest = row.answer.digest,
                          .by = row.answer.by}});
    end += job_.by.empty() ? 1 : counts;
  }
  parts_.push_back(std::move(kept));
  ends_.push_back(end);
}

void HeldRows::for_each_line(const Part& part,
                             const std::function<void(std::span<const Value>)>& receive) const {
  Value::List line;
  const auto hand_over = [&](const Record& indices, std::initializer_list<Value> results,
                             std::optional<std::uint64_t> digest) {
    line.clear();
    for (const auto& [name, index] : indices) line.push_back(index);
    line.insert(line.end(), results);
    if (job_.digest) line.emplace_back(digest_text(digest.value_or(0)));
    receive(line);
  };
  part.batch().for_each_row(job_.quantity,
                            [&](const Record& indices, const Value& value, const Answer& answer) {
                              for (const auto& [key, count] : answer.by)
                                hand_over(indices, {job_.key_of(key), count}, {});
                              if (job_.by.empty()) hand_over(indices, {value}, answer.digest);
                            });
}

void HeldRows::for_each_line(std::uint64_t first, std::uint64_t end,
                             const std::function<void(std::span<const Value>)>& receive) const {
  std::size_t part = std::ranges::upper_bound(ends_, first) - ends_.begin();
  for (std::uint64_t number = part == 0 ? 0 : ends_[part - 1]; part < parts_.size() && number < end;
       ++part) {
    for_each_line(parts_[part], [&](std::span<const Value> line) {
      if (first <= number && number < end) receive(line);
      ++number;
    });
  }
}

bool HeldRows::copy_column(const RowBlock& block, std::size_t column, std::int64_t* words) const {
  if (column == value_column()) {
    if (!block.list_length) block.terms.unpack(reinterpret_cast<std::uint64_t*>(words));
    return !block.list_length;
  }
  const std::size_t from_last = value_column() - 1 - column;
  const std::uint64_t first =
      block.indices.begin()[static_cast<long>(column)].second.as<Integer>().get_ui();
  for (const RowBlock::Line& line : block.lines) {
    const std::uint64_t start = from_last == 0                                  ? line.inner.first
                                : from_last == 1 && &line != block.lines.data() ? line.outer
                                                                                : first;
    const std::uint64_t rise = from_last == 0 ? line.inner.rise : 0;
    for (std::uint64_t i = 0, length = line.inner.length; i < length; ++i)
      *words++ = static_cast<std::int64_t>(start + i * rise);
  }
  return true;
}

bool HeldRows::copy_column(std::size_t column, std::int64_t* words) const {
  bool fits = true;
  for (auto part = parts_.begin(); fits && part != parts_.end(); ++part) {
    if (const RowBlock* block = part->batch().block) {
      fits = copy_column(*block, column, words);
      words += block->rows;
      continue;
    }
    for_each_line(*part, [&](std::span<const Value> line) {
      fits = fits && line[column].is<Integer>() && line[column].as<Integer>().fits_slong_p();
      if (fits) *words++ = line[column].as<Integer>().get_si();
    });
  }
  return fits;
}

void HeldRows::replay(const Runtime& runtime,
                      const std::function<void(const RowBatch&)>& take) const {
  for (const Part& part : parts_) {
    runtime.check();
    take(part.batch());
  }
}

}  // namespace census::detail
