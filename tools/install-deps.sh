#!/usr/bin/env bash
# usage: [LLVM_VERSION=19|22] tools/install-deps.sh build|test|lint...
#
# Installs what is missing for each named purpose: with apt on Debian (through sudo, unless run by
# root), and with micromamba for what Debian lacks. Elsewhere it names what to install.
source "$(dirname "$0")/common.sh"
offer_help "$@"

# Purpose, Debian package, and a program or header that shows it is present on another system.
packages="
build build-essential       c++
build cmake                 cmake
build ninja-build           ninja
build clang-$llvm           clang
build lld-$llvm             ld.lld
build llvm-$llvm-dev        opt
build libhsa-runtime-dev    hsa/hsa.h
build libjansson-dev        jansson.h
build libmsgpack-dev        msgpack.h
build libzstd-dev           zstd.h
build zlib1g-dev            zlib.h
test  clang-tools-$llvm     clang-offload-bundler
test  llvm-$llvm-tools      FileCheck
test  mlir-22-tools         mlir-opt
test  hipcc                 hipcc
test  libamdhip64-dev       hip/hip_runtime.h
test  ccache                ccache
test  file                  file
test  git                   git
test  groff-base            groff
test  jq                    jq
test  pkg-config            pkg-config
test  python3               python3
lint  clang-format-22       clang-format-22
lint  clang-tidy-22         clang-tidy-22
lint  libclang-rt-22-dev    clang
lint  shellcheck            shellcheck
"

# Purpose, folder under $HCPRINTF_DOWNLOADS, a file in it, and what to ask of conda-forge.
environments="
test rocm        lib/libamdhip64.so         hip-runtime-amd=6.3.3
test device-libs lib/amdgcn/bitcode/ockl.bc --no-deps rocm-device-libs=6.4.3
lint linters     bin/mypy                   ruff=0.16 mypy=2.3
"

is_debian() { grep -qsx 'ID=debian' /etc/os-release; }

is_present() {
  local package=$1 sign=$2
  if is_debian; then
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]]
  elif [[ $sign == *.h ]]; then
    cc -E -include "$sign" -x c /dev/null &>/dev/null
  else
    PATH=$(llvm_config --bindir):$PATH command -v "$sign" >/dev/null
  fi
}

install_packages() {
  local purpose package sign missing=() as_root=()
  while read -r purpose package sign; do
    if [[ $purposes == *" $purpose "* ]] && ! is_present "$package" "$sign"; then
      missing+=("$package")
    fi
  done <<<"$packages"
  ((${#missing[@]})) || return 0

  is_debian || fail "install your system's equivalents of these Debian packages: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Without micromamba the tests that need these are skipped, so that alone is no failure.
install_environments() {
  local purpose folder sign request command
  while read -r purpose folder sign request; do
    folder=$HCPRINTF_DOWNLOADS/$folder
    [[ $purposes == *" $purpose "* && ! -e $folder/$sign ]] || continue
    read -ra request <<<"$request"
    command=(micromamba create -y -q -p "$folder" --override-channels -c conda-forge "${request[@]}")
    if command -v micromamba >/dev/null; then
      echo "Installing ${request[*]} into $folder"
      "${command[@]}" </dev/null
    else
      echo "Some checks need micromamba. Install it, then run: ${command[*]}" >&2
    fi
  done <<<"$environments"
}

(($#)) || fail "name a purpose: build, test or lint" 2
for purpose; do
  [[ $purpose =~ ^(build|test|lint)$ ]] || fail "'$purpose' is not build, test or lint" 2
done
purposes=" $* "
install_packages
llvm_config --version >/dev/null || fail "install LLVM $llvm, and put its llvm-config on PATH"
install_environments
