#include <census/jobs/job_codec.hpp>

#include <census/base/error.hpp>
#include <census/problem/planning.hpp>

#include <set>

namespace census::detail {
namespace {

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

constexpr std::string_view kModelMark = " (model #";
constexpr std::size_t kHashSize = 16;
// In a stored job, which ends before them if it needs neither.
constexpr std::size_t kPlaceOfModel = 8;
constexpr std::size_t kPlaceOfModulus = 9;

Record unusual_params(const Family& family, const Params& params) {
  std::map<std::string, Value> sorted;
  for (const auto& [name, value] : params) {
    const Value& usual = family.parameter(name).default_value;
    if (value != usual) sorted[name] = value;
  }
  Record record;
  for (const auto& [name, value] : sorted) record.set(name, value);
  return record;
}

std::string options_text(const Family& family, const Record& options) {
  std::string text = family.name;
  for (const auto& [option, value] : options) {
    if (value.is_null() && !family.parameter(option).allows_any) continue;
    text += fmt::format(" --{} ", option);
    text += value.is<InputFile>()     ? "#" + digest_text(hash_of(*value.as<InputFile>().content))
            : value.is<std::string>() ? '\'' + value.text() + '\''
            : value.is_null()         ? "any"
                                      : value.text();
  }
  return text;
}

/// Compiles the model of a stored job. `name` is that of its record, if it has one.
void compile_saved(const Family& family, Params& params, const Value& job, const std::string& name,
                   const Runtime& runtime) {
  if (!family.compile) return;
  const std::string start = options_text(family, unusual_params(family, params)).append(kModelMark);
  if (!job.is<Value::List>()) refuse_stored_value();
  if (const auto& items = job.as<Value::List>(); items.size() > kPlaceOfModel) {
    params.saved_model = items[kPlaceOfModel];
  } else if (name.starts_with(start)) {
    params.saved_model = name.substr(start.size(), kHashSize);
  }
  params.attach(family.compile(params, runtime));
  params.saved_model = Value();
}

Job job_named(const Value& value, const std::string& name, const Registry& families,
              const Runtime& runtime) {
  Items items(value);
  const Family& family = families.at(items.text());
  Params params;
  for (const Parameter& parameter : family.parameters)
    params.set(parameter.name, parameter.default_value);
  read_record(items.list(), params);
  for (const auto& [option, stored] : params) {
    if (!stored.is_null()) (void)family.parameter(option).accept(stored, runtime);
  }
  compile_saved(family, params, value, name, runtime);
  const Value::List& all = value.as<Value::List>();
  const Value modulus(Value::List{all.size() > kPlaceOfModulus ? all[kPlaceOfModulus] : Value(0)});
  return {family,
          params,
          {.goal = items.word() == 0 ? Question::Goal::evaluate : Question::Goal::solve,
           .quantity = items.text(),
           .method = items.text(),
           .by = items.text(),
           .up_to = items.text(),
           .digest = items.value() == Value(true),
           .modulus = Items(modulus).word()}};
}

}  // namespace

std::vector<std::string> labels_of(const std::vector<const JobRecord*>& records,
                                   const Registry& families, const Runtime& runtime) {
  const auto for_options = [&](const JobRecord& record, const auto& use) {
    runtime.check();
    const Value job = decode(record.job);
    Items items(job);
    const Family* family = families.find(items.text());
    Record options;
    read_record(items.list(), options);
    const auto is_known = [&](const Record::Field& option) {
      return std::any_of(family->parameters.begin(), family->parameters.end(),
                         [&](const Parameter& each) { return each.name == option.first; });
    };
    // A checkpoint may be that of another program.
    if (family != nullptr && std::all_of(options.begin(), options.end(), is_known))
      use(*family, options);
  };
  std::map<const Family*, std::set<std::string>> set_by_any;
  std::vector<std::string> labels;
  labels.reserve(records.size());
  for (const JobRecord* record : records) labels.push_back(record->name);
  if (records.size() == 1) return labels;
  for (const JobRecord* record : records) {
    for_options(*record, [&](const Family& family, const Record& options) {
      for (const auto& [name, value] : options) set_by_any[&family].insert(name);
    });
  }
  for (std::size_t i = 0; i < records.size(); ++i) {
    for_options(*records[i], [&](const Family& family, const Record& options) {
      Record all;
      for (const std::string& name : set_by_any[&family])
        all.set(name, options.find(name) != nullptr ? options.at(name)
                                                    : family.parameter(name).default_value);
      const std::string brief = options_text(family, options);
      if (const std::size_t at = labels[i].find(brief); at != std::string::npos)
        labels[i].replace(at, brief.size(), options_text(family, all));
    });
  }
  return labels;
}

std::string name_of(const Job& job) {
  std::string name = options_text(*job.family, unusual_params(*job.family, job.params));
  if (const CompiledModel* model = job.params.compiled();
      model != nullptr && !model->fingerprint.empty())
    name += fmt::format("{}{})", kModelMark, digest_text(hash_of(model->fingerprint)));
  name += " --method " + job.method->name;
  if (job.goal == Question::Goal::solve)
    return name + " (solve)" + (job.up_to.empty() ? "" : " --up-to " + job.up_to);
  if (job.quantity != "count") name += " --of " + job.quantity;
  if (!job.by.empty()) name += " --by " + job.by;
  if (!job.up_to.empty()) name += " --up-to " + job.up_to;
  if (job.modulus != 0) name += fmt::format(" --modulus {}", job.modulus);
  return job.digest ? name + " --digest" : name;
}

Value job_value(const Job& job) {
  Value::List items{job.family->name,
                    record_value(unusual_params(*job.family, job.params)),
                    static_cast<int>(job.goal),
                    job.quantity,
                    job.method->name,
                    job.by,
                    job.up_to,
                    job.digest};
  if (const CompiledModel* model = job.params.compiled();
      model != nullptr && !model->origin.empty())
    items.push_back(model->saved());
  if (job.modulus == 0) return items;
  items.resize(kPlaceOfModulus);
  items.emplace_back(job.modulus);
  return items;
}

Job job_from(const Value& value, const Registry& families, const Runtime& runtime) {
  return job_named(value, "", families, runtime);
}

Record options_of(const JobRecord& record) {
  const Value definition = decode(record.job);
  Items items(definition);
  items.text();
  Record options;
  read_record(items.list(), options);
  return options;
}

Job job_from(const JobRecord& record, const Registry& families, const Runtime& runtime) {
  return job_named(decode(record.job), record.name, families, runtime);
}

std::string name_before_model(const Job& job) {
  return options_text(*job.family, unusual_params(*job.family, job.params)).append(kModelMark);
}

bool differ_in_model_alone(std::string one, std::string other) {
  for (std::string* name : {&one, &other}) {
    if (const std::size_t at = name->rfind(kModelMark); at != std::string::npos)
      name->erase(at, kModelMark.size() + kHashSize + 1);
  }
  return one == other;
}

std::optional<Job> with_saved_model(const Job& job, const JobRecord& record,
                                    const Runtime& runtime) {
  Params params = job.params;
  compile_saved(*job.family, params, decode(record.job), record.name, runtime);
  if (params.compiled()->origin != job.params.compiled()->origin) return {};
  const Job saved(*job.family, std::move(params),
                  {.goal = job.goal,
                   .quantity = job.quantity,
                   .method = job.is_method_open ? "" : job.method->name,
                   .by = job.by,
                   .up_to = job.up_to,
                   .digest = job.digest,
                   .modulus = job.modulus});
  for (const Job& candidate : candidates_for(saved)) {
    if (name_of(candidate) == record.name) return candidate;
  }
  return {};
}

Value answer_value(const Answer& answer) {
  Value::List parts;
  for (const auto& [key, count] : answer.by) parts.insert(parts.end(), {key, count});
  return Value::List{record_value(answer.quantities),
                     parts,
                     answer.digest ? Value(*answer.digest) : Value(),
                     answer.nodes ? Value(*answer.nodes) : Value(),
                     answer.solution ? to_value(*answer.solution, Shape::pairs) : Value(),
                     answer.picture};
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
  if (!items.empty()) answer.picture = items.text();  // The first release did not store it.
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

}  // namespace census::detail
