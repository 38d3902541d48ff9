# shellcheck shell=bash disable=SC2034
# What the scripts share: the lists of dependencies, their installer, and the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${CMUTATE_BUILD_DIR:-$root/build}

# Packages of Debian and Ubuntu. With "package:program", that program on PATH will do, wherever it came from.
# @llvm@ stands for the version of LLVM.
build_packages=(
  g++:g++ cmake:cmake ninja-build:ninja npm:npm
  libclang-@llvm@-dev libfuzzer-@llvm@-dev llvm-@llvm@-dev libcli11-dev libcurl4-openssl-dev libfmt-dev libseccomp-dev
  libsqlite3-dev libyaml-cpp-dev nlohmann-json3-dev
)
test_build_packages=("${build_packages[@]}" libgmock-dev libgtest-dev librapidcheck-dev)

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

is_debian_or_derived() {
  grep -qsE '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release
}

is_installed() {
  if [[ $1 == *:* ]]; then
    command -v "${1#*:}" >/dev/null
  else
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
  fi
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Of the packages of libclang that are named on standard input, the oldest version that CMutate can use.
oldest_usable_llvm() {
  sed -nE 's/^libclang-([0-9]+)-dev\b.*/\1/p' | sort -n | awk '$1 >= 19 && !found { print; found = 1 }'
}

installed_llvm() {
  { dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' 'libclang-*-dev' 2>/dev/null || true; } |
    sed -n 's/^installed //p' | oldest_usable_llvm
}

# Installs those of the given packages that are missing.
install_packages() {
  local entry llvm missing=()
  llvm=$(installed_llvm)
  for entry in "$@"; do
    is_installed "${entry/@llvm@/${llvm:-19}}" || missing+=("${entry%:*}")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! is_debian_or_derived; then
    echo "This is neither Debian nor Ubuntu, so nothing is installed. You need your system's equivalents of:" \
      "${missing[*]/@llvm@/19}" >&2
    return 0
  fi
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "error: packages are missing, and there is no sudo. As root, run:" \
      "apt-get install ${missing[*]/@llvm@/${llvm:-19}}" >&2
    return 2
  fi
  as_root apt-get update -qq
  [[ -n $llvm ]] || llvm=$(apt-cache search --names-only '^libclang-[0-9]+-dev$' | oldest_usable_llvm)
  if [[ -z $llvm && ${missing[*]} == *@llvm@* ]]; then
    echo "This release has no LLVM 19 or later. Install one, and name its llvm-config in -DCMUTATE_LLVM_CONFIG." >&2
    mapfile -t missing < <(printf '%s\n' "${missing[@]}" | grep -v @llvm@)
  fi
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]/@llvm@/$llvm}"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]/@llvm@/$llvm}"
}

# Like install_packages, for packages that bring a service of their own name. Debian starts and enables it; this
# undoes both, but leaves alone a service that was installed before.
install_idle_services() {
  local package new=()
  for package in "$@"; do
    is_installed "$package" || new+=("$package")
  done
  install_packages "$@"
  for package in "${new[@]}"; do
    is_installed "$package" || continue
    as_root invoke-rc.d --quiet "$package" stop
    as_root update-rc.d "$package" disable
  done
}

# configure FOLDER [CMAKE_OPTION...]: the defaults apply only to a new folder, so that choices made there stay.
configure() {
  local folder=$1 llvm_config defaults=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    defaults=(-G Ninja -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=${CMUTATE_OPTIMISE:--O2} -DNDEBUG"
      -DCMAKE_UNITY_BUILD=ON -DCMUTATE_BUILD_TESTS=OFF)
    # Another version may be installed without its libclang.
    llvm_config=/usr/bin/llvm-config-$(installed_llvm)
    [[ ! -x $llvm_config ]] || defaults+=("-DCMUTATE_LLVM_CONFIG=$llvm_config")
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "${defaults[@]}" "$@"
}

# build_cmutate [CMAKE_OPTION...]
build_cmutate() {
  configure "$build_dir" "$@"
  cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# build_with_sanitizers FOLDER SANITIZERS TARGET...
build_with_sanitizers() {
  install_packages "${test_build_packages[@]}" clang-19 libclang-rt-19-dev
  configure "$1" -DCMUTATE_BUILD_TESTS=ON -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_CXX_FLAGS_RELEASE=-gline-tables-only "-DCMAKE_CXX_FLAGS=-fsanitize=$2 -fno-sanitize-recover=all"
  cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:3}"
}
