#include <census/cli/options.hpp>

namespace census::detail {
namespace {

constexpr Option kOptions[] = {
    {"all", "", "include the one-off puzzles"},
    {"by", "NAME", "also split the count by a statistic of the family"},
    {"digest", "", "visit every solution and report a fingerprint of the set"},
    {"for", "NAME=RANGE", "an index that numeric options may use in formulas"},
    {"format", "FORMAT", "list: text, jsonl, csv; table: also bfile, markdown"},
    {"json", "", "print JSON"},
    {"limit", "K", "end after K lines"},
    {"memory", "SIZE", "such as 512M or 8G (default: most of what is granted)"},
    {"method", "NAME", "one of the family's methods"},
    {"of", "NAME", "one of the family's quantities"},
    {"offset", "N", "number the rows of a b-file from N"},
    {"output", "FILE", "write to a file that appears whole or not at all"},
    {"param", "NAME=VALUE", "set a family option"},
    {"simd", "WIDTH", "the widest vectors to use: auto, avx512, avx2, scalar"},
    {"threads", "N", "default: what affinity, cgroups and Slurm grant"},
    {"time-limit", "T", "stop with exit status 3 after a time such as 90s or 2h"},
};

}  // namespace

const Option* find_option(std::string_view name) {
  for (const Option& option : kOptions) {
    if (option.name == name) return &option;
  }
  return nullptr;
}

}  // namespace census::detail
