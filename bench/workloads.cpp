#include "baselines.hpp"
#include "compare.hpp"

#include <census/core/error.hpp>

namespace census::bench {
namespace {

void against_mixing(const std::string& line, std::uint64_t solutions) {
  on_one_thread("visiting", line, static_cast<double>(solutions), "mixing alone",
                [=] { return mix_only(solutions); });
}

void register_digests() {
  against_mixing("count pawns --n 64 --digest", 10'415'333'376);
  against_mixing("count pawns --rows 61 --cols 67 --digest", 10'344'605'700);
  on_one_thread("visiting", "count pawns --n 8 --pawns 12 --digest", 226'534'448, "backtracker",
                [] { return pawns_by_hand(8, 8, 12); });
  against_mixing("count card-frame --width 5 --height 5 --digest", 626'206'464);
  against_mixing("count card-frame --width 4 --height 7 --digest", 1'098'316'800);
}

void register_josephus() {
  for (const int step : {3, 7}) {
    on_one_thread("visiting", fmt::format("table josephus --n 1..1e8 --step {}", step), 1e8,
                  "recurrence and printf",
                  [=] { return josephus_table_by_hand(100'000'000, step); });
  }
  for (const int step : {3, 7, 1234567}) {
    on_one_thread("visiting", fmt::format("list josephus --n 1e7 --step {}", step), 1e7,
                  "Fenwick tree", [=] { return josephus_order_by_hand(10'000'000, step); });
  }
}

void register_merging() {
  on_one_thread("merging", "solve frogs --n 11", 0, "sorted layers",
                [] { return frogs_by_hand(11); });
  for (const std::string line :
       {"count pawns --n 48 --method dp", "count card-frame --width 4 --height 5 --method dp",
        "count card-frame --width 8 --height 8 --method dp", "count domino-frame --sum any",
        "solve solitaire --board english", "count proof-game", "solve two-steps --pairs 26"}) {
    compare({"merging/" + line + " --threads 2", command(line + " --threads 2"), 0, "", {}});
  }
}

void register_scaling() {
  if (is_fast_machine()) {
    on_two_threads("count pawns --n 84 --digest", 54'474'243'936);
    on_two_threads("count card-frame --width 5 --height 6 --digest", 74'920'743'936);
  } else {
    on_two_threads("count pawns --n 56 --digest", 4'610'390'400);
    on_two_threads("count card-frame --width 5 --height 6 --sum 56 --digest", 4'717'522'944);
  }
  on_two_threads("solve frogs --n 11", 0);
  for (const std::string line : {"count pawns --n 56 --digest", "count uts --tree T3L",
                                 "count queens --n 17", "solve frogs --n 11"}) {
    // In processes of their own, so that the threads must be started too.
    const std::string program = "'" CENSUS_BUILD_DIR "/census' " + line;
    compare({"scaling/" + line + " --threads 256", shell(program + " --threads 256"), 0,
             "two threads", shell(program + " --threads 2")});
  }
}

const bool kRegistered = [] {
  register_digests();
  register_josephus();
  register_merging();
  register_scaling();
  compare({"jobs/start-up: count pawns",
           shell("'" CENSUS_BUILD_DIR "/census' count pawns"),
           0,
           "",
           {}});
  return true;
}();

}  // namespace
}  // namespace census::bench
