#include "baselines.hpp"
#include "compare.hpp"

#include <census/core/error.hpp>
#include <census/core/machine.hpp>

namespace census::bench {
namespace {

void on_one_thread(const std::string& line, double items, const std::string& baseline_name,
                   const Work& baseline) {
  compare({line, command(line + " --threads 1"), items, baseline_name, baseline});
}

void against_mixing(const std::string& line, std::uint64_t solutions) {
  on_one_thread(line, static_cast<double>(solutions), "mixing alone",
                [=] { return mix_only(solutions); });
}

void on_two_threads(const std::string& line, double items) {
  compare({line + " --threads 2", command(line + " --threads 2"), items, "one thread",
           command(line + " --threads 1")});
}

void register_digests() {
  against_mixing("count pawns --n 64 --digest", 10'415'333'376);
  against_mixing("count pawns --rows 61 --cols 67 --digest", 10'344'605'700);
  on_one_thread("count pawns --n 8 --pawns 12 --digest", 226'534'448, "backtracker",
                [] { return pawns_by_hand(8, 8, 12); });
  against_mixing("count card-frame --width 5 --height 5 --digest", 626'206'464);
  against_mixing("count card-frame --width 4 --height 7 --digest", 1'098'316'800);
}

void register_josephus() {
  for (const int step : {3, 7}) {
    on_one_thread(fmt::format("table josephus --n 1..1e8 --step {}", step), 1e8,
                  "recurrence and printf",
                  [=] { return josephus_table_by_hand(100'000'000, step); });
  }
  for (const int step : {3, 7, 1234567}) {
    on_one_thread(fmt::format("list josephus --n 1e7 --step {}", step), 1e7, "Fenwick tree",
                  [=] { return josephus_order_by_hand(10'000'000, step); });
  }
}

void register_counting() {
  for (const char* line :
       {"count pawns --n 48 --method dp", "count card-frame --width 4 --height 5 --method dp",
        "count card-frame --width 8 --height 8 --method dp", "count domino-frame --sum any"}) {
    compare({line, command(line), 1, "", {}});
  }
}

void register_moves() {
  on_one_thread("solve frogs --n 11", 1, "sorted layers", [] { return frogs_by_hand(11); });
  on_two_threads("solve frogs --n 11", 1);
  compare(
      {"solve solitaire --board english", command("solve solitaire --board english"), 1, "", {}});
}

void register_scaling() {
  // Sized to run for five seconds or more, which takes far more work with the widest vectors.
  if (detail::widest_simd() == Simd::avx512) {
    on_two_threads("count pawns --n 84 --digest", 54'474'243'936);
    on_two_threads("count card-frame --width 5 --height 6 --digest", 74'920'743'936);
  } else {
    on_two_threads("count pawns --n 56 --digest", 4'610'390'400);
    on_two_threads("count card-frame --width 5 --height 6 --sum 56 --digest", 4'717'522'944);
  }
}

const bool kRegistered = [] {
  register_digests();
  register_josephus();
  register_counting();
  register_moves();
  register_scaling();
  return true;
}();

}  // namespace
}  // namespace census::bench
