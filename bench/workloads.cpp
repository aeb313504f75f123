#include "baselines.hpp"
#include "compare.hpp"

#include <census/base/error.hpp>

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

/// Jobs that lie one step off a tuned path, each against its neighbour on that path.
void register_neighbours() {
  const auto against_printf = [](const std::string& line, std::uint64_t rows) {
    on_one_thread("neighbours", line, static_cast<double>(rows), "recurrence and printf",
                  [=] { return josephus_table_by_hand(rows, 3); });
  };
  compare(
      {"neighbours/verify josephus --step 3 --bfile FILE",
       shell("'" CENSUS_BUILD_DIR "/census' verify josephus --threads 1 --bfile '" CENSUS_BUILD_DIR
             "/bench/josephus.txt'"),
       1e7, "recurrence and printf", [] { return josephus_table_by_hand(10'000'000, 3); }});
  against_printf("table josephus --n 1..1e8 --confirm", 100'000'000);
  against_printf("table josephus --n 1..3000 --step 1..3000", 9'000'000);
  against_printf("table josephus --step 1..3000 --n 1..3000", 9'000'000);
  against_printf("table josephus --n 1000 --step 1..1e6", 1'000'000);
  against_printf("table josephus --n 2..1e7 --keep 2 --of survivors", 9'999'999);
  for (const std::string plain :
       {"count pawns --n 48", "count pawns --n 48 --method dp", "count pawns --n 48 --digest",
        "count queens --n 16", "count card-frame --width 4 --height 6 --digest"}) {
    on_one_thread("neighbours", plain + " --up-to symmetry", 0, "the plain count",
                  command(plain + " --threads 1"));
  }
  constexpr std::uint64_t kProgressions = 3'846'741'075;
  on_one_thread("neighbours", "count domino-progression --max 4000 --length 12 --digest",
                kProgressions, "mixing alone", [] { return mix_only(kProgressions); });
  on_one_thread("neighbours", "table pawns --n 1..2000 --method formula", 2000, "", {});
  on_one_thread("neighbours", "list pawns --n 24", 24'579'456, "", {});
  on_one_thread("neighbours", "sample pawns --n 30 --pawns 40 --samples 1000", 1000, "", {});
}

void register_merging() {
  for (const std::string line : {"solve frogs --n 11", "count frogs --n 11 --method sweeps"})
    on_one_thread("merging", line, 0, "sorted layers", [] { return frogs_by_hand(11); });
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
  const std::string to_file =
      "'" CENSUS_BUILD_DIR
      "/census' table josephus --n 1..5e7 --output /dev/shm/census-table --threads ";
  const std::string remove = " && rm /dev/shm/census-table";
  compare({"scaling/a Josephus table written to a file in memory on two threads",
           shell(to_file + '2' + remove), 5e7, "one thread", shell(to_file + '1' + remove)});
  for (const std::string line : {"count pawns --n 56 --digest", "count uts --tree T3L",
                                 "count queens --n 17 --method search", "solve frogs --n 11"}) {
    // In processes of their own, so that the threads must be started too.
    const std::string program = "'" CENSUS_BUILD_DIR "/census' " + line;
    compare({"scaling/" + line + " --threads 256", shell(program + " --threads 256"), 0,
             "two threads", shell(program + " --threads 2")});
  }
}

const bool kRegistered = [] {
  register_digests();
  register_josephus();
  register_neighbours();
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
