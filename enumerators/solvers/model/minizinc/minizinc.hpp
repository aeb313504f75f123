#pragma once

#include <census/platform/process.hpp>
#include <enumerators/solvers/model/flatzinc/flat_model.hpp>

#include <census/base/value.hpp>
#include <census/platform/temporary_folder.hpp>

// What is asked of the program `minizinc`.
namespace census::detail::csp {

/// In either case, since Windows may write `DATA.JSON`.
bool has_extension(const std::string& path, const char* extension);

/// A model as the user gave it.
struct Source {
  /// Whether it needs no flattening: by its name, or for another name than .mzn or .fzn by
  /// FlatZinc's own annotations.
  [[nodiscard]] bool is_flat() const;
  [[nodiscard]] bool has_json_data() const {
    return data_file && has_extension(data_file->path, ".json");
  }

  InputFile model;
  std::string data;
  std::optional<InputFile> data_file;
  Selection selection;
  bool is_cnf = false;
};

/// FlatZinc, and the model that was read from it.
struct Flattened {
  InputFile text;
  FlatModel model;  ///< Its names refer to the text.
  /// Optional: adds to an error the place in the user's files of any helper that it names.
  std::function<std::string(const std::string& error)> explain;
};

/// Runs `minizinc` on a source. It is given copies of the files, since a checkpoint holds those and
/// the originals may be gone, and it runs in the model's folder, where the includes are.
class MiniZinc {
 public:
  enum class Library : std::uint8_t {
    native,    ///< With the global constraints that census has.
    first,     ///< With those that version 0.1.0 had.
    standard,  ///< With MiniZinc's own decompositions of them.
  };
  using Files = std::map<std::string, std::string>;  ///< Texts by name.
  using LineUser = std::function<void(std::string_view line)>;

  MiniZinc(const Source& source, const Runtime& runtime);

  /// `items` are added to the model. Returns the warnings, and throws UsageError with the program's
  /// own message, which names the user's files.
  std::string run(std::vector<std::string> options,
                  const std::string& items,  // NOLINT(*-nodiscard)
                  const LineUser& on_line = {}) const;
  /// The FlatZinc of the model and these items, for a solver's name or configuration.
  InputFile compile(const std::string& solver, std::vector<std::string> options,
                    const std::string& items, const LineUser& on_line = {},
                    std::string* warnings = nullptr) const;
  /// Flattens the model with these items, and reads it. Its memory is added to `memory`.
  Flattened flatten(Library with, std::vector<std::string> options, const std::string& items,
                    Reservation& memory, const LineUser& on_line = {}) const;

  /// An item to add, which has these flattened after the model's own. They then cannot narrow the
  /// bounds that the model asks for.
  [[nodiscard]] std::string after_model(const std::string& items) const;

  /// Versions 2.8.0 to 2.9.2 drop the definition of a variable whose domain leaves it one value.
  /// For those this gives options that prevent it, at some cost, and for others none.
  [[nodiscard]] std::vector<std::string> options_to_keep_domains() const;

  /// Writes a library, and returns the path of a solver configuration that names it.
  [[nodiscard]] std::string library(Library which) const;
  [[nodiscard]] std::string library(const std::string& name, const Files& files) const;
  [[nodiscard]] const TemporaryFolder& folder() const { return folder_; }
  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Runtime& runtime() const { return runtime_; }
  [[nodiscard]] const std::filesystem::path& home() const { return home_; }

 private:
  const Source& source_;
  const Runtime& runtime_;
  TemporaryFolder folder_;
  std::filesystem::path home_;
  std::string data_path_;
};

/// These options, and those that make flattening keep the count and repeat itself.
std::vector<std::string> exactly(std::vector<std::string> options = {});

/// The text of a file of the solver library in library/.
std::string_view library_file(std::string_view name);

/// Has Gecode count the distinct values of a model's own variables, which are `counted`, without
/// printing them. An objective must lie within the bounds that are given. Nothing if its program is
/// not on the PATH, or fails.
std::optional<Integer> count_by_gecode(const Source& source, std::span<const std::string> counted,
                                       std::pair<Int, Int> objective, const Runtime& runtime);

/// Has another solver find all the solutions, and hands over each distinct value of the `counted`
/// expressions as MiniZinc prints it, with that of the statistic if there is one.
void for_outside_solutions(
    const Source& source, std::span<const std::string> counted, const std::string& solver,
    const Runtime& runtime,
    const std::function<void(const std::string& values, Int statistic)>& receive);

}  // namespace census::detail::csp
