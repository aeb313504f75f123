#include <enumerators/solvers/cover/marks.hpp>

#include <array>
#include <map>

namespace census::detail {

std::optional<Marks> Marks::of(const CoverInstance& instance) {
  std::vector<CoverInstance::Entry> meanings;                            // By mark.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> known;  // By item and colour.
  const auto mark_of = [&](CoverInstance::Entry entry) {
    const auto [place, is_new] = known.try_emplace({entry.item, entry.colour}, meanings.size());
    if (is_new) meanings.push_back(entry);
    return static_cast<std::uint16_t>(place->second);
  };
  Marks marks;
  for (std::uint32_t item = 0; item < instance.primaries; ++item) mark_of({item, 0});
  for (const CoverInstance::Entry& entry : instance.entries)
    marks.of_entries_.push_back(mark_of(entry));
  if (std::ssize(meanings) > kMost) return {};
  marks.primaries_ = static_cast<int>(instance.primaries);
  marks.starts_ = instance.starts;

  std::vector<std::array<Bits, kMost / 64>> clashes(meanings.size());
  for (const auto& [use, mark] : known) {
    const auto end = known.lower_bound({use.first + 1, 0});
    for (auto other = known.lower_bound({use.first, 0}); other != end; ++other) {
      if (!meanings[mark].agrees_with(meanings[other->second]))
        clashes[mark][other->second / 64] |= only(other->second % 64);
    }
  }
  marks.set_by_.assign((meanings.size() + 63) / 64, std::vector<Bits>(instance.options()));
  for (int word = 0; word < marks.words(); ++word) {
    for (int option = 0; option < marks.options(); ++option) {
      for (const std::uint16_t mark : marks.of_option(option))
        marks.set_by_[word][option] |= clashes[mark][word];
    }
  }
  return marks;
}

}  // namespace census::detail
