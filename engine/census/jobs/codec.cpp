#include <census/jobs/codec.hpp>

#include <census/base/error.hpp>

#include <charconv>
#include <unordered_map>

namespace census::detail {
namespace {

[[noreturn]] void refuse_text() { throw UsageError("a stored value cannot be read"); }

void append(const Value& value, std::string& text) {
  if (value.is<std::string>()) {
    text += fmt::format("{}:{}", value.as<std::string>().size(), value.as<std::string>());
  } else if (value.is<InputFile>()) {
    append(Value::List{value.as<InputFile>().path, *value.as<InputFile>().content}, text += "file");
  } else if (value.is<Value::List>()) {
    text += '[';
    for (const Value& item : value.as<Value::List>()) {
      append(item, &item == value.as<Value::List>().data() ? text : text += ' ');
    }
    text += ']';
  } else {
    text += value.text();
  }
}

bool skip(std::string_view& text, std::string_view start) {
  const bool found = text.starts_with(start);
  text.remove_prefix(found ? start.size() : 0);
  return found;
}

Value take(std::string_view& text, int depth) {
  if (depth > 64) refuse_text();
  if (skip(text, "none")) return {};
  if (skip(text, "true")) return true;
  if (skip(text, "false")) return false;
  if (skip(text, "file")) {
    const Value parts = take(text, depth + 1);
    Items items(parts);
    return InputFile{items.text(), std::make_shared<std::string>(items.text())};
  }
  if (skip(text, "[")) {
    Value::List items;
    for (; !skip(text, "]"); skip(text, " ")) items.push_back(take(text, depth + 1));
    return items;
  }
  const std::string digits(text.substr(0, text.find_first_not_of("-/0123456789")));
  text.remove_prefix(digits.size());
  Fraction number;
  if (number.set_str(digits, 10) != 0 || number.get_den() == 0) refuse_text();
  if (!skip(text, ":")) return number;
  if (number < 0 || number > text.size()) refuse_text();
  const std::string_view string = text.substr(0, number.get_num().get_ui());
  text.remove_prefix(string.size());
  return std::string(string);
}

Value record_value(const Record& record) {
  Value::List items;
  for (const auto& [name, value] : record) items.insert(items.end(), {name, value});
  return items;
}

void read_record(Items items, Record& into) {
  while (!items.empty()) {
    const std::string& name = items.text();
    into.set(name, items.value());
  }
}

Record unusual_params(const Job& job) {
  std::map<std::string, Value> sorted;
  for (const auto& [name, value] : job.params) {
    const Value& usual = job.family->parameter(name).fallback;
    if (value != usual) sorted[name] = value;
  }
  Record record;
  for (const auto& [name, value] : sorted) record.set(name, value);
  return record;
}

}  // namespace

std::string encode(const Value& value) {
  std::string text;
  append(value, text);
  return text;
}

Value decode(std::string_view text) {
  Value value = take(text, 0);
  if (!text.empty()) refuse_text();
  return value;
}

const Value& Items::refuse() { refuse_text(); }

std::string name_of(const Job& job) {
  std::string name = job.family->name;
  for (const auto& [option, value] : unusual_params(job)) {
    if (value.is_null() && !job.family->parameter(option).allows_any) continue;
    name += fmt::format(" --{} ", option);
    name += value.is<InputFile>()     ? "#" + digest_text(hash_of(*value.as<InputFile>().content))
            : value.is<std::string>() ? '\'' + value.text() + '\''
            : value.is_null()         ? "any"
                                      : value.text();
  }
  name += " --method " + job.method->name;
  if (job.goal == Question::Goal::solve)
    return name + " (solve)" + (job.up_to.empty() ? "" : " --up-to " + job.up_to);
  if (job.quantity != "count") name += " --of " + job.quantity;
  if (!job.by.empty()) name += " --by " + job.by;
  if (!job.up_to.empty()) name += " --up-to " + job.up_to;
  return job.digest ? name + " --digest" : name;
}

Value job_value(const Job& job) {
  return Value::List{job.family->name,
                     record_value(unusual_params(job)),
                     static_cast<int>(job.goal),
                     job.quantity,
                     job.method->name,
                     job.by,
                     job.up_to,
                     job.digest};
}

Job job_from(const Value& value, const Registry& families) {
  Items items(value);
  const Family& family = families.at(items.text());
  Params params;
  for (const Parameter& parameter : family.parameters)
    params.set(parameter.name, parameter.fallback);
  read_record(items.list(), params);
  for (const auto& [name, stored] : params) {
    if (!stored.is_null()) (void)family.parameter(name).accept(stored);
  }
  return {family,
          params,
          {.goal = items.word() == 0 ? Question::Goal::evaluate : Question::Goal::solve,
           .quantity = items.text(),
           .method = items.text(),
           .by = items.text(),
           .up_to = items.text(),
           .digest = items.value() == Value(true)}};
}

Value answer_value(const Answer& answer) {
  Value::List parts;
  for (const auto& [key, count] : answer.by) parts.insert(parts.end(), {key, count});
  return Value::List{record_value(answer.quantities), parts,
                     answer.digest ? Value(*answer.digest) : Value(),
                     answer.nodes ? Value(*answer.nodes) : Value(),
                     answer.solution ? to_value(*answer.solution, Shape::pairs) : Value()};
}

Answer answer_from(const Value& value) {
  Items items(value);
  Answer answer;
  read_record(items.list(), answer.quantities);
  for (Items parts = items.list(); !parts.empty();) {
    const std::int64_t key = parts.integer().get_si();
    answer.by[key] = parts.integer();
  }
  for (std::optional<std::uint64_t>* word : {&answer.digest, &answer.nodes}) {
    if (const Value& stored = items.value(); stored.is<Integer>())
      *word = stored.as<Integer>().get_ui();
  }
  if (const Value& stored = items.value(); !stored.is_null()) {
    answer.solution.emplace();
    for (Items pairs(stored); !pairs.empty();) {
      Items pair = pairs.list();
      answer.solution->push_back({pair.integer().get_si(), pair.integer().get_si()});
    }
  }
  return answer;
}

Value tally_value(const Tally& tally) {
  Value::List parts;
  for (const auto& [key, count] : tally.by) parts.insert(parts.end(), {key, count.value()});
  return Value::List{tally.count.value(), tally.digest, parts,
                     tally.surplus,       tally.nodes,  tally.work};
}

Tally tally_from(const Value& value) {
  Items items(value);
  Tally tally{.count = Count(items.integer()), .digest = items.word()};
  for (Items parts = items.list(); !parts.empty();) {
    const std::int64_t key = parts.integer().get_si();
    tally.by[key] = Count(parts.integer());
  }
  for (std::uint64_t* word : {&tally.surplus, &tally.nodes, &tally.work}) *word = items.word();
  return tally;
}

Value spans_value(const std::vector<Span>& spans) {
  std::unordered_map<const Node*, std::uint64_t> ids{{nullptr, 0}};
  Value::List nodes;
  Value::List runs;
  for (const Span& span : spans) {
    std::vector<const Node*> unseen;
    for (const Node* node = span.parent.get(); !ids.contains(node); node = node->parent.get())
      unseen.push_back(node);
    for (auto node = unseen.rbegin(); node != unseen.rend(); ++node) {
      nodes.insert(nodes.end(), {ids.at((*node)->parent.get()), (*node)->number});
      ids.emplace(*node, ids.size());
    }
    runs.insert(runs.end(), {ids.at(span.parent.get()), span.from, span.to, span.shallow ? 1 : 0});
  }
  return Value::List{nodes, runs};
}

std::vector<Span> spans_from(const Value& value, const Tree& tree) {
  Items items(value);
  std::vector<NodePtr> nodes{nullptr};
  const auto node = [&](std::uint64_t id) -> NodePtr {
    if (id >= nodes.size()) refuse_text();
    return nodes[id];
  };
  for (Items stored = items.list(); !stored.empty();) {
    const NodePtr parent = node(stored.word());
    nodes.push_back(tree.child(parent, stored.word()));
  }
  std::vector<Span> spans;
  for (Items runs = items.list(); !runs.empty();)
    spans.push_back({node(runs.word()), runs.word(), runs.word(), runs.word() != 0});
  return spans;
}

}  // namespace census::detail
