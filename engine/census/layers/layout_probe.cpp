#include <census/layers/layout_probe.hpp>

#include <map>

namespace census::detail {

LayoutProbe::LayoutProbe(Words root, Expander expand)
    : expand_(std::move(expand)),
      fingerprint_(hash_of(root.data(), root.size())),
      beam_{std::move(root)} {}

void LayoutProbe::descend() {
  constexpr std::size_t kBeamWidth = 16;  // Enough to outlive most dead ends.
  // The order counts, since a layer may be the same set of states when two fields change places.
  Word fingerprint = fingerprint_;
  std::map<Word, Words> least;  // By their hashes, which makes them a fair sample.
  expand_(depth_, beam_, [&](Words child) {
    const Word hash = hash_of(child.data(), child.size());
    fingerprint = mix(fingerprint ^ hash);
    least.try_emplace(hash, std::move(child));
    if (least.size() > kBeamWidth) least.erase(std::prev(least.end()));
  });
  fingerprint_ = fingerprint;
  ++depth_;
  states_ += beam_.size();
  beam_.clear();
  for (auto& [hash, child] : least) beam_.push_back(std::move(child));
}

}  // namespace census::detail
