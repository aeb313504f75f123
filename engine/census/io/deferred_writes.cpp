#include <census/io/deferred_writes.hpp>

#include <utility>

namespace census::detail {
namespace {

thread_local DeferredWrites* collector = nullptr;

bool lies_within(std::string_view part, std::string_view whole) {
  const std::less_equal<> is_in_order;
  return is_in_order(whole.data(), part.data()) &&
         is_in_order(part.data() + part.size(), whole.data() + whole.size());
}

}  // namespace

void DeferredWrites::submit(std::string_view bytes, Write write) {
  if (collector == nullptr || !lies_within(bytes, collector->text_)) return write();
  collector->writes_.push_back(std::move(write));
}

void DeferredWrites::collect(std::string_view text, const std::function<void()>& hand_over) {
  text_ = text;
  DeferredWrites* const outer = std::exchange(collector, this);
  try {
    hand_over();
  } catch (...) {
    collector = outer;
    throw;
  }
  collector = outer;
}

void DeferredWrites::run() {
  for (const Write& write : std::exchange(writes_, {})) write();
}

}  // namespace census::detail
