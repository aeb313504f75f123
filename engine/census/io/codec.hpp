#pragma once

#include <census/base/value.hpp>

// Values as text, to be stored or sent. A decoder throws UsageError on text that no encoder gave.
namespace census::detail {

/// `none`, `true`, `-12`, `7/18`, `3:abc` for a string, `file[4:path 4:text]`, `[1 2]`.
std::string encode(const Value& value);
Value decode(std::string_view text);

/// Reads the items of a list in turn.
class Items {
 public:
  explicit Items(const Value& list) : items_(checked<Value::List>(list)) {}
  explicit Items(Value&&) = delete;

  [[nodiscard]] bool empty() const { return next_ == items_.size(); }
  const Value& value() { return empty() ? refuse() : items_[next_++]; }
  const std::string& text() { return checked<std::string>(value()); }
  const Integer& integer() { return checked<Integer>(value()); }
  std::uint64_t word() { return integer().get_ui(); }
  Items list() { return Items(value()); }
  /// All that are left.
  std::vector<std::uint64_t> words() {
    std::vector<std::uint64_t> all;
    while (!empty()) all.push_back(word());
    return all;
  }

 private:
  [[noreturn]] static const Value& refuse();
  template <class T>
  static const T& checked(const Value& value) {
    return (value.is<T>() ? value : refuse()).template as<T>();
  }

  const Value::List& items_;
  std::size_t next_ = 0;
};

[[noreturn]] void refuse_stored_value();

}  // namespace census::detail
