#include <census/bench/suite.hpp>

#include <census/base/error.hpp>
#include <census/io/toml.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

std::string text_or(const Toml& table, std::string_view key, const std::string& fallback) {
  const Toml* node = table.find(key);
  return node != nullptr ? node->value().text() : fallback;
}

Workload workload_of(Claim claim, const Toml& bench, const Runtime& runtime) {
  Workload workload{PreparedClaim(std::move(claim), runtime), text_or(bench, "stresses", "")};
  const PreparedClaim& subject = workload.subject;
  workload.checksum = text_or(bench, "checksum", "");
  at_place(
      [&] { return subject.claim.place; },
      [&] {
        if (subject.claim.family == nullptr || !subject.claim.asks_quantity())
          throw UsageError("a workload needs a family, and a value to check");
        if (bench.find("work") != nullptr)
          workload.work = parse_integer(text_or(bench, "work", ""), "work", 1, power(10, 30));
        const Params first = subject.first_params();
        if (!workload.checksum.empty()) {
          workload.unit = "lines";
          (void)Job(*subject.claim.family, first, {.goal = Question::Goal::list});
        } else if (Job(*subject.claim.family, first, subject.claim.question).quantity != "count") {
          workload.unit = "answers";
        }
      });
  workload.unit = text_or(bench, "unit", workload.unit);
  return workload;
}

}  // namespace

std::string Workload::definition() const {
  const Claim& claim = subject.claim;
  std::vector<std::string> parts = claim.methods;
  parts.insert(parts.end(), {claim.family->name, claim.question.quantity, claim.question.by,
                             claim.question.up_to, claim.question.digest ? "digest" : "", checksum,
                             work.value_or(0).get_str()});
  if (claim.question.modulus != 0) parts.push_back(std::to_string(claim.question.modulus));
  for (const Setting& setting : claim.settings) {
    const Value& value = setting.value;
    parts.push_back(setting.name + '=' +
                    (value.is<InputFile>() ? *value.as<InputFile>().content : value.text()));
  }
  return digest_text(hash_of(join(parts)));
}

const std::vector<std::string>& Suite::sizes() {
  static const std::vector<std::string> kSizes{"small", "medium", "large"};
  return kSizes;
}

Suite::Suite(const Registry& families, std::string_view text, const std::string& path,
             std::string wanted_size, const Runtime& runtime)
    : size(std::move(wanted_size)) {
  std::vector<Claim> claims = parse_claims(families, text, path);
  const Toml file = parse_toml(text, path);
  if (const Toml* head = file.find("suite")) {
    head->allow_keys({"name", "version"});
    name = text_or(*head, "name", name);
    version = text_or(*head, "version", version);
  }
  const Toml plain{.kind = Toml::Kind::table};
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const Toml* found = file.find("claim")->items[i].find("bench");
    const Toml& bench = found != nullptr ? *found : plain;
    bench.allow_keys({"size", "stresses", "unit", "work", "checksum"});
    if (sizes()[parse_choice(text_or(bench, "size", size), bench.place + ": size", sizes())] !=
        size)
      continue;
    workloads.push_back(workload_of(std::move(claims[i]), bench, runtime));
  }
  if (workloads.empty()) throw UsageError("{} has no workload of <<size {}>>", path, size);
}

}  // namespace census::detail
