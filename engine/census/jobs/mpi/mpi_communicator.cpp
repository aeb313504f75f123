#include <census/jobs/mpi/mpi_communicator.hpp>

#include <census/base/cancellation.hpp>
#include <census/layers/store/block.hpp>

#include <malloc.h>
#include <mpi.h>

#include <climits>
#include <stdexcept>
#include <thread>

namespace census::detail {
namespace {

/// MPI's own wait would spin on a core that a pass or another rank may need.
void wait_for(MPI_Request& request) {
  using namespace std::chrono_literals;
  const Clock::time_point start = Clock::now();
  for (int is_done = 0; MPI_Test(&request, &is_done, MPI_STATUS_IGNORE), is_done == 0;)
    Clock::now() - start < 200us ? std::this_thread::yield() : std::this_thread::sleep_for(50us);
}

/// It is used only once all ranks are in an exchange, so nothing else can take such a message.
constexpr int kTagOfExchange = 1000;

}  // namespace

MpiCommunicator::MpiCommunicator(std::function<bool()> summon) : summon_(std::move(summon)) {
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  // Otherwise each message's memory goes back to the kernel, and getting it again takes longer than
  // sending it.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not see that MPI_Test ends a request.
std::vector<std::string> MpiCommunicator::exchange(std::vector<std::string> messages) {
  std::vector<int> sent;
  sent.reserve(ranks_);
  for (const std::string& message : messages) {
    if (message.size() > INT_MAX) throw std::length_error("a message between ranks is too long");
    sent.push_back(static_cast<int>(message.size()));
  }
  std::vector<int> sizes(ranks_);
  std::vector<MPI_Request> requests(1);
  MPI_Ialltoall(sent.data(), 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD, requests.data());
  wait_for(requests[0]);

  // Each goes from its own string to its own, since packing them would take longer than sending.
  std::vector<std::string> received(ranks_);
  for (int turn = 0; turn < ranks_; ++turn) {
    const int rank = (rank_ + turn) % ranks_;
    received[rank].reserve(sizes[rank] + kSlack);
    received[rank].resize(sizes[rank]);
    MPI_Irecv(received[rank].data(), sizes[rank], MPI_CHAR, rank, kTagOfExchange, MPI_COMM_WORLD,
              &requests.emplace_back());
    MPI_Isend(messages[rank].data(), sent[rank], MPI_CHAR, rank, kTagOfExchange, MPI_COMM_WORLD,
              &requests.emplace_back());
  }
  for (MPI_Request& request : requests) wait_for(request);
  return received;
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

}  // namespace census::detail
