# Shared by the scripts in this folder. Nothing here writes to standard output.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build/release

# Debian 12 names.
build_packages=(g++ cmake ninja-build pkg-config libcli11-dev libfmt-dev libgmp-dev libhwy-dev
  libsqlite3-dev libsqlitecpp-dev libssl-dev libtbb-dev libtomlplusplus-dev nlohmann-json3-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libopenmpi-dev openmpi-bin
  procps sqlite3 jq stockfish)

say() { echo "${0##*/}: $*" >&2; }

# Installs those of the given packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "not a Debian system, so nothing is installed; the build needs the equivalents of: $*"
    return
  fi
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || {
      say "there is no sudo; as root, run: apt-get install ${missing[*]}"
      return 1
    }
    sudo=(sudo)
  fi
  "${sudo[@]}" apt-get -qq update >&2 </dev/null || say "could not refresh the package lists"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends -y "${missing[@]}" >&2 </dev/null
}

# Runs a command while no other script is building: array jobs start by the hundred.
locked() {
  mkdir -p "$root/build"
  (flock 9 && "$@" 9>&-) 9>"$root/build/lock"
}

# build_targets TARGET [CMAKE_OPTION...]
build_targets() {
  local target=$1
  shift
  install_packages "${build_packages[@]}" || return
  # A cache made in another folder is of no use after the checkout has moved.
  grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt" || set -- --fresh "$@"
  if [[ $# -gt 0 || ! -e $build/build.ninja ]]; then
    cmake -S "$root" --preset release --log-level=WARNING "$@" >&2 </dev/null || return
  fi
  cmake --build "$build" --target "$target" >&2 </dev/null
}
