// Reads FlatZinc in one pass, with no recursion and no syntax tree: each item goes straight into
// the network.

#include <enumerators/solvers/model/flatzinc/flat_model.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>
#include <enumerators/solvers/model/flatzinc/call.hpp>
#include <enumerators/solvers/model/flatzinc/scanner.hpp>
#include <enumerators/solvers/model/network/analysis.hpp>

#include <deque>
#include <memory_resource>

namespace census::detail::csp {
namespace {

class FlatZincReader {
 public:
  FlatZincReader(std::string_view text, Reservation& memory, const Runtime& runtime)
      : in_(text), memory_(memory), pacer_(runtime) {}

  void read_items() {
    for (std::size_t offset = 0; !in_.take_word("solve"); offset = in_.offset()) {
      if (in_.peek() == 0)
        throw UsageError("the file ends without a solve item, so it is not whole");
      if (in_.take_word("constraint")) {
        constraint();
      } else if (in_.take_word("predicate")) {
        skip_item();
      } else {
        declaration();
      }
      in_.expect(";");
      charge(in_.offset() - offset);
    }
    solve();
    in_.expect(";");
    if (in_.peek() != 0) in_.refuse("the end of the file after the solve item");
  }

  FlatModel finish(const Selection& selection) {
    const bool wants_all = selection.is_over("all") && !symbols_.contains("all");
    if (!selection.over.empty() && !wants_all && !selection.is_over("output")) {
      model_.outputs.clear();
      for (const std::string& name : selection.over)
        model_.outputs.push_back(selected(name, option_text("over")));
    } else if (!shown_.empty()) {
      take_markers();
    } else if (!selection.is_over("output")) {
      take_own_variables(wants_all);
    }
    if (!selection.statistic.empty()) {
      const Output statistic = selected(selection.statistic, option_text("by"));
      if (!statistic.index_sets.empty())
        throw UsageError("<<by>> needs one variable, and {} is an array", statistic.name);
      network().statistic = statistic.vars[0];
    }
    model_.collect_solution();
    charge(0);
    return std::move(model_);
  }

  [[nodiscard]] std::size_t line() const { return in_.line(); }

 private:
  using Type = Expression::Type;

  struct Symbol {
    Type type;
    bool is_boolean;
    Operand operand;  // For an array or a set, its number.
  };

  /// What a declaration says before the name.
  struct Declared {
    std::optional<Int> size;
    bool is_variable = false;
    bool is_boolean = false;
    bool is_set = false;
    bool is_float = false;
    Domain domain{Bounds()};
  };

  Network& network() { return model_.network; }

  void take_markers() {
    std::vector<Output>& outputs = model_.outputs = {};
    for (auto& [place, output] : shown_) outputs.push_back(std::move(output));
    model_.marked_outputs = outputs.size();
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (outputs[i].type == Output::Type::layout) adopt_fields(std::span(outputs).subspan(i));
    }
  }

  /// Without `--over`, the outputs must decide all that the user has declared.
  void take_own_variables(bool wants_all) {
    std::vector<Output>& outputs = model_.outputs;
    for (std::size_t i = 0, count = outputs.empty() ? named_.size() : 0; i < count; ++i)
      outputs.push_back(described(named_[i], symbol(named_[i]), {}));
    std::vector<std::string> marked;
    marked.reserve(outputs.size());
    for (const Output& output : outputs) marked.push_back(output.name);
    model_.collect_solution();
    const std::vector<bool> is_determined = determined_variables(network());
    std::vector<std::string> others;
    for (const std::string_view name : undefined_) {
      Output other = described(name, symbol(name), {});
      if (std::ranges::all_of(other.vars, [&](Var var) { return is_determined[var]; })) continue;
      others.emplace_back(name);
      outputs.push_back(std::move(other));
    }
    if (!others.empty() && !wants_all) {
      throw UsageError(
          "the file can be counted in two ways: <<over output>> counts the distinct values of the "
          "variables that it marks ({}), and <<over all>> counts those of its others too ({})",
          marked.empty() ? "none" : listed(marked), listed(others));
    }
    if (has_introduced_output_ && !wants_all) {
      throw UsageError(
          "the file can be counted in two ways, since its outputs include Booleans that flattening "
          "made. If they stand for sets, <<over output>> is right. If they stand for a var opt "
          "bool, that would count its absent value twice, so give census the .mzn file");
    }
  }

  /// One short item can make a large constraint, by naming a large array.
  void charge(std::size_t text_bytes) {
    constexpr double kStep = 1 << 18;
    owed_ += 2 * static_cast<double>(text_bytes) +
             200.0 * static_cast<double>(network().variables() - charged_variables_);
    charged_variables_ = network().variables();
    for (; charged_constraints_ < network().constraints.size(); ++charged_constraints_) {
      const std::size_t size = network().constraints[charged_constraints_].vars.size();
      owed_ += static_cast<double>(300 + 12 * size);
      text_bytes += size;
    }
    if (owed_ > kStep) memory_.grow(std::exchange(owed_, 0));
    pacer_.step(1 + text_bytes / 8);
  }

  void skip_item() {
    while (in_.peek() != ';') in_.skip();
  }

  Domain set_literal() {
    if (!in_.take("{")) {
      const Int least = in_.integer();
      in_.expect("..");
      return {least, in_.integer()};
    }
    std::vector<Int> members;
    for_items("}", [&] { members.push_back(in_.integer()); });
    return Domain::of(members);
  }

  void for_items(std::string_view end, const auto& read) {
    while (!in_.take(end)) {
      read();
      if (!in_.take(",")) return in_.expect(end);
    }
  }

  const Symbol& symbol(std::string_view name) const {
    const auto found = symbols_.find(name);
    if (found == symbols_.end()) throw UsageError("{} has not been declared", quote(name));
    return found->second;
  }

  /// A name, or an item of a named array.
  Symbol reference() {
    const std::string_view name = in_.name();
    const Symbol& found = symbol(name);
    if (found.type != Type::array || !in_.take("[")) return found;
    const Int index = in_.integer();
    in_.expect("]");
    const std::vector<Operand>& items = arrays_[found.operand.value];
    if (index < 1 || index > std::ssize(items))
      throw UsageError("{} has no item {}; it has {} items", name, index, items.size());
    return {Type::scalar, found.is_boolean, items[index - 1]};
  }

  Operand operand() {
    if (in_.is_at_number()) return {in_.integer()};
    if (!in_.is_at_name()) in_.refuse("an integer, a Boolean or a variable");
    const Symbol found = reference();
    if (found.type != Type::scalar)
      throw UsageError("an array may hold only integers and Booleans");
    return found.operand;
  }

  /// The items of an array that is written out go into `buffer`.
  Expression expression(std::vector<Operand>& buffer) {
    if (in_.take("[")) {
      buffer.clear();
      for_items("]", [&] { buffer.push_back(operand()); });
      return {.type = Type::array, .items = buffer};
    }
    if (in_.peek() == '"') return {.type = Type::string, .string = in_.string()};
    if (in_.peek() == '{') return {.type = Type::set, .set = set_literal()};
    if (in_.is_at_number()) {
      const Int number = in_.integer();
      if (!in_.take("..")) return {Type::scalar, {number}};
      return {.type = Type::set, .set = {number, in_.integer()}};
    }
    const Symbol found = reference();
    Expression value{.type = found.type, .scalar = found.operand, .is_named = true};
    if (found.type == Type::array) value.items = arrays_[found.operand.value];
    if (found.type == Type::set) value.set = sets_[found.operand.value];
    return value;
  }

  /// Calls `read(name)` for each, which may take its arguments.
  void annotations(const auto& read) {
    while (in_.take("::")) {
      if (in_.is_at_name()) {
        read(in_.name());
        if (in_.peek() == '(') in_.skip();
      } else {
        in_.string();
      }
    }
  }

  Declared declared_type() {
    Declared type;
    if (in_.take_word("array")) {
      in_.expect("[");
      const Domain indices = set_literal();
      if (!indices.empty() && indices != Domain(1, indices.most()))
        throw UsageError("the indices of an array must start at 1");
      type.size = indices.size();
      in_.expect("]");
      in_.expect("of");
    }
    type.is_variable = in_.take_word("var");
    type.is_set = in_.take_word("set");
    if (type.is_set) in_.expect("of");
    if (in_.take_word("bool")) {
      type.is_boolean = true;
      type.domain = {0, 1};
    } else if (in_.take_word("float") || in_.is_at_float()) {
      type.is_float = true;
      while (in_.peek() != ':') in_.skip();
    } else if (!in_.take_word("int")) {
      if (!in_.is_at_number() && in_.peek() != '{') in_.refuse("a declaration or a constraint");
      type.domain = set_literal();
    }
    return type;
  }

  void declaration() {
    Declared type = declared_type();
    if (type.size == 0) type.is_set = type.is_float = false;
    in_.expect(":");
    const std::string_view name = in_.name();
    Symbol made{Type::other, type.is_boolean};
    if (type.is_float || (type.is_set && (type.is_variable || type.size))) {
      if (type.is_variable) note_unsupported(name, type.is_float);
      skip_item();
    } else {
      std::optional<Output> output;
      bool is_introduced = false;
      bool is_defined = false;
      annotations([&](std::string_view annotation) {
        if (annotation == "output_var" || annotation == "output_array")
          output = Output{.index_sets = index_sets()};
        is_introduced |= annotation == "var_is_introduced";
        is_defined |= annotation == "is_defined_var";
      });
      is_defined |= in_.peek() == '=';
      made = definition(type, name);
      if (type.is_variable && !is_introduced && !name.starts_with("X_INTRODUCED"))
        named_.push_back(name);
      if (type.is_variable && !is_introduced && !is_defined && !output) undefined_.push_back(name);
      has_introduced_output_ |= output && is_introduced && type.is_boolean;
      if (output) model_.outputs.push_back(described(name, made, std::move(output->index_sets)));
    }
    if (!symbols_.emplace(name, made).second) throw UsageError("{} is declared twice", quote(name));
  }

  std::vector<std::pair<Int, Int>> index_sets() {
    std::vector<std::pair<Int, Int>> all;
    if (!in_.take("(")) return all;
    in_.expect("[");
    for_items("]", [&] {
      const Domain indices = set_literal();
      all.push_back(indices.empty() ? std::pair<Int, Int>(1, 0)
                                    : std::pair(indices.least(), indices.most()));
    });
    in_.expect(")");
    return all;
  }

  Symbol definition(const Declared& type, std::string_view name) {
    std::vector<Operand> items;
    if (in_.take("=")) {
      Expression value = expression(buffers_[0]);
      if (value.type != (type.size ? Type::array : type.is_set ? Type::set : Type::scalar))
        throw UsageError("the value of {} is not of its declared type", quote(name));
      if (type.is_set) {
        sets_.push_back(std::move(value.set));
        return {Type::set, false, {std::ssize(sets_) - 1}};
      }
      items.assign(value.items.begin(), value.items.end());
      if (!type.size) items = {value.scalar};
      if (std::ssize(items) != type.size.value_or(1))
        throw UsageError("{} is declared with {} items, but has {}", name, *type.size,
                         items.size());
      for (const Operand& item : items) {
        if (item.is_variable || !type.domain.contains(item.value))
          network().domains[builder_.variable_for(item)].restrict(type.domain);
      }
    } else if (!type.is_variable) {
      throw UsageError("the parameter {} has no value", quote(name));
    } else if (!type.size) {
      return {Type::scalar, type.is_boolean, new_variable(type.domain, name)};
    } else {
      memory_.grow(200 * static_cast<double>(*type.size));
      while (std::ssize(items) < type.size) items.push_back(new_variable(type.domain, name));
    }
    if (!type.size) return {Type::scalar, type.is_boolean, items[0]};
    owed_ += static_cast<double>(sizeof(Operand) * items.size());
    arrays_.push_back(std::move(items));
    return {Type::array, type.is_boolean, {std::ssize(arrays_) - 1}};
  }

  Operand new_variable(const Domain& domain, std::string_view name) {
    pacer_.step();
    model_.names.resize(network().variables());
    model_.names.push_back(name);
    return {network().add_variable(domain), true};
  }

  Output described(std::string_view name, const Symbol& named,
                   std::vector<std::pair<Int, Int>> indices) {
    Output output{.name = std::string(name),
                  .type = named.is_boolean ? Output::Type::boolean : Output::Type::integer};
    if (named.type == Type::scalar) {
      output.vars = {builder_.variable_for(named.operand)};
    } else if (named.type == Type::array) {
      for (const Operand& item : arrays_[named.operand.value])
        output.vars.push_back(builder_.variable_for(item));
      output.index_sets = std::move(indices);
      if (output.index_sets.empty()) output.index_sets = {{1, std::ssize(output.vars)}};
    }
    require_shape(output);
    return output;
  }

  static void require_shape(const Output& output) {
    auto numbers = static_cast<double>(output.numbers_per_item());
    double items = 1;
    for (const auto& [first, last] : output.index_sets)
      items *= static_cast<double>(std::max<Wide>(Wide{last} - first + 1, 0));
    if (items * numbers != static_cast<double>(output.vars.size()) || items > 1e9)
      throw UsageError("the output {} does not have the shape that it is given",
                       quote(output.name));
  }

  Output selected(const std::string& name, const std::string& option) {
    return at_place([&] { return std::string(option); },
                    [&] {
                      const auto is_it = [&](const Output& each) { return each.name == name; };
                      const auto marked = std::ranges::find_if(marked_, is_it);
                      if (marked != marked_.end()) return *marked;
                      in_ = Scanner(name);
                      const Symbol found = reference();
                      if (in_.peek() != 0) in_.refuse("only a name or an item, such as x[3]");
                      return described(name, found, {});
                    });
  }

  /// The refusal waits for the declarations to end, since a later one may have the user's own name.
  void note_unsupported(std::string_view name, bool is_float) {
    if (!unsupported_.empty() && (name.starts_with("X_INTRODUCED") || has_named_unsupported_))
      return;
    has_named_unsupported_ = !name.starts_with("X_INTRODUCED");
    unsupported_ = name;
    is_unsupported_float_ = is_float;
  }

  void end_declarations() const {
    if (unsupported_.empty()) return;
    if (is_unsupported_float_) refuse_float(unsupported_);
    throw UsageError(
        "{} is a set variable; give census the .mzn file, or flatten it with minizinc --solver "
        "census",
        quote(unsupported_));
  }

  void constraint() {
    end_declarations();
    const std::string_view predicate = in_.name();
    in_.expect("(");
    arguments_.clear();
    const bool is_marker = predicate.starts_with("census_output");
    for_items(")", [&] {
      if (arguments_.size() == buffers_.size()) buffers_.emplace_back();
      // Before version 2.9.4, MiniZinc may write [] as the name of an array that it has removed.
      if (is_marker && in_.is_at_name() && !symbols_.contains(Scanner(in_).name())) {
        in_.name();
        return arguments_.push_back({.type = Type::array});
      }
      arguments_.push_back(expression(buffers_[arguments_.size()]));
    });
    bool is_definition = false;
    annotations([&](std::string_view name) { is_definition |= name == "defines_var"; });
    if (is_definition && predicate == "bool_not") refuse_own_negation();
    if (is_marker && arguments_.size() == 7) return show({predicate, arguments_, builder_});
    post(predicate, arguments_, builder_);
  }

  void refuse_own_negation() const {
    if (arguments_.size() != 2 || !arguments_[0].is_named || !arguments_[1].is_named ||
        arguments_[0].scalar.value != arguments_[1].scalar.value ||
        arguments_[0].scalar.is_variable != arguments_[1].scalar.is_variable)
      return;
    throw UsageError(
        "a Boolean is defined as its own negation. Before version 2.8.5, MiniZinc wrongly makes "
        "that of "
        "b = not (i in s) and the like; write b = (bool2int(i in s) = 0), or use a later version");
  }

  /// See minizinc/library/census_output.mzn. Place 0 is for the statistic.
  void show(const PredicateCall& call) {
    Output output{.name = std::string(call.string(1)),
                  .type = static_cast<Output::Type>(std::clamp<Int>(call.integer(2), 0, 3)),
                  .is_optional = call.integer(3) != 0,
                  .members = call.integers(5),
                  .vars = call.vars(6)};
    const std::vector<Int> ends = call.integers(4);
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2)
      output.index_sets.emplace_back(ends[i], ends[i + 1]);
    require_shape(output);
    if (call.integer(0) != 0) return void(shown_[call.integer(0)] = std::move(output));
    if (!output.index_sets.empty() || output.type >= Output::Type::set || output.is_optional)
      throw UsageError("<<by>> needs one integer or Boolean, and {} is not", quote(output.name));
    network().statistic = output.vars[0];
  }

  /// Searches are found at any depth, so `seq_search` needs no rule of its own.
  void solve() {
    end_declarations();
    marked_ = model_.outputs;
    while (!in_.take_word("satisfy")) {
      if (const bool maximises = in_.take_word("maximize");
          maximises || in_.take_word("minimize")) {
        if (in_.is_at_float()) refuse_float("the objective");
        model_.objective = {builder_.variable_for(operand()), maximises};
        return;
      }
      if (in_.take_word("int_search") || in_.take_word("bool_search")) {
        phase();
      } else if (in_.peek() == ';') {
        in_.refuse("'satisfy', 'minimize' or 'maximize'");
      } else if (!in_.take("(") && !in_.take("[")) {
        in_.skip();
      }
    }
  }

  void phase() {
    using Choice = Phase::Choice;
    static const std::map<std::string_view, Choice> kChoices{
        {"input_order", Choice::input_order},
        {"anti_first_fail", Choice::anti_first_fail},
        {"smallest", Choice::smallest},
        {"largest", Choice::largest}};
    Phase& phase = network().annotation.emplace_back();
    in_.expect("(");
    for (const Operand& item : expression(buffers_[0]).items) {
      if (item.is_variable) phase.vars.push_back(item.value);
    }
    memory_.grow(static_cast<double>(8 * phase.vars.size()));
    in_.expect(",");
    const auto choice = kChoices.find(in_.name());
    phase.choice = choice != kChoices.end() ? choice->second : Choice::first_fail;
    if (!in_.take(",")) return;
    const std::string_view values = in_.name();
    phase.descends = values == "indomain_max" || values == "indomain_reverse_split";
  }

  Scanner in_;
  Reservation& memory_;
  Pacer pacer_;
  FlatModel model_;
  NetworkBuilder builder_{model_.network};

  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<std::string_view, Symbol> symbols_{
      {{"false", {Type::scalar, true, {0}}}, {"true", {Type::scalar, true, {1}}}}, 1024, &arena_};
  std::vector<std::vector<Operand>> arrays_;
  std::vector<Domain> sets_;
  std::vector<Expression> arguments_;
  std::deque<std::vector<Operand>> buffers_{1};  // One for each argument.

  std::vector<Output> marked_;               // By annotations.
  std::map<Int, Output> shown_;              // By `census_output`.
  std::vector<std::string_view> named_;      // The variables to count if there is no output.
  std::vector<std::string_view> undefined_;  // The user's own that are no outputs.
  bool has_introduced_output_ = false;
  std::string_view unsupported_;
  bool is_unsupported_float_ = false;
  bool has_named_unsupported_ = false;

  double owed_ = 0;
  std::size_t charged_variables_ = 0;
  std::size_t charged_constraints_ = 0;
};

}  // namespace

FlatModel read_flatzinc(std::string_view text, const std::string& path, const Selection& selection,
                        Reservation& memory, const Runtime& runtime) {
  FlatZincReader reader(text, memory, runtime);
  at_place([&] { return path.empty() ? path : fmt::format("{}:{}", path, reader.line()); },
           [&] { reader.read_items(); });
  return at_place([&] { return path; }, [&] { return reader.finish(selection); });
}

}  // namespace census::detail::csp
