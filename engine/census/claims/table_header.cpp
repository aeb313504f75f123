#include <census/claims/table_header.hpp>

#include <census/base/error.hpp>
#include <census/io/spreadsheet.hpp>
#include <census/tables/formula.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

using Key = TableHeader::Key;

/// The names that the settings use as indices: after `--for`, in a formula, or in braces.
std::vector<std::string> free_names(const Family& family, const std::vector<Setting>& settings) {
  std::vector<std::string> names;
  for (const Setting& setting : settings) {
    const std::string text = setting.value.text();
    if (setting.is_index) names.push_back(setting.name);
    if (makes_index(family, setting) || text == "any") continue;
    if (family.parameter(setting.name).kind == Parameter::Kind::integer) {
      if (try_parse_integer(text, option_text(setting.name))) continue;
      for (const std::string& name : Formula(text, option_text(setting.name)).names())
        names.push_back(name);
    }
    for (const std::string_view part : split(text, '{')) {
      const std::string_view name = part.substr(0, part.find('}'));
      if (name.size() < part.size() && is_formula_name(name)) names.emplace_back(name);
    }
  }
  return names;
}

std::size_t first_filled(const CsvRecord& fields) {
  return std::ranges::find_if(fields, [](const std::string& field) { return !field.empty(); }) -
         fields.begin();
}

}  // namespace

void make_bare(CsvRecord& fields) {
  for (std::string& field : fields) field = bare_cell(field);
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

CsvRecord bare_fields(std::string_view line, char separator) {
  std::vector<CsvRecord> records = CsvParser(separator).parse(line);
  CsvRecord fields = records.empty() ? CsvRecord() : std::move(records[0]);
  make_bare(fields);
  return fields;
}

std::string cell_place(std::uint64_t row, std::size_t column) {
  return fmt::format("row {}, column {}", row, column + 1);
}

HeaderSearch::HeaderSearch(const Claim& claim) : claim_(claim) {
  const Family& family = *claim.family;
  const std::string& by = claim.question.by;
  // The first of a name wins.
  for (const std::string& name : index_names(family, claim.settings)) {
    if (std::ranges::any_of(claim.settings, [&](const Setting& each) {
          return each.is_index && each.name == name;
        }))
      known_.push_back({name, Key::Kind::index});
  }
  if (!by.empty() && !contains(index_names(family, claim.settings), by))
    known_.push_back({by, Key::Kind::statistic, true});
  for (const Parameter& option : family.parameters) {
    const bool is_number = option.kind == Parameter::Kind::integer;
    if (option.kind != Parameter::Kind::file)
      known_.push_back({option.name, is_number ? Key::Kind::number_option : Key::Kind::other_option,
                        !is_number || option.allows_any});
  }
  for (const std::string& name : free_names(family, claim.settings))
    known_.push_back({name, Key::Kind::index});
  for (const std::string& name : by.empty() ? family.statistic_names() : std::vector{by})
    known_.push_back({name, Key::Kind::statistic, true});

  if (claim.rows.empty() != claim.columns.empty())
    throw UsageError("<<rows>> and <<columns>> go together, to name both ways of a two-way table");
  for (const auto& [option, name] :
       {std::pair{option_text("rows"), claim.rows}, {option_text("columns"), claim.columns}}) {
    if (!name.empty())
      at_place([what = option] { return std::string(what); },
               [&, typed = name] { (void)key(typed, 0, Key::kAcross); });
  }
}

const Key* HeaderSearch::find(std::string_view name) const {
  const std::string folded = folded_name(name);
  for (const bool is_exact : {true, false}) {
    for (const Key& known : known_) {
      if (is_exact
              ? known.name == name
              : folded_name(known.name) == folded || (known.kind == Key::Kind::statistic &&
                                                      "by_" + folded_name(known.name) == folded))
        return &known;
    }
  }
  return nullptr;
}

Key HeaderSearch::key(std::string_view name, std::size_t column, std::size_t named_in) const {
  if (const Key* known = find(name)) return {known->name, known->kind, known->takes_words, column};
  std::vector<std::string> names;
  for (const Key& known : known_) {
    if (!contains(names, known.name)) names.push_back(known.name);
  }
  throw UsageError("{}unknown column {}, which is no option of {}; {}",
                   named_in == Key::kAcross ? "" : cell_place(lines_, named_in) + ": ", quote(name),
                   claim_.family->name, suggestion(folded_name(name), names, "a column can be"));
}

std::optional<TableHeader> HeaderSearch::take(std::string_view line) {
  ++lines_;
  std::size_t most_fields = 1;
  std::string fault;
  for (const char separator : {',', ';', '\t'}) {
    const CsvRecord fields = bare_fields(line, separator);
    const std::size_t first = first_filled(fields);
    if (fields.size() < 2 || fields[first].starts_with('#')) continue;
    try {
      return read(fields, separator);
    } catch (const UsageError& error) {
      // A header has names that are known, or at least has numbers below it.
      const bool is_data = first == 0 && cell_integer(fields[0], separator);
      if (is_data && best_likeness_ == 0 && !last_fault_.empty()) {
        best_likeness_ = 1;
        best_fault_ = last_fault_;
      }
      const bool has_name = fields[first].find('\\') != std::string::npos ||
                            std::ranges::any_of(fields, [&](const std::string& field) {
                              return find(field) != nullptr;
                            });
      if (has_name && best_likeness_ == 0) {
        best_likeness_ = 1;
        best_fault_ = error.what();
      }
      if (!is_data && fields.size() > most_fields) {
        most_fields = fields.size();
        fault = error.what();
      }
    }
  }
  if (!fault.empty()) last_fault_ = fault;
  return {};
}

void HeaderSearch::give_up() const {
  if (!best_fault_.empty()) throw UsageError("{}", best_fault_);
  if (!claim_.rows.empty())
    throw UsageError("the table has no cells, or no row of the values of {} above them",
                     claim_.columns);
  throw UsageError(
      "the table has no cells, or no header; a header names an option in each column but the last, "
      "or two options in its corner, as in n\\step");
}

TableHeader HeaderSearch::read(CsvRecord fields, char separator) const {
  TableHeader header{
      .separator = separator, .fields = std::move(fields), .question = claim_.question};
  const std::size_t first = first_filled(header.fields);
  const std::vector<std::string_view> corner = split(header.fields[first], '\\');
  if (!claim_.rows.empty()) {
    read_named_ways(header);
  } else if (corner.size() == 2 && first + 1 < header.fields.size()) {
    header.keys = {key(trim(corner[0]), first, first), key(trim(corner[1]), Key::kAcross, first)};
    header.value_column = first + 1;
    header.is_two_way = true;
  } else {
    read_long(header, first);
  }
  settle_question(header);
  return header;
}

/// The corner may hold anything, so the header is known by the keys after it.
void HeaderSearch::read_named_ways(TableHeader& header) const {
  const CsvRecord& fields = header.fields;
  const Key across = key(claim_.columns, Key::kAcross, Key::kAcross);
  const auto is_number = [&](const std::string& field) {
    return cell_integer(field, header.separator).has_value();
  };
  std::size_t start = std::ranges::find_if(fields, is_number) - fields.begin();
  if (across.takes_words &&
      (fields[0].empty() ? start == fields.size() && !fields[1].empty()
                         : find(fields[0].substr(0, fields[0].find('\\'))) != nullptr))
    start = 1;
  if (start == 0 || start == fields.size())
    throw UsageError("row {}: a two-way table starts with a corner cell and the values of {}",
                     lines_, across.name);
  header.keys = {key(claim_.rows, start - 1, Key::kAcross), across};
  header.value_column = start;
  header.is_two_way = true;
}

void HeaderSearch::read_long(TableHeader& header, std::size_t first) const {
  const CsvRecord& fields = header.fields;
  if (std::all_of(fields.begin() + static_cast<long>(first) + 1, fields.end(),
                  [&](const std::string& field) {
                    return cell_integer(field, header.separator).has_value();
                  })) {
    throw UsageError(
        "{}: a two-way table needs both options in its corner cell, as in n\\step, or else "
        "<<rows>> and <<columns>>",
        cell_place(lines_, 0));
  }
  header.has_digests = fields.size() - first > 2 && folded_name(fields.back()) == "digest";
  header.value_column = fields.size() - (header.has_digests ? 2 : 1);
  for (std::size_t column = first; column < header.value_column; ++column) {
    if (!fields[column].empty()) header.keys.push_back(key(fields[column], column, column));
  }
  const std::string& title = fields[header.value_column];
  const std::vector<std::string> quantities = claim_.family->quantities();
  const auto named = std::ranges::find(quantities, folded_name(title), folded_name);
  std::string& quantity = header.question.quantity;
  const std::string place = cell_place(lines_, header.value_column);
  if (named != quantities.end()) {
    if (!quantity.empty() && quantity != *named)
      throw UsageError("{}: the column holds {}, but the claim is about {}", place, *named,
                       quantity);
    quantity = *named;
  } else if (find(title) != nullptr) {
    throw UsageError("{}: the last column must hold the values, but {} names an option", place,
                     quote(title));
  }
}

void HeaderSearch::settle_question(TableHeader& header) const {
  std::vector<Key>& keys = header.keys;
  const auto is_index = [](const Key& each) { return each.kind != Key::Kind::statistic; };
  const auto statistic = std::stable_partition(keys.begin(), keys.end(), is_index);
  for (auto each = keys.begin(); each != keys.end(); ++each) {
    const auto is_same = [&](const Key& other) {
      return is_index(other) == is_index(*each) && (!is_index(other) || other.name == each->name);
    };
    if (std::any_of(keys.begin(), each, is_same)) {
      throw UsageError("{}: the table has two columns for {}",
                       cell_place(lines_, std::min(each->column, header.value_column - 1)),
                       is_index(*each) ? each->name : "a statistic");
    }
  }
  Question& question = header.question;
  if (statistic != keys.end()) {
    question.by = statistic->name;
  } else if (!question.by.empty()) {
    throw UsageError("row {}: the counts are to be split by {}, but the table has no column for it",
                     lines_, question.by);
  }
  const std::vector<Statistic>& statistics = claim_.family->statistics;
  const auto namesake = std::ranges::find(statistics, keys.back().name, &Statistic::name);
  if (question.by.empty() && keys.size() > 1 && namesake != statistics.end() &&
      namesake->frees != namesake->name)
    header.doubt =
        message("{0} was read as the option <<{0}>>; if it is the statistic, add <<by {0}>>",
                namesake->name);
  question.digest = header.has_digests;
  if (question.quantity.empty()) {
    question.quantity = default_quantity(*claim_.family, [&](const Parameter& option) {
      return claim_.sets(option) || std::any_of(keys.begin(), statistic, [&](const Key& each) {
               return each.kind != Key::Kind::index && each.name == option.name;
             });
    });
  }
  header.is_verbal = contains(claim_.family->words.quantities, question.quantity);
}

}  // namespace census::detail
