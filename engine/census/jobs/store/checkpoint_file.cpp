// Every value is stored as text, since SQLite would turn a large integer into a float. Each row
// ends with a checksum of itself, and the file's one row holds the sum of all others, so that
// neither a changed row nor a lost one goes unseen.

#include <census/jobs/store/checkpoint_file.hpp>

#include <census/base/error.hpp>
#include <census/jobs/job_codec.hpp>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <filesystem>

namespace census::detail {
namespace {

constexpr int kApplicationId = 0x63656E73;  // "cens"
constexpr int kFormat = 1;
constexpr int kBusyMilliseconds = 30'000;
constexpr const char* kSchema = R"(
CREATE TABLE file (shard TEXT, shards TEXT, rows TEXT, checksum TEXT);
CREATE TABLE jobs (id TEXT PRIMARY KEY, name TEXT, job TEXT, checksum TEXT);
CREATE TABLE progress (job TEXT PRIMARY KEY, cut TEXT, seconds TEXT, cpu_seconds TEXT, work_left TEXT, answer TEXT, checksum TEXT);
CREATE TABLE units (job TEXT, unit TEXT, count TEXT, digest TEXT, rest TEXT, frontier TEXT, host TEXT, version TEXT, checksum TEXT,
                    PRIMARY KEY (job, unit)) WITHOUT ROWID;
)";

using Row = std::vector<std::string>;

std::uint64_t checksum(const Row& row) {
  std::uint64_t sum = 0;
  for (const std::string& cell : row) sum = mix(sum ^ hash_of(cell));
  return sum;
}

std::uint64_t word_of(const std::string& cell, int base = 10) {
  return std::strtoull(cell.c_str(), nullptr, base);
}

Row progress_row(std::size_t id, const JobRecord& record) {
  const UnitPlan& plan = record.plan;
  return {std::to_string(id),
          encode(Value::List{plan.tree_version, plan.wanted, plan.units, plan.fingerprint}),
          fmt::format("{}", record.seconds),
          fmt::format("{}", record.cpu_seconds),
          fmt::format("{}", record.work_left),
          record.answer};
}

void read_progress(const Row& row, JobRecord& record) {
  const Value stored = decode(row.at(1));
  Items plan(stored);
  record.plan = {plan.word(), static_cast<std::uint32_t>(plan.word()),
                 static_cast<std::uint32_t>(plan.word()), plan.word()};
  record.seconds = std::strtod(row.at(2).c_str(), nullptr);
  record.cpu_seconds = std::strtod(row.at(3).c_str(), nullptr);
  record.work_left = std::strtod(row.at(4).c_str(), nullptr);
  record.answer = row.at(5);
}

/// The count and the digest have columns of their own, for those who read the file with SQL.
Row unit_row(std::size_t id, std::uint32_t number, const UnitRecord& unit) {
  const Value::List tally = tally_value(unit.tally).as<Value::List>();
  return {std::to_string(id),
          std::to_string(number),
          tally[0].text(),
          digest_text(unit.tally.digest),
          encode(Value::List(tally.begin() + 2, tally.end())),
          unit.frontier,
          unit.hosts,
          unit.version};
}

UnitRecord read_unit(const Row& row, bool is_intact) {
  Value::List tally{decode(row.at(2)), word_of(row.at(3), 16)};
  const Value rest = decode(row.at(4));
  for (Items items(rest); !items.empty();) tally.push_back(items.value());
  return {tally_from(tally), row.at(5), row.at(6), row.at(7), is_intact};
}

}  // namespace

class CheckpointFile::Database {
 public:
  explicit Database(std::string path) : path_(std::move(path)) {}

  std::optional<Contents> read(bool tolerant) {
    try {
      if (!std::filesystem::is_regular_file(path_)) throw UsageError("it is not a regular file");
      // An absolute path, lest a name such as `:memory:` mean something else.
      database_.emplace(std::filesystem::absolute(path_).string(), SQLite::OPEN_READWRITE,
                        kBusyMilliseconds);
      const SQLite::Transaction snapshot(*database_);
      if (is_empty()) return {};
      Contents contents = read_tables();
      if (!tolerant && !contents.is_intact)
        throw UsageError("its checksums do not match, so it has been altered or damaged");
      return contents;
    } catch (const SQLite::Exception& error) {
      if (is_io_failure(error)) fail(error);
      throw UsageError("{} is not a valid checkpoint: {}", path_, error.what());
    } catch (const UsageError& error) {
      throw UsageError("{} is not a valid checkpoint: {}", path_, error.what());
    } catch (const std::out_of_range&) {
      throw UsageError("{} is not a valid checkpoint: a row or a column is missing", path_);
    }
  }

  void change(Shard shard, const std::function<void()>& write) {
    const std::uint64_t sum = sum_;
    try {
      SQLite::Transaction transaction(*database_);
      if (!has_schema_) {
        database_->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                    kApplicationId, kFormat, kSchema));
      }
      write();
      database_->exec("DELETE FROM file");
      insert("file", {std::to_string(shard.index), std::to_string(shard.of), digest_text(sum_)});
      transaction.commit();
      has_schema_ = true;
    } catch (const SQLite::Exception& error) {
      sum_ = sum;
      fail(error);
    }
  }

  /// A row is known by its table and its first `key_cells` cells.
  void store(const std::string& table, std::size_t key_cells, const Row& row) {
    const std::string where = table == "jobs"  ? "id = ?"
                              : key_cells == 1 ? "job = ?"
                                               : "job = ? AND unit = ?";
    SQLite::Statement& old =
        prepared(fmt::format("SELECT checksum FROM {} WHERE {}", table, where));
    for (std::size_t i = 0; i < key_cells; ++i) old.bind(static_cast<int>(i) + 1, row[i]);
    while (old.executeStep()) sum_ -= word_of(old.getColumn(0).getString(), 16);
    sum_ += insert(table, row);
  }

  void drop_units(std::size_t id) {
    SQLite::Statement old(*database_,
                          fmt::format("DELETE FROM units WHERE job = '{}' RETURNING checksum", id));
    while (old.executeStep()) sum_ -= word_of(old.getColumn(0).getString(), 16);
  }

 private:
  static bool is_io_failure(const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    return code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_NOMEM ||
           code == SQLITE_BUSY;
  }

  [[noreturn]] void fail(const SQLite::Exception& error) const {
    throw ResourceError("cannot use the checkpoint {}: {}; its last saved state is kept", path_,
                        error.what());
  }

  std::int64_t pragma(const std::string& name) {
    return database_->execAndGet("PRAGMA " + name).getInt64();
  }

  bool is_empty() {
    const std::uint64_t bytes = pragma("page_count") * pragma("page_size");
    if (bytes != std::filesystem::file_size(path_))
      throw UsageError("its size is wrong, so it has been cut short or added to");
    if (bytes == 0) return true;
    if (pragma("application_id") != kApplicationId)
      throw UsageError("it is another program's database");
    if (const std::int64_t format = pragma("user_version"); format != kFormat) {
      throw UsageError("it has format {}, and this version reads format {}", format, kFormat);
    }
    if (database_->execAndGet("PRAGMA integrity_check(1)").getString() != "ok")
      throw UsageError("its pages are damaged");
    has_schema_ = true;
    return false;
  }

  /// Calls `use(row, is_intact)` for each row of a table, and says whether all were intact.
  bool for_rows(const std::string& table, const std::function<void(const Row&, bool)>& use) {
    bool are_intact = true;
    for (SQLite::Statement rows(*database_, "SELECT * FROM " + table); rows.executeStep();) {
      Row row;
      for (int i = 0; i < rows.getColumnCount(); ++i) row.push_back(rows.getColumn(i).getString());
      const std::string stored_checksum = row.back();
      row.pop_back();
      const bool is_intact = digest_text(checksum(row)) == stored_checksum;
      are_intact &= is_intact;
      use(row, is_intact);
      if (table != "file") sum_ += checksum(row);
    }
    return are_intact;
  }

  Contents read_tables() {
    Contents contents;
    const auto record_of = [&](const Row& row) -> JobRecord& {
      return contents.jobs.at(contents.order.at(word_of(row.at(0))));
    };
    contents.is_intact &= for_rows("jobs ORDER BY id + 0", [&](const Row& row, bool) {
      contents.order.push_back(row.at(1));
      contents.jobs[row.at(1)] = {.name = row.at(1), .job = row.at(2)};
    });
    contents.is_intact &=
        for_rows("progress", [&](const Row& row, bool) { read_progress(row, record_of(row)); });
    contents.is_intact &= for_rows("units", [&](const Row& row, bool is_intact) {
      record_of(row).units[word_of(row.at(1))] = read_unit(row, is_intact);
    });

    // The table `file` must have one row, which holds the sum of the checksums read above. That is
    // how a row that was deleted or added is noticed.
    std::vector<std::string> stored_sums;
    contents.is_intact &= for_rows("file", [&](const Row& row, bool) {
      contents.shard = {static_cast<std::uint32_t>(word_of(row.at(0))),
                        static_cast<std::uint32_t>(word_of(row.at(1)))};
      stored_sums.push_back(row.at(2));
    });
    contents.is_intact &= stored_sums == std::vector{digest_text(sum_)};
    return contents;
  }

  SQLite::Statement& prepared(const std::string& sql) {
    SQLite::Statement& statement = statements_.try_emplace(sql, *database_, sql).first->second;
    statement.tryReset();
    return statement;
  }

  std::uint64_t insert(const std::string& table, const Row& row) {
    std::string slots = "?";
    for (std::size_t i = 0; i < row.size(); ++i) slots += ", ?";
    SQLite::Statement& statement =
        prepared(fmt::format("REPLACE INTO {} VALUES ({})", table, slots));
    int column = 0;
    for (const std::string& cell : row) statement.bind(++column, cell);
    statement.bind(++column, digest_text(checksum(row)));
    statement.exec();
    return checksum(row);
  }

  std::string path_;
  std::optional<SQLite::Database> database_;
  std::map<std::string, SQLite::Statement> statements_;
  std::uint64_t sum_ = 0;
  bool has_schema_ = false;
};

CheckpointFile::CheckpointFile(const std::string& path)
    : database_(std::make_unique<Database>(path)) {}
CheckpointFile::~CheckpointFile() = default;

std::optional<Contents> CheckpointFile::read(bool tolerant) { return database_->read(tolerant); }

void CheckpointFile::change(Shard shard, const std::function<void()>& write) {
  database_->change(shard, write);
}

void CheckpointFile::start_job(std::size_t id, const JobRecord& record) {
  database_->store("jobs", 1, {std::to_string(id), record.name, record.job});
  database_->drop_units(id);
}

void CheckpointFile::store_progress(std::size_t id, const JobRecord& record,
                                    const std::set<std::uint32_t>& units) {
  database_->store("progress", 1, progress_row(id, record));
  for (const std::uint32_t unit : units)
    database_->store("units", 2, unit_row(id, unit, record.units.at(unit)));
}

}  // namespace census::detail
