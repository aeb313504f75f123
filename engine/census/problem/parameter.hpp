#pragma once

#include <census/base/error.hpp>
#include <census/base/value.hpp>
#include <census/runtime/runtime.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace census {

/// A family's option, declared once. Its flag, help, validation and JSON follow from this.
struct Parameter {
  enum class Kind { integer, flag, text, file };
  enum class Declares { nothing, statistic, symmetry };

  static constexpr std::uint64_t kLargestFile = 256 << 20;

  std::string name;
  std::string help;
  Kind kind = Kind::integer;
  Value default_value;  ///< Null if the option may be left out.
  Integer least = 0;
  std::optional<Integer> most;
  bool allows_any = false;  ///< Whether `any` may be typed for an integer. It reads as null.
  std::string quantity;     ///< Optional: the default quantity when this option is given.
  char letter = 0;          ///< Optional: its short form on the command line, as in `-D`.
  /// Optional: a text may then be given several times on the command line, and is joined by this.
  std::string separator;
  /// What the family's model declares when this text is set. A question that names a statistic sets
  /// such an option to that name.
  Declares declares = Declares::nothing;
  std::string declared;  ///< That, in words, for the help.
  /// Optional, for a file that may hold many problems: the text of each. A table has a row for
  /// each.
  std::function<std::vector<std::string_view>(const InputFile&, const Record& options,
                                              const Runtime&)>
      entries;

  static Parameter integer(std::string name, Value default_value, Integer least,
                           std::optional<Integer> most, std::string help);
  static Parameter integer_or_any(std::string name, Value default_value, Integer least,
                                  std::optional<Integer> most, std::string help);
  static Parameter flag(std::string name, std::string help);
  static Parameter text(std::string name, Value default_value, std::string help);

  /// A path, or `-` for standard input. The file's content is the parameter's value.
  static Parameter file(std::string name, std::string help);

  /// What may be typed, such as "a whole number from 1 to 64, or any".
  [[nodiscard]] std::string allowed() const;
  /// `given`, which may be a string as typed, as a value of this kind. Throws UsageError.
  [[nodiscard]] Value accept(const Value& given, const Runtime& runtime) const;
};

struct CompiledModel;

/// A checked value for every parameter of a family, and the model that was compiled from them.
class Params : public Record {
 public:
  using Record::Record;

  [[nodiscard]] bool has(std::string_view name) const { return !at(name).is_null(); }
  /// Throws UsageError if the option was left out, as do those that give it as one type.
  [[nodiscard]] const Value& given(std::string_view name) const;
  [[nodiscard]] const Integer& integer(std::string_view name) const {
    return given(name).as<Integer>();
  }
  /// For a parameter whose range fits an int.
  [[nodiscard]] int number(std::string_view name) const;
  /// As `number`, or nothing for `any` or an option left out.
  [[nodiscard]] std::optional<int> optional_number(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const { return at(name).as<bool>(); }
  [[nodiscard]] const InputFile& file(std::string_view name) const {
    return given(name).as<InputFile>();
  }
  [[nodiscard]] const std::string& text(std::string_view name) const {
    return given(name).as<std::string>();
  }

  /// A change of any value drops the model.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  void set(std::string_view name, Value value) {
    model_ = nullptr;
    Record::set(name, std::move(value));
  }
  /// The family's model, which `Family::params` or a Job has compiled; see CompiledModel.
  template <class Model>
  [[nodiscard]] std::shared_ptr<const Model> model() const {
    auto made = std::dynamic_pointer_cast<const Model>(model_);
    CENSUS_ASSERT(made != nullptr);
    return made;
  }

  // The rest is internal.
  [[nodiscard]] const CompiledModel* compiled() const { return model_.get(); }
  void attach(std::shared_ptr<const CompiledModel> model) { model_ = std::move(model); }

  /// For a stored job, what its model `saved`. If it was stored with only the hash of its
  /// fingerprint, this is that text.
  Value saved_model;

 private:
  std::shared_ptr<const CompiledModel> model_;
};

}  // namespace census
