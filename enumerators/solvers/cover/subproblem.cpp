#include <enumerators/solvers/cover/subproblem.hpp>

namespace census::detail {

void Subproblem::start(Choice choice) {
  choice_ = choice;
  items_.clear();
  entries_.clear();
  ends_.clear();
  for (std::vector<Bits>& word : set_by_) word.clear();
}

void Subproblem::add_item(int item) {
  items_.push_back(item);
  options_of_[item].clear();
}

void Subproblem::add_option(int option) {
  for (const std::uint16_t mark : marks_.of_option(option)) {
    entries_.push_back(mark);
    if (marks_.is_primary(mark)) options_of_[mark].push_back(options());
  }
  ends_.push_back(entries_.size());
  for (int word = 0; word < words(); ++word) set_by_[word].push_back(marks_.set_by(option, word));
}

void Subproblem::finish() {
  for (const int item : items_) {
    while (options_of_[item].size() % kGroup != 0) options_of_[item].push_back(options());
  }
}

}  // namespace census::detail
