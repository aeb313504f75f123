#include <enumerators/solvers/linear/system.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

#include <algorithm>

namespace census::detail {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  LinearSystem run() {
    for (skip_blanks(); at_ < text_.size();) {
      if (take(";") || take(",") || take("\n")) continue;
      const std::size_t start = at_;
      read_row();
      note_bounds_on_list(start);
      if (text_.substr(at_).starts_with('<') || text_.substr(at_).starts_with('>'))
        refuse("a relation has two sides; write 0 <= x <= 3 as 0 <= x; x <= 3");
      if (at_ < text_.size() && std::string_view(";,\n").find(text_[at_]) == std::string_view::npos)
        expect("+, - or ;");
    }
    if (system_.variables.empty()) refuse("there is no variable");
    for (LinearSystem::Row& row : system_.rows) row.factors.resize(system_.variables.size());
    return system_;
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const {
    throw UsageError("<<equations>>, column {}: {}", at_ + 1, why);
  }
  [[noreturn]] void expect(std::string_view what) const {
    refuse(fmt::format("expected {}, not {}", what,
                       at_ < text_.size() ? quote(text_.substr(at_, 1)) : "the end"));
  }

  void skip_blanks() { at_ = std::min(text_.find_first_not_of(" \t\r", at_), text_.size()); }

  bool take(std::string_view token) {
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    skip_blanks();
    return true;
  }

  std::string take_while(int (*belongs)(int)) {
    std::string word;
    for (; at_ < text_.size() && (belongs(static_cast<unsigned char>(text_[at_])) != 0 ||
                                  (!word.empty() && text_[at_] == '_'));
         ++at_)
      word += text_[at_];
    return word;
  }

  void read_row() {
    if (system_.rows.size() == LinearSystem::kMostRows)
      refuse(fmt::format("a system may have {} relations", LinearSystem::kMostRows));
    LinearSystem::Row row{std::vector<Integer>(LinearSystem::kMostVariables)};
    read_side(row, 1);
    const bool is_reversed = take(">");
    const bool is_inequality = is_reversed || take("<");
    const bool allows_equal = (!is_inequality && take("==")) || take("=");
    if (!is_inequality && !allows_equal) expect("+, -, =, <, <=, > or >=");
    read_side(row, -1);
    if (is_reversed) {
      for (Integer& factor : row.factors) factor = -factor;
      row.bound = -row.bound;
    }
    row.bound -= allows_equal ? 0 : 1;
    row.is_equation = !is_inequality;
    system_.rows.push_back(row);
  }

  /// Looks for a comma between a name that ends one inequality and a name that starts the next.
  void note_bounds_on_list(std::size_t start) {
    const std::string_view row = trim(text_.substr(start, at_ - start));
    const std::string_view earlier = std::exchange(last_row_, row);
    const std::size_t sign = row.find_first_of("<>");
    if (earlier.empty() || sign == std::string_view::npos ||
        earlier.find(row[sign]) == std::string_view::npos)
      return;
    const auto is_variable = [&](std::string_view side) {
      return contains(system_.variables, trim(side));
    };
    const std::string_view between(earlier.end(), row.begin());
    if (trim(between) == "," && is_variable(earlier.substr(earlier.find_last_of("<=>") + 1)) &&
        is_variable(row.substr(0, sign)))
      system_.doubtful_text = std::string(earlier.begin(), row.end());
  }

  void read_side(LinearSystem::Row& row, int side) {
    if (take("-")) {
      read_term(row, -side);
    } else {
      take("+");
      read_term(row, side);
    }
    for (bool is_minus = false; (is_minus = take("-")) || take("+");)
      read_term(row, is_minus ? -side : side);
  }

  void read_term(LinearSystem::Row& row, int sign) {
    std::string digits = take_while(std::isdigit);
    std::erase(digits, '_');
    if (digits.size() > 100) refuse("a number may be at most 10^15");
    const bool is_touching = !digits.empty() && at_ < text_.size() && text_[at_] != ' ';
    skip_blanks();
    const bool needs_name = digits.empty() || take("*");
    const std::string name = take_while(std::isalnum);
    if (name.empty() ? needs_name : std::isdigit(name[0]) != 0) {
      at_ -= name.size();
      expect(digits.empty() ? "a number or a variable" : "a variable");
    }
    // 1e6 would be read as one times e6.
    if (is_touching && !needs_name && name.size() > 1 && std::tolower(name[0]) == 'e' &&
        std::isdigit(name[1]) != 0)
      refuse("write this number in full, or put * before the variable");
    Integer& total = name.empty() ? row.bound : row.factors[index_of(name)];
    total += (name.empty() ? -sign : sign) * (digits.empty() ? 1 : Integer(digits, 10));
    if (abs(total) > LinearSystem::kLargest) refuse("a number may be at most 10^15");
    skip_blanks();
  }

  std::size_t index_of(const std::string& name) {
    std::vector<std::string>& names = system_.variables;
    if (!contains(names, name)) names.push_back(name);
    if (names.size() > LinearSystem::kMostVariables)
      refuse(fmt::format("a system may have {} variables", LinearSystem::kMostVariables));
    return std::find(names.begin(), names.end(), name) - names.begin();
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::string_view last_row_;
  LinearSystem system_;
};

}  // namespace

LinearSystem LinearSystem::parse(std::string_view text) { return Parser(text).run(); }

}  // namespace census::detail
