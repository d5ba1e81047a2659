#!/bin/sh
# Checks the C++ sources. CXX chooses the compiler, which may be GCC or Clang.
#
#   native/tools/check.sh warnings                    everything compiles with no warning
#   native/tools/check.sh sanitizers [ENDINGS DEALS]  check.cpp passes under ASan and UBSan
set -eu

cd "$(dirname "$0")/.."
CXX=${CXX:-c++}
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

case ${1:-} in
warnings)
    headers=$("${PYTHON:-python3}" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    for source in *.cpp tools/*.cpp; do
        $CXX -std=c++17 -O2 -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow \
            -Werror -isystem "$headers" -c "$source" -o "$build/object.o"
    done
    echo "no warnings"
    ;;
sanitizers)
    $CXX -std=c++17 -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
        tools/check.cpp portable.cpp avx2.cpp -o "$build/check"
    "$build/check" "${2:-2000}" "${3:-20}"
    ;;
*)
    echo "usage: $0 warnings | sanitizers [ENDINGS DEALS]" >&2
    exit 2
    ;;
esac
