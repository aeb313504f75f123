#pragma once

#include <enumerators/solvers/model/minizinc/declarations.hpp>

namespace census::detail::csp {

/// Items to add to a model, so that its FlatZinc says where some terms lie; see
/// library/census_output.mzn. Each marker becomes one Output, in the same order.
class Markers {
 public:
  struct Marker {
    std::size_t term;   ///< Its number, in the order of adding.
    std::string items;  ///< An expression for its items as a list. A layout has none.
  };

  /// A tuple or a record has a marker for its layout, and then one for each field.
  void add(const Term& term);
  void add_statistic(const std::string& expression);
  /// A Boolean that says whether the expression has a value.
  void add_is_defined(const Term& term);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Marker>& all() const { return markers_; }

 private:
  void mark_any(std::size_t place, const std::string& expression, const std::string& name);
  void mark(const std::string& name, const Type& type, const std::string& ends, std::string items);
  std::string mark_fields(const std::string& name, const std::string& code, const Type& type,
                          std::vector<std::string> loops, std::size_t layout);

  std::string text_ = "include \"census_output.mzn\";\n";
  std::vector<Marker> markers_;
  std::size_t terms_ = 0;
  bool has_inner_arrays_ = false;
};

}  // namespace census::detail::csp
