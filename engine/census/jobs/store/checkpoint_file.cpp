// Every value is stored as text, since SQLite would turn a large integer into a float. Each row
// ends with a checksum of itself, and the file's one row holds the sum of all others, so that
// neither a changed row nor a lost one goes unseen.

#include <census/jobs/store/checkpoint_file.hpp>

#include <census/base/error.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/jobs/store/connection.hpp>

#include <charconv>

namespace census::detail {
namespace {

constexpr int kApplicationId = 0x63656E73;  // "cens"
// A file has the first format until it holds decisions, so that earlier releases can still read it.
constexpr int kFirstFormat = 1;
constexpr int kFormatWithDecisions = 2;

constexpr const char* kSchema = R"(
CREATE TABLE file (shard TEXT, shards TEXT, rows TEXT, checksum TEXT);
CREATE TABLE jobs (id TEXT PRIMARY KEY, name TEXT, job TEXT, checksum TEXT);
CREATE TABLE progress (job TEXT PRIMARY KEY, cut TEXT, seconds TEXT, cpu_seconds TEXT, work_left TEXT, answer TEXT, checksum TEXT);
CREATE TABLE units (job TEXT, unit TEXT, count TEXT, digest TEXT, rest TEXT, frontier TEXT, host TEXT, version TEXT, checksum TEXT,
                    PRIMARY KEY (job, unit)) WITHOUT ROWID;
)";

using Cells = std::vector<std::string_view>;

std::uint64_t checksum(const Cells& row) {
  std::uint64_t sum = 0;
  for (const std::string_view cell : row) sum = mix(sum ^ hash_of(cell));
  return sum;
}

std::uint64_t word_of(std::string_view cell, int base = 10) {
  std::uint64_t word = 0;
  std::from_chars(cell.data(), cell.data() + cell.size(), word, base);
  return word;
}

double real_of(std::string_view cell) {
  double real = 0;
  std::from_chars(cell.data(), cell.data() + cell.size(), real);
  return real;
}

void read_progress(const Cells& row, JobRecord& record) {
  const Value stored = decode(row.at(1));
  Items plan(stored);
  record.plan = {plan.word(), static_cast<std::uint32_t>(plan.word()),
                 static_cast<std::uint32_t>(plan.word()), plan.word()};
  if (!plan.empty()) record.plan.decisions = plan.word();
  record.seconds = real_of(row.at(2));
  record.cpu_seconds = real_of(row.at(3));
  record.work_left = real_of(row.at(4));
  record.answer = row.at(5);
}

void read_unit(const Cells& row, bool is_intact, JobRecord& record) {
  Value::List tally{decode(row.at(2)), word_of(row.at(3), 16)};
  const Value rest = decode(row.at(4));
  for (Items items(rest); !items.empty();) tally.push_back(items.value());
  UnitRecord& unit = record.units[word_of(row.at(1))] = {tally_from(tally), std::string(row.at(5)),
                                                         std::string(row.at(6)),
                                                         std::string(row.at(7)), is_intact};
  if (tally.back().is<std::string>()) unit.extent = tally.back().as<std::string>();
}

/// About what a row takes once it has been read.
double bytes_of_row(const Cells& row) {
  double bytes = 300;
  for (const std::string_view cell : row) bytes += static_cast<double>(cell.size());
  return bytes;
}

void require_intact(bool is_intact) {
  if (!is_intact) throw UsageError("its checksums do not match, so it has been altered or damaged");
}

}  // namespace

CheckpointFile::CheckpointFile(const std::string& path, bool writes, bool has_locks,
                               const Runtime& runtime)
    : runtime_(runtime),
      connection_(std::make_unique<Connection>(path, writes, has_locks, runtime)) {}

CheckpointFile::~CheckpointFile() = default;

std::optional<Contents> CheckpointFile::read(bool tolerant) {
  std::optional<Contents> found;
  connection_->read([&] {
    if (is_empty()) return;
    Contents& contents = found.emplace();
    contents.memory = std::make_shared<Reservation>(runtime_, "holding the checkpoint");
    std::map<std::uint64_t, JobRecord*> by_id;
    const auto record_of = [&](const Row& row) -> JobRecord& {
      contents.memory->grow(bytes_of_row(row));
      return *by_id.at(word_of(row.at(0)));
    };
    contents.is_intact = check_all(
        contents.shard,
        [&](const Row& row, bool) {
          contents.memory->grow(bytes_of_row(row) + 2.0 * static_cast<double>(row.at(1).size()));
          const std::string name(row.at(1));
          by_id[word_of(row.at(0))] = &(contents.jobs[name] = {name, std::string(row.at(2))});
        },
        [&](const Row& row, bool) { read_progress(row, record_of(row)); },
        [&](const Row& row, bool is_intact) { read_unit(row, is_intact, record_of(row)); });
    for (const auto& [id, record] : by_id) contents.order.push_back(record->name);
    require_intact(tolerant || contents.is_intact);
  });
  return found;
}

// Format 1 has no index of the jobs' names, so a temporary table serves as one.
std::optional<CheckpointFile::Summary> CheckpointFile::open() {
  std::optional<Summary> found;
  connection_->read([&] {
    const bool has_nothing = is_empty();
    connection_->database().exec(
        "CREATE TEMP TABLE names (name TEXT PRIMARY KEY, id TEXT) WITHOUT ROWID");
    if (has_nothing) return;
    Summary& summary = found.emplace();
    const auto note_job = [&](const Row& row, bool) {
      if (row.at(0) == "0") summary.first_job = row.at(1);
      ++summary.jobs;
    };
    require_intact(check_all(summary.shard, note_job, {}, {}));
    connection_->database().exec("REPLACE INTO names SELECT name, id FROM jobs");
  });
  return found;
}

std::optional<std::size_t> CheckpointFile::id_of(const std::string& name) {
  std::optional<std::size_t> id;
  connection_->read([&] {
    SQLite::Statement& rows = connection_->prepared("SELECT id FROM names WHERE name = ?");
    for (rows.bind(1, name); rows.executeStep();) id = word_of(rows.getColumn(0).getText());
  });
  return id;
}

std::vector<JobRecord> CheckpointFile::definitions(const std::string& start) {
  std::vector<JobRecord> found;
  connection_->read([&] {
    found.clear();
    SQLite::Statement& ids =
        connection_->prepared("SELECT id FROM names WHERE name BETWEEN ?1 AND ?1 || '~'");
    for (ids.bind(1, start); ids.executeStep();) {
      const auto note = [&](const Row& row, bool) {
        found.push_back({std::string(row.at(1)), std::string(row.at(2))});
      };
      require_intact(for_rows(
          fmt::format("jobs WHERE id = '{}'", word_of(ids.getColumn(0).getText())), note, nullptr));
    }
  });
  return found;
}

void CheckpointFile::load(std::size_t id, JobRecord& record) {
  const std::string where = fmt::format(" WHERE job = '{}'", id);
  connection_->read([&] {
    const auto progress = [&](const Row& row, bool) { read_progress(row, record); };
    const auto unit = [&](const Row& row, bool) { read_unit(row, true, record); };
    require_intact(for_rows("progress" + where, progress, nullptr) &&
                   (record.plan.units == 0 || for_rows("units" + where, unit, nullptr)));
  });
}

bool CheckpointFile::change(Shard shard, const std::function<void()>& write) {
  const std::uint64_t old_sum = sum_;
  std::uint64_t new_sum = 0;
  const bool is_written = connection_->write([&] {
    if (!has_schema_) {
      connection_->database().exec(
          fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", kApplicationId,
                      kFirstFormat, kSchema));
    }
    try {
      write();
    } catch (...) {
      sum_ = old_sum;
      throw;
    }
    new_sum = std::exchange(sum_, old_sum);
    connection_->database().exec("DELETE FROM file");
    insert("file", {std::to_string(shard.index), std::to_string(shard.of), digest_text(new_sum)});
  });
  if (is_written) sum_ = new_sum;
  has_schema_ |= is_written;
  return is_written;
}

void CheckpointFile::start_job(std::size_t id, const JobRecord& record) {
  const std::string key = std::to_string(id);
  forget("jobs", "id = ?", {key});
  forget("units", "job = ?", {key});
  sum_ += insert("jobs", {key, record.name, record.job});
  SQLite::Statement& name = connection_->prepared("REPLACE INTO names VALUES (?, ?)");
  name.bind(1, record.name);
  name.bind(2, key);
  name.exec();
}

/// The count and the digest have columns of their own, for those who read the file with SQL.
void CheckpointFile::store_progress(std::size_t id, const JobRecord& record) {
  const std::string key = std::to_string(id);
  const UnitPlan& plan = record.plan;
  Value::List cut{plan.tree_version, plan.wanted, plan.units, plan.fingerprint};
  if (plan.is_by_decisions()) cut.emplace_back(plan.decisions);
  const auto has_extent = [](const auto& unit) { return !unit.second.extent.empty(); };
  if (std::ranges::any_of(record.units, has_extent))
    connection_->database().exec(fmt::format("PRAGMA user_version = {}", kFormatWithDecisions));
  forget("progress", "job = ?", {key});
  sum_ += insert("progress", {key, encode(cut), fmt::format("{}", record.seconds),
                              fmt::format("{}", record.cpu_seconds),
                              fmt::format("{}", record.work_left), record.answer});
  for (const auto& [number, unit] : record.units) {
    const std::string unit_key = std::to_string(number);
    Value::List tally = tally_value(unit.tally).as<Value::List>();
    if (!unit.extent.empty()) tally.emplace_back(unit.extent);
    forget("units", "job = ? AND unit = ?", {key, unit_key});
    sum_ += insert("units", {key, unit_key, tally[0].text(), digest_text(unit.tally.digest),
                             encode(Value::List(tally.begin() + 2, tally.end())), unit.frontier,
                             unit.hosts, unit.version});
  }
}

void CheckpointFile::store_outcome(std::size_t id, const JobRecord& outcome) {
  JobRecord record;
  const auto progress = [&](const Row& row, bool) { read_progress(row, record); };
  if (!for_rows(fmt::format("progress WHERE job = '{}'", id), progress, nullptr))
    throw UsageError("the checkpoint has been altered or damaged while this run was writing it");
  record.seconds = outcome.seconds;
  record.cpu_seconds = outcome.cpu_seconds;
  record.answer = outcome.answer;
  store_progress(id, record);
}

bool CheckpointFile::is_empty() {
  const auto pragma = [&](const std::string& name) {
    return connection_->database().execAndGet("PRAGMA " + name).getString();
  };
  const std::uint64_t bytes = word_of(pragma("page_count")) * word_of(pragma("page_size"));
  if (bytes != connection_->file_size())
    throw UsageError("its size is wrong, so it has been cut short or added to");
  if (bytes == 0) return true;
  if (word_of(pragma("application_id")) != kApplicationId)
    throw UsageError("it is another program's database");
  if (const std::string format = pragma("user_version");
      word_of(format) < kFirstFormat || word_of(format) > kFormatWithDecisions) {
    throw UsageError("it has format {}, and this version reads formats {} and {}", format,
                     kFirstFormat, kFormatWithDecisions);
  }
  if (pragma("integrity_check(1)") != "ok") {
    runtime_.check();
    throw UsageError("its pages are damaged");
  }
  has_schema_ = true;
  return false;
}

/// Hands over each row of a table, adds their checksums to any `sum`, and says whether all were
/// intact.
bool CheckpointFile::for_rows(const std::string& table, const RowUser& use, std::uint64_t* sum) {
  bool are_intact = true;
  for (SQLite::Statement rows(connection_->database(), "SELECT * FROM " + table);
       rows.executeStep();) {
    Row row;
    for (int i = 0; i < rows.getColumnCount(); ++i) {
      const char* const text = rows.getColumn(i).getText();
      row.emplace_back(text, rows.getColumn(i).getBytes());
    }
    const std::string_view stored = row.back();
    row.pop_back();
    const std::uint64_t found = checksum(row);
    const bool is_intact = digest_text(found) == stored;
    are_intact &= is_intact;
    if (use) use(row, is_intact);
    if (sum != nullptr) *sum += found;
  }
  return are_intact;
}

/// The table `file` must have one row, which holds the sum of the checksums of all other rows. That
/// is how a row that was deleted or added is noticed.
bool CheckpointFile::check_all(Shard& shard, const RowUser& job, const RowUser& progress,
                               const RowUser& unit) {
  sum_ = 0;
  bool is_intact = for_rows("jobs", job, &sum_);
  is_intact &= for_rows("progress", progress, &sum_);
  is_intact &= for_rows("units", unit, &sum_);
  std::vector<std::string> stored_sums;
  const auto note = [&](const Row& row, bool) {
    shard = {static_cast<std::uint32_t>(word_of(row.at(0))),
             static_cast<std::uint32_t>(word_of(row.at(1)))};
    stored_sums.emplace_back(row.at(2));
  };
  return for_rows("file", note, nullptr) && is_intact &&
         stored_sums == std::vector{digest_text(sum_)};
}

/// Deletes rows, and takes their checksums out of the sum.
void CheckpointFile::forget(const std::string& table, const std::string& where, const Row& key) {
  const auto statement = [&](std::string_view verb) -> SQLite::Statement& {
    SQLite::Statement& prepared =
        connection_->prepared(fmt::format("{} FROM {} WHERE {}", verb, table, where));
    for (std::size_t i = 0; i < key.size(); ++i)
      prepared.bind(static_cast<int>(i) + 1, std::string(key[i]));
    return prepared;
  };
  bool has_rows = false;
  for (SQLite::Statement& old = statement("SELECT checksum"); old.executeStep(); has_rows = true)
    sum_ -= word_of(old.getColumn(0).getText(), 16);
  if (has_rows) statement("DELETE").exec();
}

/// Returns the row's checksum. A cell may be a whole input file, so none is copied.
std::uint64_t CheckpointFile::insert(const std::string& table, const Row& row) {
  std::string slots;
  for (std::size_t i = 0; i < row.size(); ++i) slots += "CAST(? AS TEXT), ";
  SQLite::Statement& statement =
      connection_->prepared(fmt::format("INSERT INTO {} VALUES ({}?)", table, slots));
  int column = 0;
  for (const std::string_view cell : row)
    statement.bindNoCopy(++column, cell.data(), static_cast<int>(cell.size()));
  const std::uint64_t sum = checksum(row);
  statement.bind(++column, digest_text(sum));
  statement.exec();
  return sum;
}

}  // namespace census::detail
