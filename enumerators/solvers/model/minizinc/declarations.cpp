#include <enumerators/solvers/model/minizinc/declarations.hpp>

#include <census/base/error.hpp>
#include <census/io/document.hpp>
#include <census/problem/parameter.hpp>
#include <census/runtime/input_file.hpp>
#include <census/text/words.hpp>

namespace census::detail::csp {
namespace {

std::string spelled(const std::string& name) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const bool needs_quotes = name.empty() || !std::ranges::all_of(name, is_plain) ||
                            std::isdigit(static_cast<unsigned char>(name[0])) != 0;
  return needs_quotes ? '\'' + name + '\'' : name;
}

Type type_of(const Document& json) {
  using Base = Type::Base;
  static const std::map<std::string, Base> kBases{{"int", Base::integer},
                                                  {"bool", Base::boolean},
                                                  {"float", Base::real},
                                                  {"tuple", Base::tuple},
                                                  {"record", Base::record}};
  Type type{.is_plain = !json.has("set") && !json.has("optional")};
  if (const auto base = kBases.find(json.at("type").text); base != kBases.end())
    type.base = base->second;
  if (json.has("enum_type")) type.value_enum = json.at("enum_type").text;
  if (json.has("dim")) {
    for (const Document& index : json.at("dims").items)
      type.index_enums.push_back(index.text == "int" ? "" : index.text);
  }
  if (!type.is_compound()) return type;
  for (const Document& field : json.at("field_types").items) {
    type.fields.push_back(type_of(field));
    type.fields.back().field =
        type.base == Base::tuple ? std::to_string(type.fields.size()) : spelled(field.key);
  }
  return type;
}

}  // namespace

Declarations::Declarations(const MiniZinc& minizinc) {
  // The interface takes one line, and the types follow it.
  std::string interface;
  std::string types;
  minizinc.run({"--solver", minizinc.library(MiniZinc::Library::native), "--model-interface-only",
                "--model-types-only"},
               "", [&](std::string_view line) { (interface.empty() ? interface : types) += line; });

  std::map<std::string, std::size_t> outputs;  // With their places.
  std::vector<std::string> paths;
  std::vector<std::pair<std::string, Type>> declared;
  at_place([] { return std::string("cannot tell which variables the model declares"); },
           [&] {
             const Document about = Document::parse(interface);
             goal = about.at("method").text;
             for (const Document& output : about.at("output").items)
               outputs.emplace(output.key, outputs.size());
             for (const Document& path : about.at("included_files").items)
               paths.push_back(path.text);
             const Document all = Document::parse(types);
             for (const Document& each : all.at("var_types").at("vars").items)
               declared.emplace_back(each.key, type_of(each));
           });

  const Source& source = minizinc.source();
  const Runtime& runtime = minizinc.runtime();
  std::vector<InputFile> includes;
  std::uint64_t hash = 0;
  for (const std::string& path : paths) {
    const std::string found = minizinc.home() / path;
    hash += hash_of(
        *includes.emplace_back(read_input(found, Parameter::kLargestFile, runtime)).content);
  }
  includes_hash = digest_text(hash);

  Outline outline;
  outline.add(*source.model.content, runtime);
  for (const InputFile& include : includes) outline.add(*include.content, runtime);
  outline.add(source.data, runtime);
  if (source.data_file && !source.has_json_data()) outline.add(*source.data_file->content, runtime);

  numbers = outline.numbers();
  breaks_symmetry = outline.mentions("symmetry_breaking_constraint");
  for (const char* function : {"lb", "ub", "dom", "lb_array", "ub_array", "dom_array", "dom_size",
                               "dom_bounds_array", "has_bounds", "has_ub_set", "is_fixed"})
    reflects |= outline.mentions(function);
  // The outputs keep the order in which MiniZinc prints them, which `::output` can change.
  std::vector<std::size_t> in_printed_order;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    if (outputs.contains(declared[i].first)) in_printed_order.push_back(i);
  }
  std::ranges::sort(in_printed_order, {},
                    [&](std::size_t i) { return outputs[declared[i].first]; });
  for (std::size_t i = 0, printed = 0; i < declared.size(); ++i) {
    const auto& [name, type] =
        declared[outputs.contains(declared[i].first) ? in_printed_order[printed++] : i];
    terms.push_back({spelled(name), '\'' + name + '\'', type, outline.is_variable(name),
                     outputs.contains(name), outline.follows(name),
                     outline.restricts_definition(name), outline.is_defined(name),
                     std::string(outline.item_type(name))});
  }
}

Term Declarations::term(const std::string& text) const {
  const auto found = std::ranges::find(terms, text, &Term::name);
  return found != terms.end() ? *found : Term{text, '(' + text + ')'};
}

}  // namespace census::detail::csp
