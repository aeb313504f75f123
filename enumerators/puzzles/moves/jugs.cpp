// Measuring by pouring: Ball's vessels, and Dudeney 362 and 365.

#include <census/base/error.hpp>
#include <census/layers/shortest.hpp>
#include <census/text/parse.hpp>

#include <numeric>

namespace census::detail {
namespace {

constexpr int kMostHolders = 12;  // Vessels and drinkers together.
constexpr int kMostLiquid = 65'535;
constexpr int kAny = -1;

/// A drinker is one more holder, whose size is a share.
struct Terms {
  explicit Terms(const Params& params)
      : sizes(amounts(params, "sizes", 1)),
        start(amounts(params, "start", 0)),
        vessels(std::ssize(sizes)) {
    const int drinkers = params.number("drinkers");
    if (vessels + drinkers > kMostHolders)
      throw UsageError("there may be at most {} vessels and drinkers together", kMostHolders);
    if (params.has("goal") == (drinkers > 0))
      throw UsageError("give either <<goal>> or <<drinkers>>");
    goal_amounts = drinkers > 0 ? std::vector(vessels, 0) : amounts(params, "goal", 0);
    for (const auto& [name, list] : {std::pair{"start", start}, {"goal", goal_amounts}}) {
      if (std::ssize(list) != vessels)
        throw UsageError("<<{}>> has {} entries, but <<sizes>> has {}", name, list.size(), vessels);
      for (int i = 0; i < vessels; ++i) {
        if (list[i] > sizes[i])
          throw UsageError("<<{}>> overfills vessel {}: {} in a size of {}", name, i + 1, list[i],
                           sizes[i]);
      }
    }
    const int total = std::accumulate(start.begin(), start.end(), 0);
    if (drinkers > 0 && total > kMostLiquid)
      throw UsageError("drinkers can share at most {}", kMostLiquid);
    for (int i = 0; i < drinkers; ++i) {
      sizes.push_back(total / drinkers);
      goal_amounts.push_back(total / drinkers);
      start.push_back(0);
    }
  }

  static std::vector<int> amounts(const Params& params, const std::string& name, int least) {
    std::vector<int> list;
    for (const std::string_view entry : split(params.text(name), ',')) {
      const bool is_any = name == "goal" && trim(entry) == "any";
      list.push_back(
          is_any ? kAny
                 : static_cast<int>(parse_integer(trim(entry), "an entry of " + option_text(name),
                                                  least, kMostLiquid)
                                        .get_si()));
    }
    return list;
  }

  std::vector<int> sizes;
  std::vector<int> start;
  std::vector<int> goal_amounts;
  std::ptrdiff_t vessels;
};

struct Pourings : Terms {
  using Terms::Terms;
  using State = std::array<std::uint16_t, kMostHolders>;

  [[nodiscard]] State root() const {
    State s{};
    std::copy(start.begin(), start.end(), s.begin());
    return s;
  }

  [[nodiscard]] bool solved(const State& s) const {
    return std::equal(goal_amounts.begin(), goal_amounts.end(), s.begin(),
                      [](int wanted, int held) { return wanted == kAny || wanted == held; });
  }

  void children(const State& s, auto&& visit) const {
    for (int from = 0; from < vessels; ++from) {
      for (int to = 0; to < std::ssize(sizes); ++to) {
        const int poured = std::min<int>(s[from], sizes[to] - s[to]);
        if (from == to || poured == 0 || (to >= vessels && poured < s[from])) continue;
        State child = s;
        child[from] -= poured;
        child[to] += poured;
        visit(child, from * kMostHolders + to);
      }
    }
  }
};

/// `1-2` pours the first vessel into the second, and `1-A` gives it to the first drinker.
class Bar final : public SolutionChecker {
 public:
  explicit Bar(const Params& params) : terms_(params), held_(terms_.start) {}

  [[nodiscard]] std::string spell(std::int64_t code) const override {
    return name(code / kMostHolders) + '-' + name(code % kMostHolders);
  }

  std::string play(std::string_view move) override {
    for (int from = 0; from < terms_.vessels; ++from) {
      for (int to = 0; to < std::ssize(held_); ++to) {
        if (from != to && move == name(from) + '-' + name(to)) return pour(from, to);
      }
    }
    return "a move is a vessel, a dash, and another vessel or a drinker";
  }

  [[nodiscard]] bool is_won() const override {
    for (std::size_t i = 0; i < held_.size(); ++i) {
      if (terms_.goal_amounts[i] != kAny && terms_.goal_amounts[i] != held_[i]) return false;
    }
    return true;
  }

  [[nodiscard]] std::string picture() const override {
    std::vector<std::string> cells;
    cells.reserve(held_.size());
    for (int i = 0; i < std::ssize(held_); ++i) {
      cells.push_back(i < terms_.vessels ? fmt::format("{:>2}/{}", held_[i], terms_.sizes[i])
                                         : fmt::format("{} drank {}", name(i), held_[i]));
    }
    return join(cells, "  ");
  }

 private:
  [[nodiscard]] std::string name(std::int64_t holder) const {
    return holder < terms_.vessels
               ? std::to_string(holder + 1)
               : std::string(1, static_cast<char>('A' + holder - terms_.vessels));
  }

  std::string pour(int from, int to) {
    if (held_[from] == 0) return "the vessel is empty";
    if (to >= terms_.vessels && held_[from] + held_[to] > terms_.sizes[to])
      return "that is more than a share";
    if (held_[to] == terms_.sizes[to]) return "the other vessel is full";
    for (; held_[from] > 0 && held_[to] < terms_.sizes[to]; --held_[from]) ++held_[to];
    return "";
  }

  Terms terms_;
  std::vector<int> held_;
};

void resolve(Params& params, const Record& given) {
  if (given.find("sizes") == nullptr && params.number("drinkers") == 0 && !params.has("goal"))
    params.set("goal", "8,8,8,0");
  if (!params.has("start")) {
    std::vector<std::string> start(split(params.text("sizes"), ',').size(), "0");
    start[0] = split(params.text("sizes"), ',')[0];
    params.set("start", join(start, ","));
  }
  (void)Terms(params);
}

}  // namespace

Family jugs() {
  Family family{
      .name = "jugs",
      .summary = "measure out a liquid in the fewest pourings (Ball; Dudeney 362, 365)",
      .parameters = {Parameter::text("sizes", "24,13,11,5", "what the vessels hold"),
                     Parameter::text("start", {}, "their contents (default: the first is full)"),
                     Parameter::text("goal", {}, "their contents at the end, each a number or any"),
                     Parameter::integer("drinkers", 0, 0, kMostHolders - 1,
                                        "in place of a goal: people who drink equal shares")},
      .resolve = resolve,
      .methods = {shortest<Pourings>()},
      .help = {.examples = {"solve jugs --sizes 8,5,3 --goal 4,4,0",
                            "count jugs --sizes 12,5,3 --drinkers 3"}},
  };
  return refereed(std::move(family), referee_of<Bar>);
}

}  // namespace census::detail
