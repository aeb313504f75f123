// What every reader of users' text owes them.

#include "support/shell.hpp"
#include "targets.hpp"

namespace census::test {
namespace {

using Readers = Shell;

TEST_F(Readers, TheFuzzersCorpusIsAcceptedOrRefusedAsItsNamesSay) {
  for (const std::string& target : fuzz::targets()) {
    int files = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(CENSUS_SOURCE_DIR "/fuzz/corpus/" + target)) {
      ++files;
      EXPECT_EQ(fuzz::accepts(target, read(entry.path())),
                !entry.path().filename().string().starts_with("bad-"))
          << entry.path();
    }
    EXPECT_GT(files, 0) << target;
  }
}

TEST_F(Readers, InputPastALimitIsRefusedUnderACapOnMemory) {
  // ASan reserves terabytes of addresses.
  const std::string cap = std::string_view(CENSUS_CXX_FLAGS).find("sanitize") == std::string::npos
                              ? "ulimit -v 2000000; "
                              : "";
  const auto repeated = [](const std::string& text, int times) {
    return "$(printf '" + text + "%.0s' {1.." + std::to_string(times) + "})";
  };
  const std::vector<std::array<std::string, 2>> cases{
      {"census verify huge", "MiB"},
      {"census verify pawns --bfile huge", "MiB"},
      {"census count cover --file huge", "MiB"},
      {"census count cover --file /dev/zero", "/dev/zero"},
      {"census count magic --file huge", "MiB"},
      {"census count solitaire --file huge", "MiB"},
      {"census bench --suite huge", "MiB"},
      {"census bench --compare huge", "MiB"},
      {"census status huge", "not a valid checkpoint"},
      {"echo \"a = " + repeated("[", 100'000) + "\" >f; census verify f", "f:1"},
      {"echo \"a" + repeated(".a", 100'000) + " = 1\" >f; census count magic --file f", "f:1"},
      {"echo \"" + repeated("[", 100'000) + "\" >f; census bench --compare f", "f"},
      {"echo 1 " + repeated("9", 100'001) + " >f; census verify pawns --bfile f", "digits"},
      {"seq 1000001 | paste -s >f; census count cover --file f", "items"},
      {"echo " + repeated("o", 100'000) + " >f; census count solitaire --file f", "64"},
      {"census verify pawns --claimed " + repeated("(", 50'000), "nested"},
      {"census verify pawns --claimed 9^9^9^9", "bits"},
      {"census verify josephus --n 1..1e18 --claimed 1", "rows"},
      {"census count perft --fen " + repeated("8/", 50'000), "--fen"},
      {"census count linear --equations " + repeated("a<9;", 20'000), "64"},
      {"census count digits --digits " + repeated("1", 50'000), "36"},
  };
  EXPECT_EQ(output("truncate -s 300M huge"), "");
  for (const auto& [script, cause] : cases)
    expect_refusal(cap + script + (script.ends_with("status huge") ? "" : " --threads 1"), cause);
}

}  // namespace
}  // namespace census::test
