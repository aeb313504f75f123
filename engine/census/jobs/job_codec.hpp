#pragma once

#include <census/io/codec.hpp>
#include <census/problem/job.hpp>
#include <census/problem/job_record.hpp>
#include <census/problem/tally.hpp>

// What jobs store and send, as text. Every decoder throws UsageError on text that no encoder gave.
namespace census::detail {

/// A job as a command line, with the hash of any input file. Equal names are equal jobs.
/// Options at their defaults are left out, so that a family may gain options.
std::string name_of(const Job& job);
Value job_value(const Job& job);
Job job_from(const Value& value, const Registry& families, const Runtime& runtime);
Job job_from(const JobRecord& record, const Registry& families, const Runtime& runtime);
/// The options of a stored job that are not at their defaults.
Record options_of(const JobRecord& record);

/// How the names of this job start, whatever its model's fingerprint and its question are.
std::string name_before_model(const Job& job);
/// Whether two jobs have these names because the same options gave them different models.
bool differ_in_model_alone(std::string one, std::string other);
inline constexpr const char* kOtherModel =
    "; the options are the same, but an included file has changed, or another version of census or "
    "of MiniZinc has read the input differently";
/// The job with the model that was saved in this record, if it is then the record's job.
std::optional<Job> with_saved_model(const Job& job, const JobRecord& record,
                                    const Runtime& runtime);

/// The names of these jobs, to be shown together. An option that one of them sets is shown for all
/// of its family, even at its default.
std::vector<std::string> labels_of(const std::vector<const JobRecord*>& records,
                                   const Registry& families, const Runtime& runtime);

Value answer_value(const Answer& answer);
Answer answer_from(const Value& value);

Value tally_value(const Tally& tally);
Tally tally_from(const Value& value);

}  // namespace census::detail
