// A checkpoint of version 0.1.0 names its work by paths in the search of a flat model that it does
// not hold. That model is made again as that version made it, and is known by its hash.

#include <enumerators/solvers/model/minizinc/reading.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>

namespace census::detail::csp {
namespace {

/// The ways in which that version marked these names. Without markers it took FlatZinc's outputs.
std::vector<std::string> old_items(const std::vector<std::string>& names,
                                   const Selection& selection) {
  Markers markers;
  if (!selection.statistic.empty()) markers.add_statistic(selection.statistic);
  for (const std::string& name : names) markers.add({name, name});
  if (!selection.over.empty() || !selection.statistic.empty()) return {markers.text()};
  return {"", markers.text()};
}

}  // namespace

void refuse_misread_checkpoint(const std::string& cause) {
  throw UsageError(
      "the checkpoint cannot be used, because census 0.1.0 misread its model: {}. Count it again, "
      "with a new checkpoint",
      cause);
}

void migrate(Reading& reading, const Source& source, const std::string& hash, Reservation& memory,
             const Runtime& runtime) {
  if (!reading.terms) return;
  const std::vector<Term>& terms = reading.terms->marked;
  for (const Markers::Marker& output : reading.terms->outputs) {
    if (!terms[output.term].is_output)
      refuse_misread_checkpoint("it did not count the variable " + terms[output.term].name);
  }
  std::vector<std::string> names;
  for (const Term& term : terms) {
    if (term.is_output) names.push_back(term.name);
  }

  const MiniZinc minizinc(source, runtime);
  for (const std::string& items : old_items(names, source.selection)) {
    bool has_lost_constraints = false;
    memory.shrink(memory.bytes());
    Flattened old = minizinc.flatten(
        MiniZinc::Library::first, {"--statistics"}, items, memory, [&](std::string_view line) {
          has_lost_constraints |= line.starts_with("%%%mzn-stat: eliminatedLinearConstraints=");
        });
    const std::string fingerprint = digest_text(hash_of(*old.text.content));
    if (digest_text(hash_of(fingerprint)) != hash) continue;
    if (has_lost_constraints) refuse_misread_checkpoint("chain compression dropped constraints");

    std::vector<std::size_t> selected;
    for (const Output& output : reading.flat.model.outputs) {
      const auto found = std::ranges::find(old.model.outputs, output.name, &Output::name);
      if (found != old.model.outputs.end()) selected.push_back(found - old.model.outputs.begin());
    }
    if (selected.size() != reading.flat.model.outputs.size()) reading.terms->outputs.clear();
    reading.flat = std::move(old);
    reading.select(std::move(selected));
    reading.fingerprint = fingerprint;
    return;
  }
  throw UsageError(
      "the checkpoint cannot be used, because census 0.1.0 made another flat model of these files. "
      "Either it misread the model, or an included file has changed, or it ran another version of "
      "MiniZinc");
}

}  // namespace census::detail::csp
