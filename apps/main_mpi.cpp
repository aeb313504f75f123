#include <census/cli/run.hpp>
#include <census/enumerators/registry.hpp>

int main(int argc, char** argv) {
  return census::run_with_mpi(census::built_in_families(), argc, argv);
}
