#include <enumerators/solvers/model/minizinc/markers.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>

namespace census::detail::csp {
namespace {

// MiniZinc describes an array of arrays as an array of tuples of one array, so overloading tells
// them apart. This is not in the library, because version 2.6 has no tuples.
constexpr const char* kInnerArrays = R"x(
function array[$X] of any $T: census_inner(array[$X] of any $T: x) = x;
function array[$X] of any $T: census_inner(tuple(array[$X] of any $T): x) = x.1;
function string: census_inner_layout(array[$X] of any $T: x, string: text) = text;
function string: census_inner_layout(tuple(array[$X] of any $T): x, string: text) = "(" ++ text ++ ",)";
)x";

/// FlatZinc's strings are read with their escapes as they are, so they must need none.
std::string string_literal(std::string text) {
  std::erase_if(text, [](char c) { return c == '\\' || c == '"' || c == '\n'; });
  return '"' + text + '"';
}

/// The first and last index of each dimension.
std::string ends_of(const std::string& code, std::size_t dimensions) {
  std::vector<std::string> each;
  for (std::size_t i = 1; i <= dimensions; ++i) {
    each.push_back(fmt::format("census_ends_of(index_set{}({}))",
                               dimensions == 1 ? "" : fmt::format("_{}of{}", i, dimensions), code));
  }
  return each.empty() ? "[]" : join(each, " ++ ");
}

}  // namespace

void Markers::add(const Term& term) {
  if (!term.type) {
    markers_.push_back({terms_, fmt::format("census_items({})", term.code)});
    mark_any(markers_.size(), term.code, term.name);
  } else if (term.type->is_compound()) {
    markers_.push_back({terms_});
    const std::size_t place = markers_.size();
    const std::string layout = mark_fields(term.name, term.code, *term.type, {}, place);
    text_ += fmt::format("constraint census_output({}, {} ++ {}, 3, false, [], [{}], []);\n", place,
                         string_literal(replaced(term.name, "$", "") + " = "), layout,
                         markers_.size() - place);
  } else if (term.type->is_discrete()) {
    const std::size_t dimensions = term.type->index_enums.size();
    mark(term.name, *term.type, ends_of(term.code, dimensions),
         dimensions == 0 ? '[' + term.code + ']' : "array1d(" + term.code + ')');
  }
  ++terms_;
}

void Markers::add_statistic(const std::string& expression) { mark_any(0, expression, expression); }

void Markers::add_is_defined(const Term& term) {
  mark(term.name, {Type::Base::boolean}, "[]",
       fmt::format("[let {{ any: census_value = {} }} in true]", term.code));
  ++terms_;
}

void Markers::mark_any(std::size_t place, const std::string& expression, const std::string& name) {
  text_ += fmt::format("constraint census_show({0}, {1}, census_ends({2}), census_items({2}));\n",
                       place, string_literal(name), expression);
}

/// Plain integers and Booleans are passed as they are, which costs MiniZinc least.
void Markers::mark(const std::string& name, const Type& type, const std::string& ends,
                   std::string items) {
  const std::string start = fmt::format("{}, {}", markers_.size() + 1, string_literal(name));
  if (!type.is_plain) {
    text_ += fmt::format("constraint census_show({}, {}, {});\n", start, ends, items);
  } else {
    const bool is_boolean = type.base == Type::Base::boolean;
    text_ += fmt::format("constraint census_output{}({}, {:d}, false, {}, [], {});\n",
                         is_boolean ? "_bool" : "", start, is_boolean, ends, items);
  }
  markers_.push_back({terms_, std::move(items)});
}

/// `code` is within `loops` over the arrays that hold it. Returns an expression for its layout.
std::string Markers::mark_fields(const std::string& name, const std::string& code, const Type& type,
                                 std::vector<std::string> loops, std::size_t layout) {
  if (!type.index_enums.empty()) {
    Type item = type;
    item.index_enums.clear();
    const std::string each = fmt::format("census_item_{}", loops.size());
    const std::string loop = loops.emplace_back(fmt::format("{} in array1d({})", each, code));
    const bool may_hold_arrays = type.base == Type::Base::tuple && type.fields.size() == 1 &&
                                 !type.fields[0].index_enums.empty();
    if (may_hold_arrays && !std::exchange(has_inner_arrays_, true)) text_ += kInnerArrays;
    const std::string inner = may_hold_arrays
                                  ? fmt::format("census_inner_layout({}, {})", each,
                                                mark_fields(name, "census_inner(" + each + ')',
                                                            type.fields[0], loops, layout))
                                  : mark_fields(name, each, item, loops, layout);
    return fmt::format("census_array_layout({}, [{} | {}])", ends_of(code, type.index_enums.size()),
                       inner, loop);
  }
  if (type.is_discrete()) {
    const std::string items =
        fmt::format("[{}{}{}]", code, loops.empty() ? "" : " | ", join(loops));
    mark(name, type, loops.empty() ? "[]" : "[1, length(" + items + ")]", items);
    return fmt::format("\"${}$\"", markers_.size() - layout);
  }
  if (!type.is_compound()) return "\"_\"";
  const bool is_record = type.base == Type::Base::record;
  std::vector<std::string> fields;
  fields.reserve(type.fields.size());
  for (const Type& field : type.fields) {
    fields.push_back(string_literal(is_record ? replaced(field.field, "$", "") + ": " : "") +
                     " ++ " +
                     mark_fields(name + '.' + field.field, '(' + code + ")." + field.field, field,
                                 loops, layout));
  }
  return fmt::format(R"x("(" ++ {} ++ "{})")x", join(fields, R"( ++ ", " ++ )"),
                     fields.size() == 1 && !is_record ? "," : "");
}

}  // namespace census::detail::csp
