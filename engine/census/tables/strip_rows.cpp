#include <census/tables/strip_rows.hpp>

#include <census/problem/setting.hpp>
#include <census/runtime/context.hpp>
#include <census/strips/dense_sweep.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

/// To number the states costs about as much as `dp` does on so many rows of the strip.
constexpr double kRowsWorthOfTransfer = 100;
constexpr std::uint64_t kMostRowsLaidOut = 1'000'000;

/// Whether the user has named no other.
bool allows(const TableRequest& request, const std::string& method) {
  const auto is_other = [&](const std::string& named) {
    return !named.empty() && named != "auto" && named != method;
  };
  return !is_other(request.question.method) &&
         std::ranges::none_of(request.choice.methods, is_other);
}

/// Why the question cannot be answered by a sweep. It is empty if it can.
std::string obstacle_to_sweep(const TableRequest& request) {
  const Question& question = request.question;
  const std::string& own = request.grid.family->strips.method;
  if (!question.by.empty() || !question.up_to.empty() || question.digest || question.check ||
      (!question.quantity.empty() && question.quantity != "count"))
    return "a sweep gives only plain counts";
  if (!allows(request, own)) return message("only <<method {}>> can sweep", own);
  return "";
}

bool is_option(const Grid& grid, const std::string& name) {
  return contains(grid.family->strips.options, name);
}

std::vector<StripPlace> places_of(const Grid& grid, const Record& indices) {
  const std::vector<std::string> names =
      grid.along.empty() ? grid.family->strips.options : std::vector{grid.along};
  const Record all = names.empty() || !is_option(grid, names[0]) ? indices : grid.options(indices);
  std::vector<StripPlace> places;
  for (const std::string& name : names) {
    const Value* size = all.find(name);
    if (size == nullptr || !size->is<Integer>() || !size->as<Integer>().fits_uint_p()) continue;
    Record others = all;
    others.set(name, Value());
    places.push_back({name + ' ' + describe(others), name, size->as<Integer>().get_ui()});
  }
  return places;
}

Strip strip_at(const Grid& grid, const std::string& name, const Record& indices,
               std::optional<std::uint64_t> last, const Runtime& runtime) {
  const auto params_at = [&grid, name, indices](std::uint64_t size) {
    Record row = indices;
    if (!is_option(grid, name)) row.set(name, size);
    Record given = grid.options(row);
    if (is_option(grid, name)) given.set(name, size);
    return resolved(*grid.family, given, grid.is_stored, *grid.limits);
  };
  return grid.family->strips.make({name, params_at, last}, runtime);
}

Strip endless_strip(const TableRequest& request, const Runtime& runtime) {
  const Grid& grid = request.grid;
  const Record first = grid.first_indices();
  const std::vector<StripPlace> places = places_of(grid, first);
  if (grid.axes.size() != 1 || grid.axes[0].name != grid.along || places.empty() ||
      first.at(grid.along) != Value(places[0].size) || grid.axes[0].range({}).stride != 1)
    throw UsageError("a proof needs {0} as its one index, rising by 1 from 0 or more", grid.along);
  if (const std::string obstacle = obstacle_to_sweep(request); !obstacle.empty())
    throw OutOfReach("{}", obstacle);
  if (request.question.modulus != 0) throw OutOfReach("a proof needs exact counts");
  return strip_at(grid, grid.along, first, {}, runtime);
}

std::uint64_t first_swept(const Strip& strip) {
  return std::max(strip.first, strip.worthwhile_from);
}

bool is_power_of_ten(std::uint64_t number) {
  while (number >= 10 && number % 10 == 0) number /= 10;
  return number == 1;
}

}  // namespace

EndlessSweep::EndlessSweep(const TableRequest& request, const Runtime& runtime)
    : strip(endless_strip(request, runtime)), sweep(strip, 0, runtime) {}

StripRows::StripRows(const TableRequest& request, const Runtime& runtime)
    : request_(request),
      grid_(request.grid),
      runtime_(runtime),
      spare_effort_(grid_.along.empty() ? static_cast<double>(request.choice.effort) : 0) {
  if (!grid_.family->strips.make || request.endless != nullptr) return;
  if (const std::string obstacle = obstacle_to_sweep(request); !obstacle.empty()) {
    if (!grid_.along.empty()) runtime.tell("each row is counted by itself, since " + obstacle);
    return;
  }
  std::uint64_t rows = 0;
  for (GridCursor cursor(grid_.axes, runtime); cursor.advance(); runtime.check()) {
    if (++rows > kMostRowsLaidOut) {
      if (grid_.along.empty()) return;
      throw UsageError("with <<along>>, a table may have at most {} rows", kMostRowsLaidOut);
    }
    const std::vector<StripPlace> places = places_of(grid_, cursor.indices());
    if (places.empty() && grid_.along.empty()) return;
    for (const StripPlace& place : places) {
      if (grid_.along.empty() &&
          static_cast<double>(place.size * place.size) < kRowsWorthOfTransfer)
        continue;
      Line& line = lines_[place.line];
      line.last = std::max(line.last, place.size);
      line.sizes += static_cast<double>(place.size);
    }
  }
}

bool StripRows::may_cover(const Row& row) const {
  if (request_.endless != nullptr) return true;
  return !lines_.empty() &&
         std::ranges::any_of(places_of(grid_, row.indices), [&](const StripPlace& place) {
           const auto found = lines_.find(place.line);
           if (found == lines_.end()) return false;
           const Line& line = found->second;
           return !line.is_planned || (line.strip && place.size >= first_swept(*line.strip));
         });
}

void StripRows::plan(Line& line, const StripPlace& place, const Record& indices) const {
  const bool is_asked = !grid_.along.empty();
  const auto pays = [&](double first) {
    return is_asked ||
           line.sizes - first * first / 2 > static_cast<double>(line.last) + kRowsWorthOfTransfer;
  };
  if (std::exchange(line.is_planned, true) || !pays(0)) return;
  try {
    Strip strip = strip_at(grid_, place.name, indices, line.last, runtime_);
    if (!strip.assumption.empty() && line.last >= strip.first)
      runtime_.tell("the sweep assumes that " + strip.assumption);
    if (pays(static_cast<double>(first_swept(strip)))) line.strip = std::move(strip);
  } catch (const OutOfReach& cause) {
    if (is_asked)
      runtime_.tell(fmt::format("each row is counted by itself, since {}", cause.what()));
  }
}

/// Dense layers give all their counts at the end, so a line is swept in parts, each a quarter as
/// long as the next. Its early rows then come early, at little cost.
void StripRows::try_dense_forms(Line& line, std::uint64_t size) const {
  constexpr std::uint64_t kGrowth = 4;
  const Strip& strip = line.strip.value();
  std::uint64_t last = line.last;
  while (last / kGrowth >= size) last /= kGrowth;
  const std::uint64_t first = std::max(first_swept(strip), last / kGrowth + 1);
  for (const auto& [method, make] : strip.dense_forms) {
    const auto layers = allows(request_, method) ? make(first, last, runtime_) : nullptr;
    if (!layers ||
        !(line.lacks_room_for_matrix || beats_transfer_matrix(layers->size(), last, line.last,
                                                              request_.question.modulus, runtime_)))
      continue;
    for (std::uint64_t next = first;
         Integer & count :
         sweep_dense(*layers, request_.question.modulus, request_.choice.place_of_sweep, runtime_))
      line.dense_counts[next++] = std::move(count);
    line.dense_method = method;
    return;
  }
}

std::optional<Answer> StripRows::swept(Line& line, std::uint64_t size) const {
  const auto answer = [](const Integer& count, const std::string& method) {
    return Answer{.quantities = {{"count", count}}, .methods = {method}};
  };
  for (std::string shortage;;) {
    try {
      if (!line.sweep && !line.dense_counts.contains(size)) try_dense_forms(line, size);
      if (line.dense_counts.contains(size))
        return answer(line.dense_counts[size], line.dense_method);
      if (!line.lacks_room_for_matrix) {
        if (!line.sweep)
          line.sweep = std::make_unique<SavedSweep>(line.strip.value(), request_.question.modulus,
                                                    request_.choice.place_of_sweep, runtime_);
        const Integer count = line.sweep->count(size);
        if (size == line.last) std::exchange(line.sweep, nullptr)->save(true);
        return answer(count, grid_.family->strips.method);
      }
    } catch (const ResourceError& error) {
      shortage = error.what();
      line.sweep.reset();
    }
    if (!std::exchange(line.lacks_room_for_matrix, true)) continue;
    // The layers of one row need less memory, and can spill to disk.
    runtime_.tell("each further row is counted by itself: " +
                  (shortage.empty() ? "no sweep fits in memory" : shortage));
    line = {.is_planned = true};
    return {};
  }
}

bool StripRows::compute(Row& row) {
  if (!may_cover(row)) return false;
  for (const StripPlace& place : places_of(grid_, row.indices)) {
    if (request_.endless == nullptr && !lines_.contains(place.line)) continue;
    Line& line = lines_[place.line];
    if (EndlessSweep* endless = request_.endless) {
      if (place.size < endless->strip.first) continue;
      row.answer = {.quantities = {{"count", endless->sweep.count(place.size, [] {})}},
                    .methods = {grid_.family->strips.method}};
    } else {
      plan(line, place, row.indices);
      // A checkpoint knows a table by the job of its first row.
      if (!line.strip || place.size < first_swept(*line.strip) ||
          (row.number == 0 && request_.choice.place_of_sweep))
        continue;
      std::optional<Answer> answer = swept(line, place.size);
      if (!answer) continue;
      row.answer = std::move(*answer);
    }
    ++line.rows_swept;
    confirm(row, line, place.size);
    return true;
  }
  return false;
}

/// The sample is a line's first three swept rows, its last, and the sizes that are powers of ten.
void StripRows::confirm(Row& row, const Line& line, std::uint64_t size) {
  constexpr std::uint64_t kNoLimit = 1'000'000'000'000'000;
  constexpr std::uint64_t kLastOfEndlessSample = 100;
  const MethodChoice& choice = request_.choice;
  if (choice.effort == 0 || !choice.methods.empty()) return;
  const bool is_sampled =
      line.rows_swept <= 3 || size == line.last ||
      (is_power_of_ten(size) && (request_.endless == nullptr || size <= kLastOfEndlessSample));
  row.answer.is_outside_sample = !is_sampled;
  if (!is_sampled && spare_effort_ <= 0) return;

  Question question = request_.question;
  question.method = grid_.family->strips.second_opinion;
  const Job job(*grid_.family, grid_.params(row.indices), question);
  if (const CompiledModel* model = job.params.compiled(); model != nullptr && line.rows_swept == 1)
    model->check_reading(runtime_);
  const std::uint64_t effort = !is_sampled ? static_cast<std::uint64_t>(spare_effort_)
                               : choice.effort >= kDefaultEffort ? kNoLimit
                                                                 : choice.effort;
  double work = spare_effort_;
  within_effort(effort, runtime_, [&](const Runtime& limited) {
    Value found;
    work = work_of(limited, [&](const Runtime& metered) {
      found = evaluate(job, metered).quantities.at("count");
    });
    if (const Value& swept = row.answer.quantities.at("count"); found != swept)
      refuse_to_confirm(job.params, "the sweep", swept.text(), question.method, found.text());
    row.answer.methods.push_back(question.method);
  });
  if (!is_sampled) spare_effort_ -= work;
}

void StripRows::save() {
  for (auto& [name, line] : lines_) {
    if (line.sweep) line.sweep->save(false);
  }
}

}  // namespace census::detail
