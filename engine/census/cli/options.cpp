#include <census/cli/options.hpp>

namespace census::detail {
namespace {

constexpr Option kOptions[] = {
    {"all", "", "include the one-off puzzles"},
    {"bfile", "FILE", "the claim is this OEIS b-file"},
    {"by", "NAME", "also split the count by a statistic of the family"},
    {"check", "MOVES", "replay these moves, written as list prints them"},
    {"checkpoint", "FILE", "start the job, resume it, or print its result; {shard} stands for I"},
    {"checkpoint-every", "T", "how often to save (default: 10s)"},
    {"claimed", "VALUE", "a number, a formula, or terms with commas between"},
    {"compare", "FILE", "show the changes since this output of bench --json"},
    {"confirm", "", "check each row by every other method that fits the effort"},
    {"corrected", "VALUE", "what is true, if the claim is a known error"},
    {"digest", "", "visit every solution and report a fingerprint of the set"},
    {"effort", "WORK", "the work, in nodes, allowed to each further method (default: 3e7)"},
    {"for", "NAME=RANGE", "an index that numeric options may use in formulas"},
    {"format", "FORMAT", "list: text, jsonl, csv; table: also bfile, markdown"},
    {"into", "FILE", "also write the total as a finished checkpoint"},
    {"json", "", "print JSON"},
    {"limit", "K", "end after K lines"},
    {"memory", "SIZE", "such as 512M or 8G (default: most of what is granted)"},
    {"method", "NAME", "one of the family's methods; to verify or confirm, several with commas"},
    {"min-methods", "K", "how many independent methods must agree"},
    {"of", "NAME", "one of the family's quantities"},
    {"offset", "N", "number the rows of a b-file from N"},
    {"output", "FILE", "write to a file that appears whole or not at all"},
    {"param", "NAME=VALUE", "set a family option"},
    {"pin", "", "keep each thread on one processor"},
    {"progress", "WHEN", "on standard error: auto, always, never"},
    {"repeats", "K", "runs of each workload at each thread count (default: 3)"},
    {"report", "FILE", "also write a self-contained HTML page"},
    {"samples", "K", "how many to draw (default: 1)"},
    {"seed", "N", "makes the random choices repeat"},
    {"shard", "I/N", "part I, from 0, of a tree search; needs --checkpoint"},
    {"simd", "WIDTH", "the widest vectors to use: auto, avx512, avx2, scalar"},
    {"size", "SIZE", "small takes seconds, medium (the default) minutes; large suits 128 cores"},
    {"stress", "T", "repeat the workloads on all threads for a time such as 10m"},
    {"suite", "FILE", "a claim file to run in place of the built-in suite"},
    {"threads", "N",
     "default: what affinity, cgroups and Slurm grant; for bench, a list like 1,2,8"},
    {"time-limit", "T", "stop with exit status 3 after a time such as 90s or 2h"},
    {"units", "K|all", "how many units to recompute (default: 32)"},
    {"up-to", "NAME", "take classes of solutions, such as up to symmetry"},
};

}  // namespace

const Option* find_option(std::string_view name) {
  for (const Option& option : kOptions) {
    if (option.name == name) return &option;
  }
  return nullptr;
}

}  // namespace census::detail
