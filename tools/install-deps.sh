#!/usr/bin/env bash
# usage: [LLVM_VERSION=N] tools/install-deps.sh build|test|full|lint...
#
# Installs what is missing for each named purpose. It uses apt where there is one (through sudo,
# unless run by root), and micromamba for the rest. With neither, it names what to install.
# The purpose full is what only tools/test.sh --full needs.
# Without LLVM_VERSION it takes the newest tested LLVM that is installed, or else on offer.
source "$(dirname "$0")/common.sh"
offer_help "$@"

# Purpose, Debian's package, conda-forge's or -, and a program or header that shows it is present.
packages="
build build-essential    -                  c++
build cmake              cmake              cmake
build ninja-build        ninja              ninja
build libhsa-runtime-dev rocr-runtime=6.3.3 hsa/hsa.h
build libjansson-dev     jansson            jansson.h
build libmsgpack-dev     msgpack-c          msgpack.h
build libzstd-dev        zstd               zstd.h
build zlib1g-dev         zlib               zlib.h
test  mlir-22-tools      -                  mlir-opt
test  hipcc              -                  hipcc
test  libamdhip64-dev    -                  hip/hip_runtime.h
test  ccache             ccache             ccache
test  file               file               file
test  git                git                git
test  groff-base         groff              groff
test  jq                 jq                 jq
test  pkg-config         pkg-config         pkg-config
test  python3            python             python3
lint  clang-format-22    -                  clang-format-22
lint  clang-tidy-22      -                  clang-tidy-22
lint  libclang-22-dev    -                  clang-tidy-22
lint  libclang-rt-22-dev -                  clang-tidy-22
lint  shellcheck         shellcheck         shellcheck
"

# Purpose, and Debian's package, with N for the version.
llvm_packages="
build clang-N lld-N llvm-N-dev
test  clang-tools-N llvm-N-tools libclang-N-dev libclang-rt-N-dev
"

# Purpose, folder under $HCPRINTF_DOWNLOADS, a file in it, and what to ask of conda-forge.
environments="
test rocm        lib/libamdhip64.so         hip-runtime-amd=6.3.3
test device-libs lib/amdgcn/bitcode/ockl.bc --no-deps rocm-device-libs=6.4.3
test llvm-23     bin/clang-23               clang-23=23.1
full triton      bin/python                 triton=3.6.0
lint linters     bin/mypy                   ruff=0.16 mypy=2.3
"

note() { printf '%s: %s\n' "${0##*/}" "$1" >&2; }
has() { command -v "$1" >/dev/null; }
has_apt() { has apt-get && has dpkg-query; }

# Prints the rows of a table that serve the purposes, without that column.
rows() { sed -nE "s/^($purposes) +//p" <<<"$1"; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    has sudo || fail "as root, run: $*"
    sudo "$@"
  fi
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

is_on_offer() {
  [[ -v is_updated ]] || as_root apt-get update -qq || note "going on with apt's old lists"
  is_updated=
  [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]
}

apt_install() {
  local package missing=()
  for package; do
    if is_installed "$package"; then
      continue
    elif is_on_offer "$package"; then
      missing+=("$package")
    else
      note "apt has no $package, so what needs it will be left out"
    fi
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# conda_install FOLDER FILE REQUEST...: makes the folder, unless it holds that file.
conda_install() {
  local folder=$HCPRINTF_DOWNLOADS/$1 sign=$2
  shift 2
  local command=(micromamba create -y -q -p "$folder" --override-channels -c conda-forge "$@")
  if [[ -e $folder/$sign ]]; then
    return
  elif has micromamba; then
    echo "Installing $* into $folder"
    "${command[@]}" </dev/null
  else
    note "with micromamba, this would run: ${command[*]}"
  fi
}

is_present() {
  if [[ $1 == *.h ]]; then cc -E -include "$1" -x c /dev/null &>/dev/null; else has "$1"; fi
}

# Without apt: if anything for a purpose is missing, conda-forge supplies the whole set.
install_without_apt() {
  local purposes=$1 debian conda sign request=() missing=() unavailable=()
  while read -r debian conda sign; do
    [[ $conda == - ]] || request+=("$conda")
    if is_present "$sign"; then
      continue
    elif [[ $conda != - ]] && has micromamba; then
      missing+=("$conda")
    else
      unavailable+=("$debian")
    fi
  done < <(rows "$packages")
  ((${#missing[@]} == 0)) || conda_install "$purposes-tools" conda-meta/history "${request[@]}"
  ((${#unavailable[@]} == 0)) ||
    note "missing: your system's equivalents of these Debian packages: ${unavailable[*]}"
}

install_packages() {
  local purpose names
  if has_apt; then
    mapfile -t names < <(rows "$packages" | cut -d ' ' -f 1)
    apt_install "${names[@]}"
  else
    for purpose in ${purposes//|/ }; do install_without_apt "$purpose"; done
  fi
}

# The package named clang would bring another C library, so this takes clang-N and names it.
install_conda_llvm() {
  local bin=$HCPRINTF_DOWNLOADS/llvm-$1/bin
  conda_install "llvm-$1" bin/llvm-config \
    "llvmdev=$1" "lld=$1" "clang-$1=*=default*" "clang-tools=$1=default*"
  [[ -d $bin ]] || return 0
  ln -sf "clang-$1" "$bin/clang"
  ln -sf "clang-$1" "$bin/clang++"
  [[ $purposes != *test* ]] || conda_install lit bin/lit lit
}

install_llvm() {
  local version names prefix
  if prefix=$(llvm_config --prefix); then
    version=$(llvm_config --version)
    versions=("${version%%.*}")
  fi
  # An LLVM that apt did not install is taken as it is.
  if has_apt && [[ -z $prefix || $prefix == /usr/lib/llvm-* ]]; then
    for version in "${versions[@]}"; do
      if is_installed "llvm-$version-dev" || is_on_offer "llvm-$version-dev"; then
        read -ra names <<<"$(rows "${llvm_packages//-N/-$version}" | tr '\n' ' ')"
        apt_install "${names[@]}"
        return
      fi
    done
  fi
  if [[ -z $prefix || $prefix -ef $HCPRINTF_DOWNLOADS/llvm-${versions[0]} ]]; then
    install_conda_llvm "${versions[0]}"
  fi
  llvm_config --version >/dev/null ||
    fail "install micromamba, or put the llvm-config of LLVM ${LLVM_VERSION:-18 to 22} on PATH"
}

(($#)) || fail "name a purpose: build, test, full or lint" 2
for purpose; do
  [[ $purpose =~ ^(build|test|full|lint)$ ]] || fail "'$purpose' is not build, test, full or lint" 2
done
purposes=$(IFS='|' && echo "$*")
install_packages
install_llvm
# Without micromamba the tests that need these are skipped, so that alone is no failure.
while read -ra words; do
  conda_install "${words[@]}"
done < <(rows "$environments")
