#include <enumerators/solvers/model/dimacs.hpp>

#include <census/base/error.hpp>
#include <census/text/lines.hpp>
#include <census/text/parse.hpp>
#include <enumerators/solvers/model/minizinc/minizinc.hpp>

#include <charconv>
#include <set>

namespace census::detail::csp {
namespace {

constexpr Int kMostVariables = 10'000'000;
constexpr Int kMostClauses = 100'000'000;

[[noreturn]] void refuse_weights() {
  throw UsageError("this is a weighted formula, and census counts only unweighted ones");
}

class DimacsReader {
 public:
  DimacsReader(Reservation& memory, const Runtime& runtime) : memory_(memory), pacer_(runtime) {}

  void read_line(std::string_view line) {
    pacer_.step(4 + line.size() / 4);
    if (line[0] == 'c') return read_comment(line);
    if (has_ended_) {
      if (line != "0") throw UsageError("{} follows the % that ends the formula", quote(line));
    } else if (line == "%") {
      has_ended_ = true;
    } else if (line[0] == 'p') {
      read_problem_line(line);
    } else if (line[0] == 'w') {
      refuse_weights();
    } else if (!clauses_) {
      throw UsageError("a CNF file opens with a line such as 'p cnf 4 5', not {}", quote(line));
    } else if (line[0] == 'x' || line[0] == 'e' || line[0] == 'a') {
      throw UsageError("{}, which CNF does not have", line[0] == 'x'
                                                          ? "this is an XOR clause"
                                                          : "this is a quantifier of QDIMACS");
    } else {
      while (!line.empty()) read_literal(number(take_next_word(line), "literal", variables()));
    }
  }

  void require_whole() const {
    if (!clauses_) throw UsageError("there is no line such as 'p cnf 4 5'");
    if (!vars_.empty())
      throw UsageError("the last clause does not end with 0, so the file may be cut short");
    if (declared_shown_ && (!shown_ || std::ssize(*shown_) != *declared_shown_))
      throw UsageError("the p line declares {} shown variables, but the lines 'c p show' name {}",
                       *declared_shown_, shown_ ? shown_->size() : 0);
    if (read_ < *clauses_)
      throw UsageError("the file ends after {} of the {} clauses that it declares", read_,
                       *clauses_);
  }

  FlatModel model(const Selection& selection) && {
    Output shown{.type = Output::Type::literals, .members = counted(selection)};
    shown.index_sets = {{1, std::ssize(shown.members)}};
    for (const Int member : shown.members) shown.vars.push_back(member - 1);
    if (selection.statistic == "size") {
      std::vector<Var> vars = shown.vars;
      std::vector<Int> factors(vars.size(), 1);
      factors.push_back(-1);
      network_.statistic = vars.emplace_back(network_.add_variable({0, std::ssize(shown.vars)}));
      network_.add_sum(std::move(factors), std::move(vars), {0, 0});
    } else if (!selection.statistic.empty()) {
      const std::optional<int> var = small_number(selection.statistic, 1, kMostVariables);
      if (!var || !std::ranges::binary_search(shown.members, *var))
        throw UsageError(
            "<<by>> for a CNF file takes size, or the number of a counted variable, not {}",
            quote(selection.statistic));
      network_.statistic = *var - 1;
    }
    FlatModel made{.network = std::move(network_), .outputs = {std::move(shown)}};
    made.collect_solution();
    return made;
  }

 private:
  using Variables = std::optional<std::set<Int>>;

  [[nodiscard]] Int variables() const { return clauses_ ? variables_ : kMostVariables; }

  static Int number(std::string_view word, std::string_view what, Int most, bool has_sign = true) {
    Int value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (end != word.data() + word.size() || word.empty() || word == "-0")
      throw UsageError("{} is not a {}", quote(word), what);
    if (error != std::errc() || value > most || value < (has_sign ? -most : 0))
      throw UsageError("the {} {} is out of range: the greatest is {}", what, quote(word), most);
    return value;
  }

  void read_problem_line(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() > 1 && (words[1] == "wcnf" || words[1] == "pwcnf" || words[1] == "wpcnf"))
      refuse_weights();
    if (clauses_) throw UsageError("this is a second p line");
    if (words.size() > 1 && (words[1] == "edge" || words[1] == "col"))
      throw UsageError("this is a graph, which the family graph reads, and not a formula");
    if (words.size() < 4 || words.size() > 5 || words[0] != "p" || words[1] != "cnf")
      throw UsageError(
          "the p line must be p cnf VARIABLES CLAUSES, not {}; a line 'c p show' projects the "
          "count",
          quote(line));
    if (words.size() == 5)
      declared_shown_ = number(words[4], "number of shown variables", kMostVariables, false);
    variables_ = number(words[2], "number of variables", kMostVariables, false);
    clauses_ = number(words[3], "number of clauses", kMostClauses, false);
    for (const Variables* some : {&shown_, &support_}) {
      if (*some && !(*some)->empty())
        number(std::to_string(*(*some)->rbegin()), "shown variable", variables_);
    }
    memory_.grow(400 * static_cast<double>(variables_));
    network_.domains.assign(variables_, {0, 1});
  }

  void read_comment(std::string_view line) {
    if (take_next_word(line) != "c") return;
    const std::string_view first = take_next_word(line);
    std::string_view rest = line;
    const std::string_view second = take_next_word(rest);
    const bool is_numbered =
        !second.empty() && std::isdigit(static_cast<unsigned char>(second[0])) != 0;
    if ((first == "p" && second == "weight") || (first == "weights" && is_numbered) ||
        (first == "t" && (second == "wmc" || second == "pwmc" || second == "wpmc")))
      refuse_weights();
    if (first == "t" && (second == "mc" || second == "pmc")) is_projected_ = second == "pmc";
    if (first == "p" && second == "show") read_variables(rest, shown_);
    if (first == "ind" && is_numbered) read_variables(line, support_);
  }

  void read_variables(std::string_view line, Variables& into) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.empty() || words.back() != "0")
      throw UsageError("this list of variables does not end with 0, so it may be cut short");
    memory_.grow(64 * static_cast<double>(words.size()));
    if (!into) into.emplace();
    for (const std::string_view word : std::span(words).first(words.size() - 1)) {
      const Int var = number(word, "shown variable", variables(), false);
      if (var == 0) throw UsageError("a list of variables has 0 only at its end");
      into->insert(var);
    }
  }

  void read_literal(Int literal) {
    if (read_ == clauses_)
      throw UsageError("there are more clauses than the {} that the file declares", read_);
    memory_.grow(literal == 0 ? 400 : 50);
    if (literal != 0) {
      vars_.push_back(std::abs(literal) - 1);
      factors_.push_back(literal > 0 ? 1 : -1);
      return;
    }
    ++read_;
    const Int least = 1 - std::ranges::count(factors_, -1);
    network_.add_sum(std::exchange(factors_, {}), std::exchange(vars_, {}), {least, kInfinity});
  }

  /// Programs differ on what some marks mean, so the user must choose where that would matter.
  [[nodiscard]] std::vector<Int> counted(const Selection& selection) const {
    std::vector<Int> all(variables_);
    std::iota(all.begin(), all.end(), 1);
    const auto listed_in = [&](const Variables& some) {
      return some ? std::vector(some->begin(), some->end()) : all;
    };
    if (selection.is_over("all")) return all;
    if (selection.is_over("show") && shown_) return listed_in(shown_);
    if (selection.is_over("ind") && support_) return listed_in(support_);
    if (!selection.over.empty())
      throw UsageError(
          "<<over>> for a CNF file takes all, or show or ind if the file has such lines; a line "
          "such as 'c p show 1 2 3 0' names the variables to count");
    if (is_projected_ == true && !shown_)
      throw UsageError(
          "'c t pmc' asks for a projected count, but no line 'c p show' names its variables; add "
          "one, or give <<over all>>");
    if (is_projected_ == false && listed_in(shown_) != all)
      throw UsageError(
          "'c t mc' asks for a count over all the variables, but 'c p show' names only some; give "
          "<<over all>> or <<over show>>");
    if (support_ && !shown_ && listed_in(support_) != all)
      throw UsageError(
          "some counters take 'c ind' to name the variables to count, and others take it for a "
          "comment; give <<over ind>> or <<over all>>");
    return listed_in(shown_);
  }

  Reservation& memory_;
  Pacer pacer_;
  Network network_;
  Int variables_ = 0;
  std::optional<Int> clauses_;  // As the p line declares them.
  std::optional<Int> declared_shown_;
  Int read_ = 0;
  std::vector<Var> vars_;  // Of the clause that is being read.
  std::vector<Int> factors_;
  Variables shown_;
  Variables support_;
  std::optional<bool> is_projected_;
  bool has_ended_ = false;
};

}  // namespace

bool is_dimacs(const InputFile& file) {
  if (has_extension(file.path, ".mzn") || has_extension(file.path, ".fzn")) return false;
  if (has_extension(file.path, ".cnf") || has_extension(file.path, ".wcnf")) return true;
  std::string_view text = trim(*file.content);
  while (text.starts_with('c')) text = trim(text.substr(std::min(text.find('\n'), text.size())));
  return take_next_word(text) == "p" && take_next_word(text).ends_with("cnf");
}

FlatModel read_dimacs(const InputFile& file, const Selection& selection, Reservation& memory,
                      const Runtime& runtime) {
  DimacsReader reader(memory, runtime);
  std::uint64_t last = 1;
  at_place([&] { return fmt::format("{}:{}", file.path, last); },
           [&] {
             for_each_line(*file.content, [&](std::uint64_t number, std::string_view line) {
               last = number;
               reader.read_line(line);
             });
             reader.require_whole();
           });
  return at_place([&] { return file.path; }, [&] { return std::move(reader).model(selection); });
}

}  // namespace census::detail::csp
