#include <census/tables/output_position.hpp>

#include <census/jobs/codec.hpp>

namespace census::detail {

std::string OutputPosition::name_for(const Job& first) { return "a table from " + name_of(first); }

OutputPosition::OutputPosition(const Session& session, const Job& first, std::string table)
    : runner_(session.runner()),
      table_(std::move(table)),
      record_{.name = name_for(first), .job = encode(job_value(first)), .cut = {.units = 1}} {
  if (runner_.checkpoint == nullptr) return;
  first_answer_ = session.run(first);
  std::optional<JobRecord> stored = runner_.checkpoint->find(record_.name);
  if (!stored || stored->units[0].frontier.empty()) return;
  const Value position = decode(stored->units[0].frontier);
  if (Items items(position); items.text() == table_) {
    written_.rows = items.word();
    mark_ = {items.word(), items.word()};
    written_.lines = items.empty() ? written_.rows : items.word();
  }
}

void OutputPosition::pass(Written written, Output& output) {
  if (Clock::now() - saved_ >= runner_.save_every) save(written, output);
}

void OutputPosition::save(Written written, Output& output) {
  if (runner_.checkpoint == nullptr) return;
  const Output::Mark now = output.mark();
  record_.units[0].frontier =
      encode(Value::List{table_, written.rows, now.bytes, now.tail_hash, written.lines});
  runner_.checkpoint->put(record_, {0});
  runner_.checkpoint->flush();
  saved_ = Clock::now();
}

void OutputPosition::finish() {
  if (runner_.checkpoint == nullptr) return;
  record_.units[0].frontier.clear();
  runner_.checkpoint->put(record_, {0});
}

}  // namespace census::detail
