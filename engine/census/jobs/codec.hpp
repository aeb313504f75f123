#pragma once

#include <census/problem/family.hpp>
#include <census/search/tree.hpp>

// What jobs store and send, as text. Every decoder throws UsageError on text that no encoder gave.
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

 private:
  [[noreturn]] static const Value& refuse();
  template <class T>
  static const T& checked(const Value& value) {
    return (value.is<T>() ? value : refuse()).template as<T>();
  }

  const Value::List& items_;
  std::size_t next_ = 0;
};

/// A job as a command line, with the hash of any input file. Equal names are equal jobs.
/// Options at their defaults are left out, so that a family may gain options.
std::string name_of(const Job& job);
Value job_value(const Job& job);
Job job_from(const Value& value, const Registry& families);

Value answer_value(const Answer& answer);
Answer answer_from(const Value& value);

Value tally_value(const Tally& tally);
Tally tally_from(const Value& value);

/// Spans by child numbers. Ancestors are written once, so a deep frontier takes linear room.
Value spans_value(const std::vector<Span>& spans);
std::vector<Span> spans_from(const Value& value, const Tree& tree);

}  // namespace census::detail
