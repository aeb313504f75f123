// The recurrence over many rows. Down a table of sizes, each row is the next step of the last.
// Across steps, all circles grow together, one in each vector lane.

#include <enumerators/puzzles/circles/josephus.hpp>

#include <enumerators/puzzles/circles/track.hpp>

#include <cmath>
#include <cstring>

namespace census::detail {
namespace {

using Word = std::int64_t;
using WordRun = CircleRun<Word>;
using Tracks = std::vector<Track<Word>>;

void add_tracks(const WordRun& run, const Circle<Word>& circle, Tracks& tracks) {
  if (!run.is_list) return tracks.push_back(Track(circle));
  for (int position = 0; position < circle.keep; ++position)
    tracks.push_back(Track(circle).restarted(circle.keep, position));
}

void add_places(std::span<Track<Word>> tracks, Word size, Terms& terms, Pacer& pacer) {
  thread_local std::vector<Word> places;
  places.clear();
  for (Track<Word>& track : tracks) {
    track.grow_to(size, pacer);
    places.push_back(track.place());
  }
  std::sort(places.begin(), places.end());
  for (const Word place : places) terms.add(place);
}

RowPlan::Cursor grow_down_sizes(const WordRun& run, std::uint64_t row) {
  Tracks tracks;
  add_tracks(run, run.at(row), tracks);
  return [tracks, size = run.at(row).n, stride = run.stride](Word rows, Terms& terms,
                                                             Pacer& pacer) mutable {
    for (; rows > 0 && tracks.size() > 1; --rows, size += stride)
      add_places(tracks, size, terms, pacer);
    while (rows > 0) {
      tracks[0].grow_to(size, pacer);
      const auto [first, rise, length] = tracks[0].stretch(stride, rows);
      terms.add({static_cast<std::uint64_t>(first), rise, static_cast<std::uint64_t>(length)});
      size += length * stride;
      rows -= length;
    }
  };
}

/// Grows circles of `size` to `last_size`, where the steps are `step`, `step + stride`, and so on.
/// There are positions for a whole number of vectors.
void grow_together(std::span<std::int32_t> positions, Word size, Word last_size, Word step,
                   Word stride, Pacer& pacer) {
  using Lanes = std::int32_t __attribute__((vector_size(16)));
  const auto load = [](const std::int32_t* from) {
    Lanes lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
  };
  while (++size <= last_size) {
    const auto wrap = [size = static_cast<std::int32_t>(size)](auto x) {
      x -= size;
      return x + (x >> 31 & size);
    };
    std::array<std::int32_t, 9> shifts{static_cast<std::int32_t>(step % size)};
    const auto gap = static_cast<std::int32_t>(stride % size);
    for (int i = 1; i < 9; ++i) shifts[i] = wrap(shifts[i - 1] + gap);
    const std::int32_t leap = wrap(shifts[8] - shifts[0] + static_cast<std::int32_t>(size));
    Lanes low = load(&shifts[0]);
    Lanes high = load(&shifts[4]);
    for (std::size_t i = 0; i < positions.size(); i += 8) {
      const Lanes first = wrap(load(&positions[i]) + low);
      const Lanes second = wrap(load(&positions[i + 4]) + high);
      std::memcpy(&positions[i], &first, sizeof first);
      std::memcpy(&positions[i + 4], &second, sizeof second);
      low = wrap(low + leap);
      high = wrap(high + leap);
    }
    pacer.step(2 + positions.size() / 32);
  }
}

/// Until a circle is as large as its step, every new person makes the count wrap round.
void grow_while_wrapping(const WordRun& run, std::uint64_t row, Word rows, Tracks& tracks,
                         Pacer& pacer) {
  const Circle<Word> last = run.at(row + rows - 1);
  const Word size = tracks[0].size();
  const Word last_size = std::min({last.n, last.step, Word{1} << 30});
  if (size >= last_size) return;
  std::vector<std::int32_t> positions((rows + 7) / 8 * 8);
  for (int place = 0; place < run.places(); ++place) {
    const auto track = [&](Word i) -> auto& { return tracks[i * run.places() + place]; };
    for (Word i = 0; i < rows; ++i) positions[i] = static_cast<std::int32_t>(track(i).position());
    grow_together(positions, size, last_size, run.at(row).step, run.stride, pacer);
    for (Word i = 0; i < rows; ++i) track(i) = track(i).restarted(last_size, positions[i]);
    std::fill(positions.begin(), positions.end(), 0);
  }
}

RowPlan::Cursor grow_across(const WordRun& run, std::uint64_t row) {
  return [run, row](Word rows, Terms& terms, Pacer& pacer) mutable {
    Tracks tracks;
    tracks.reserve(rows * run.places());
    for (Word i = 0; i < rows; ++i) add_tracks(run, run.at(row + i), tracks);
    if (run.varying == &Circle<Word>::step && rows > 4)
      grow_while_wrapping(run, row, rows, tracks, pacer);
    for (Word i = 0; i < rows; ++i)
      add_places(std::span(tracks).subspan(i * run.places(), run.places()), run.at(row++).n, terms,
                 pacer);
  };
}

}  // namespace

bool plan_rows_by_recurrence(const Job& first, const RowRun& rows, RowPlan& plan) {
  const std::optional<WordRun> run = WordRun::of(first, rows);
  if (!run) return false;
  const Circle<Word> last = run->at(rows.rows - 1);
  const auto n = static_cast<double>(last.n);
  const auto step = static_cast<double>(last.step);
  const auto size = static_cast<double>(Track(last).size());
  const double wraps = run->places() * std::max(std::min(n, step) - size, 0.0);
  const double jumps = run->places() * (1 + step * std::log(n / std::clamp(step, size, n)));
  if (run->is_list) plan.list_length = run->places();
  if (run->varying == &Circle<Word>::n && last.turn == 0) {
    plan.start = [run](std::uint64_t row) { return grow_down_sizes(*run, row); };
    plan.start_work = wraps + jumps;
    plan.row_work =
        (wraps + jumps) / static_cast<double>(rows.rows) + (run->is_list ? run->places() : 0);
  } else {
    plan.start = [run](std::uint64_t row) { return grow_across(*run, row); };
    plan.row_work = (run->varying == &Circle<Word>::step ? wraps / 32 : wraps) + jumps;
  }
  return true;
}

}  // namespace census::detail
