#pragma once

#include <enumerators/solvers/model/search/store.hpp>

// The propagators of the global constraints and of functions. Each returns false on failure, and is
// exact once all its variables are fixed.
namespace census::detail::csp {

/// `bounds_first` spares a wide factor the trial of values that its bounds rule out.
bool propagate_function(Store& store, const Constraint& function, bool bounds_first);
bool propagate_element(Store& store, const Constraint& element);
bool propagate_lex(Store& store, const Constraint& lex);

// These are called when the variable at `position` has been fixed.
bool eliminate_value(Store& store, const Constraint& all_different, std::size_t position);
bool fix_inverse(Store& store, const Constraint& inverse, std::size_t position);
/// `ends` is where the words of `path_ends` lie in the store.
bool join_paths(Store& store, const Constraint& circuit, std::size_t position, std::uint32_t ends);

/// A circuit's state at the root: each node is a path, whose ends know each other and its length.
std::vector<Bits> path_ends(std::size_t nodes);

/// For an `all_different` with few spare values: it fails when too few are left, and when just
/// enough are, gives each value that has one place left to that place.
class Pigeonhole {
 public:
  /// There is none unless the values fit in one word.
  static std::optional<Pigeonhole> of(const Constraint& all_different, const Network& network);

  bool propagate(Store& store) const;

 private:
  struct Place {
    Var var;
    int shift;
  };
  std::vector<Place> places_;
};

}  // namespace census::detail::csp
