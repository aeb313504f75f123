#include <enumerators/puzzles/pawns/layers.hpp>

#include <bit>

namespace census::detail::pawn {
namespace {

/// The orbits of a stage that would put an old line right.
int on_wrong_lines(const Profile& profile, const Stage& stage) {
  return stage.toggles_old ? profile.wrong[stage.old_lines] : 0;
}

}  // namespace

bool is_impossible(const Rules& rules) {
  if (rules.odd && rules.rows % 2 != rules.cols % 2) return true;
  if (!rules.pawns) return false;
  const int least = rules.odd ? std::max(rules.rows, rules.cols) : 0;
  return *rules.pawns < least || *rules.pawns > rules.squares() || *rules.pawns % 2 != least % 2;
}

Layers::Layers(const Rules& rules, int motion, bool counts_pawns, const Runtime& runtime)
    : plan_(rules, motion),
      wanted_(rules.odd ? ~Parities{0} : 0),
      counts_pawns_(counts_pawns),
      runtime_(runtime) {
  const int pawns = rules.pawns.value_or(rules.squares());
  const int spare = counts_pawns ? pawns - (rules.odd ? plan_.rules.rows : 0) : 0;
  const double profiles = std::min(plan_.rules.cols, pawns / 2) / 2.0 + 1;
  runtime.require_memory(bytes_per_count() * profiles * (spare + 1), "the table of ways");
}

double Layers::bytes_per_count() const {
  const int squares = plan_.rules.squares();
  return 32 + std::min(squares / 8.0, 3.0 * plan_.rules.pawns.value_or(squares));
}

std::vector<Position> Layers::positions(int steps) const {
  std::vector<Position> all;
  all.reserve(steps * plan_.step.size());
  for (int done = 0; done < steps; ++done) {
    for (const Stage& stage : plan_.step)
      all.push_back({&stage, done, &stage == &plan_.step.back()});
  }
  return all;
}

Layer Layers::first() const {
  Layer layer{{{.wrong = {0, plan_.rules.odd ? plan_.first_cols : 0}}, {0, {1}}}};
  for (const Stage& stage : plan_.opening) layer = next(layer, {&stage, 0, false});
  return layer;
}

Ways Layers::finished(const Layer& layer) const {
  const auto found = layer.find(goal());
  return found == layer.end() ? Ways() : found->second;
}

int Layers::pawns_of(const Move& move, Position at) const {
  return counts_pawns_ ? (move.on_wrong + move.on_right) * at.stage->pawns : 0;
}

Count Layers::ways_of(const Move& move, Position at) const {
  const int wrong = on_wrong_lines(move.from->first, *at.stage);
  const int right = plan_.choices(*at.stage, at.steps_done) - wrong;
  return Count::choose(wrong, move.on_wrong) * Count::choose(right, move.on_right);
}

Profile Layers::after(const Move& move, Position at) const {
  Profile profile = move.from->first;
  if (at.stage->toggles_old) profile.wrong[at.stage->old_lines] += move.on_right - move.on_wrong;
  if ((move.on_wrong + move.on_right) % 2 == 1) profile.parities ^= at.stage->toggles;
  if (!at.ends_step) return profile;
  const Parities wrong = (profile.parities ^ wanted_) & plan_.new_lines;
  profile.wrong[plan_.merges_axes ? Stage::cols : Stage::rows] += std::popcount(wrong & kModelRows);
  profile.wrong[Stage::cols] += std::popcount(wrong & ~kModelRows);
  profile.parities &= ~plan_.new_lines;
  return profile;
}

int Layers::room(const Profile& profile, Position at) const {
  if (!plan_.rules.pawns) return plan_.rules.squares();
  // Each wrong line needs a pawn, and under the odd rule so does each line of a later step.
  const int lines_in_step = plan_.grows_both_ways ? 2 : plan_.copies[Stage::rows];
  const int later = plan_.rules.odd ? (plan_.steps - at.steps_done - 1) * lines_in_step : 0;
  const int rows = profile.wrong[Stage::rows] * plan_.copies[Stage::rows] + std::max(later, 0);
  const int cols = profile.wrong[Stage::cols] * plan_.copies[Stage::cols] +
                   (plan_.grows_both_ways ? std::max(later, 0) : 0);
  return *plan_.rules.pawns - std::max(rows, cols);
}

Moves Layers::moves(const Layer& layer, Position at) const {
  const int choices = plan_.choices(*at.stage, at.steps_done);
  Pacer pacer(runtime_);
  Moves all;
  double bytes = 0;
  for (const Layer::value_type& from : layer) {
    // A move that is too full stays so with more orbits. Lines that end now are left out of this.
    const auto fits = [&](const Move& move) {
      return from.second.least + pawns_of(move, at) <=
             room(after(move, {at.stage, at.steps_done, false}), at);
    };
    const int wrong = on_wrong_lines(from.first, *at.stage);
    for (Move move{&from, 0, 0}; move.on_wrong <= wrong && fits(move);
         ++move.on_wrong, move.on_right = 0) {
      for (; move.on_right <= choices - wrong && fits(move); ++move.on_right) {
        pacer.step(4);
        const Profile to = after(move, at);
        if (!plan_.grows_both_ways && to.wrong[Stage::rows] > 0) continue;
        if (from.second.least + pawns_of(move, at) > room(to, at)) continue;
        all[to].push_back(move);
        bytes += 2 * sizeof(Move);
      }
    }
    runtime_.require_memory(bytes, "the table of ways");
  }
  pacer.settle();
  return all;
}

Layer Layers::next(const Layer& layer, Position at) const {
  const Moves all = moves(layer, at);
  Layer result;
  std::vector<std::pair<Ways*, const std::vector<Move>*>> sums;
  double numbers = 0;
  for (const auto& [profile, into] : all) {
    int least = std::numeric_limits<int>::max();
    int most = 0;
    for (const Move& move : into) {
      least = std::min(least, move.from->second.least + pawns_of(move, at));
      most = std::max(most, move.from->second.most() + pawns_of(move, at));
    }
    const int size = std::min(most, room(profile, at)) - least + 1;
    runtime_.require_memory(bytes_per_count() * (numbers += size), "the table of ways");
    sums.emplace_back(&(result[profile] = {least, std::vector<Integer>(size)}), &into);
  }
  runtime_.parallel_for(sums.size(), [&](std::uint64_t i) {
    Ways& sum = *sums[i].first;
    Pacer pacer(runtime_);
    for (const Move& move : *sums[i].second) {
      const Ways& before = move.from->second;
      const Integer factor = ways_of(move, at).value();
      const int added = pawns_of(move, at);
      pacer.step(4);
      for (int pawns = before.least; pawns <= std::min(before.most(), sum.most() - added);
           ++pawns) {
        const Integer& term = before.counts[pawns - before.least];
        if (term == 0) continue;
        mpz_addmul(sum.counts[pawns + added - sum.least].get_mpz_t(), term.get_mpz_t(),
                   factor.get_mpz_t());
        pacer.step(2 + mpz_size(term.get_mpz_t()) * mpz_size(factor.get_mpz_t()) / 8);
      }
    }
    pacer.settle();
  });
  return result;
}

}  // namespace census::detail::pawn
