#include <census/cli/bookmark.hpp>

#include <census/jobs/codec.hpp>

namespace census::detail {

Bookmark::Bookmark(const Session& session, const Job& first, std::string table)
    : runner_(session.runner()),
      table_(std::move(table)),
      record_{.name = "a table from " + name_of(first),
              .job = encode(job_value(first)),
              .cut = {.units = 1}} {
  if (runner_.checkpoint == nullptr) return;
  (void)session.run(first);
  std::optional<JobRecord> stored = runner_.checkpoint->find(record_.name);
  if (!stored || stored->units[0].frontier.empty()) return;
  const Value position = decode(stored->units[0].frontier);
  if (Items items(position); items.text() == table_) {
    rows_ = items.word();
    mark_ = {items.word(), items.word()};
  }
}

void Bookmark::pass(std::uint64_t rows, Output& output) {
  if (Clock::now() - saved_ >= runner_.save_every) save(rows, output);
}

void Bookmark::save(std::uint64_t rows, Output& output) {
  if (runner_.checkpoint == nullptr) return;
  const Output::Mark now = output.mark();
  record_.units[0].frontier = encode(Value::List{table_, rows, now.bytes, now.tail_hash});
  runner_.checkpoint->put(record_, {0});
  runner_.checkpoint->flush();
  saved_ = Clock::now();
}

void Bookmark::finish() {
  if (runner_.checkpoint == nullptr) return;
  record_.units[0].frontier.clear();
  runner_.checkpoint->put(record_, {0});
}

}  // namespace census::detail
