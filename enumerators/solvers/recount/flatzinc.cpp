#include <enumerators/solvers/recount/flatzinc.hpp>

#include <charconv>
#include <unordered_map>

namespace census::detail::recount {
namespace {

class Reader {
 public:
  Reader(std::string_view text, const Runtime& runtime) : text_(text), pacer_(runtime) {
    advance();
  }

  System read(const std::vector<std::string>& counted, const std::string& statistic) && {
    while (token_ != "solve") {
      if (accept("predicate")) {
        while (advance() != ";") continue;
      } else {
        accept("constraint") ? read_constraint() : read_declaration();
      }
    }
    while (token_ != "satisfy" && !system_.objective) {
      if (const std::string_view word = advance(); word == "minimize" || word == "maximize")
        system_.objective = read_argument().vars.at(0);
    }
    // MiniZinc leaves nothing but a contradiction of a model that it finds to have no solution.
    if (system_.variables.size() == system_.constants.size() && marks_.empty())
      return std::move(system_);
    const auto named = [&](const std::string& name) -> const std::vector<Var>& {
      if (const auto mark = marks_.find(name); mark != marks_.end()) return mark->second;
      if (const auto found = names_.find(name); marks_.empty() && found != names_.end())
        return found->second.vars;
      throw CannotRecount(fmt::format("it cannot find {} in the flat model", name));
    };
    for (const std::string& name : counted)
      std::ranges::copy(named(name), std::back_inserter(system_.counted));
    if (!statistic.empty()) system_.statistic = {{named(statistic).at(0), 1}};
    return std::move(system_);
  }

 private:
  [[noreturn]] void refuse() const {
    throw CannotRecount(fmt::format("it cannot read '{}' in the flat model", token_.substr(0, 40)));
  }

  /// Returns the token that it leaves.
  std::string_view advance() {
    const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const auto skip_while = [&](std::size_t size, const auto& test) {
      while (size < text_.size() && test(text_[size])) ++size;
      return size;
    };
    pacer_.step(2);
    for (bool is_comment = true; is_comment;) {
      text_.remove_prefix(skip_while(0, [](unsigned char c) { return std::isspace(c) != 0; }));
      is_comment = text_.starts_with('%');
      if (is_comment) text_.remove_prefix(skip_while(0, [](char c) { return c != '\n'; }));
    }
    if (text_.empty()) refuse();
    std::size_t size = text_.starts_with("..") || text_.starts_with("::") ? 2 : 1;
    if (is_word(text_[0]) || text_[0] == '-') size = skip_while(1, is_word);
    if (text_[0] == '"') {
      while (size < text_.size() && text_[size] != '"') size += text_[size] == '\\' ? 2 : 1;
      size = std::min(size + 1, text_.size());
    }
    const std::string_view next = text_.substr(0, size);
    text_.remove_prefix(size);
    return std::exchange(token_, next);
  }

  bool accept(std::string_view token) { return token_ == token && !advance().empty(); }
  void expect(std::string_view token) {
    if (!accept(token)) refuse();
  }

  Int read_number() {
    Int number = 0;
    const auto [end, error] = std::from_chars(token_.begin(), token_.end(), number);
    if (error != std::errc() || end != token_.end() ||
        std::abs(static_cast<double>(number)) > 0x1p59)
      refuse();
    advance();
    return number;
  }

  /// A range, or a set in braces.
  Set read_set() {
    if (!accept("{")) {
      const Int least = read_number();
      expect("..");
      return Set::between(least, read_number());
    }
    std::vector<Int> members;
    for (; !accept("}"); accept(",")) members.push_back(read_number());
    return Set::of(members);
  }

  Argument read_argument() {
    if (token_.starts_with('"')) {
      text_argument_ = advance();
      return {};
    }
    if (token_ == "{" ||
        text_.substr(std::min(text_.find_first_not_of(' '), text_.size())).starts_with(".."))
      return {{}, read_set()};
    if (token_ == "true" || token_ == "false")
      return {{system_.constant(advance() == "true" ? 1 : 0)}};
    if (accept("[")) {
      Argument array;
      for (; !accept("]"); accept(","))
        std::ranges::copy(read_argument().vars, std::back_inserter(array.vars));
      return array;
    }
    const auto found = names_.find(token_);
    if (found == names_.end()) return {{system_.constant(read_number())}};
    advance();
    if (!accept("[")) return found->second;
    const Int index = read_number();
    if (index < 1 || index > std::ssize(found->second.vars)) refuse();
    expect("]");
    return {{found->second.vars[index - 1]}};
  }

  struct Hints {
    bool is_defined = false;
    std::optional<Var> defines;
  };

  Hints read_annotations() {
    Hints hints;
    for (std::string_view last; token_ != ";" && token_ != "="; last = advance()) {
      hints.is_defined |= token_ == "is_defined_var";
      if (last != "defines_var" || !accept("(")) continue;
      if (const auto found = names_.find(token_);
          found != names_.end() && !found->second.vars.empty())
        hints.defines = found->second.vars[0];
    }
    return hints;
  }

  void read_declaration() {
    std::optional<double> length;
    if (accept("array")) {
      expect("[");
      length = read_set().size();
      expect("]");
      expect("of");
    }
    const bool is_variable = accept("var");
    Set domain = Set::at_least(-kEndless);
    if (!is_variable || length == 0) {
      while (token_ != ":") advance();
    } else if (!accept("int")) {
      domain = accept("bool") ? Set::between(0, 1) : read_set();
    }
    expect(":");
    const std::string_view name = advance();
    const bool is_defined = read_annotations().is_defined;
    Argument value;
    if (accept("=")) {
      value = read_argument();
      for (const Var var : value.vars) {
        if (domain.size() < 0x1p61) system_.linears.push_back({{{var, 1}}, domain});
      }
    } else {
      for (; static_cast<double>(value.vars.size()) < length.value_or(1); pacer_.step(8))
        value.vars.push_back(system_.add(domain, is_defined));
    }
    names_[name] = std::move(value);
    expect(";");
  }

  void read_constraint() {
    const std::string_view predicate = advance();
    std::vector<Argument> arguments;
    for (expect("("); !accept(")"); accept(",")) arguments.push_back(read_argument());
    const std::optional<Var> defines = read_annotations().defines;
    expect(";");
    if (predicate == "recount_mark" || predicate.starts_with("census_output")) {
      marks_[std::string(text_argument_.substr(1, text_argument_.size() - 2))] =
          arguments.back().vars;
      return;
    }
    const std::size_t before = system_.linears.size();
    add_constraint(system_, predicate, arguments);
    if (system_.linears.size() > before) system_.linears.back().defines = defines;
  }

  std::string_view text_;  // What follows the token.
  std::string_view token_;
  std::string_view text_argument_;  // The last that was read.
  Pacer pacer_;
  System system_;
  std::unordered_map<std::string_view, Argument> names_;
  std::map<std::string, std::vector<Var>> marks_;
};

}  // namespace

System read_flatzinc(std::string_view text, const std::vector<std::string>& counted,
                     const std::string& statistic, const Runtime& runtime) {
  const Reservation memory(runtime, "the model for recount", 8 * static_cast<double>(text.size()));
  return Reader(text, runtime).read(counted, statistic);
}

}  // namespace census::detail::recount
