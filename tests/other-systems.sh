#!/usr/bin/env bash
# other-systems.sh HEADERS macos|windows [PATTERN]: has clang read every unit of the build, or those that match, as
# it would for that system. Nothing is linked or run. clang-tidy reads the code that is for Windows alone.
#
# HEADERS is a conda-forge environment with libcxx-headers, and with zig_impl_linux-64, which carries the C headers
# of both systems. The other libraries' headers are those of GLINT_ENV. The build folder must be configured.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
headers=$1 system=$2 pattern=${3:-}
build=$root/build
work=$build/other-systems/$system
qt=$GLINT_ENV/include/qt6
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

prepare_macos() {
    local version
    version=$(sed -n 's/^set(CMAKE_OSX_DEPLOYMENT_TARGET \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
    flags+=("--target=arm64-apple-macos$version")
    mkdir -p "$work/include/QtGui" "$work/include/OpenGL"
    # Qt's headers are the same there, but for the features that it was configured with.
    sed -e 's/FEATURE_metal -1/FEATURE_metal 1/' -e 's/FEATURE_vulkan 1/FEATURE_vulkan -1/' \
        "$qt/QtGui/qtgui-config.h" >"$work/include/QtGui/qtgui-config.h"
    echo '#include <GL/gl.h>' >"$work/include/OpenGL/gl.h"
    touch "$work/include/OpenGL/"{glext,gl3,gl3ext}.h
}

prepare_windows() {
    local handle
    flags+=(--target=x86_64-w64-mingw32 -D_UCRT -DUNICODE -D_UNICODE -DNOMINMAX)
    mkdir -p "$work/include/QtGui"
    # Qt for Linux lacks these two headers.
    echo '#include <windows.h>' >"$work/include/qt_windows.h"
    for handle in HBITMAP HDC HGLRC HICON HINSTANCE HMONITOR HRGN HWND; do
        echo "typedef struct ${handle}__ *$handle;"
    done >"$work/include/QtGui/qwindowdefs_win.h"
    echo 'typedef HINSTANCE HMODULE;' >>"$work/include/QtGui/qwindowdefs_win.h"
}

add_include_folders() {
    local folder
    for folder in "$work/include" "$headers/include/c++/v1" "$(clang++-22 -print-resource-dir)/include" \
        "$headers/lib/zig/libc/include/any-$system-any" "$qt" "$qt"/Qt{Core,Gui,Widgets,Svg,Test,ShaderTools} \
        "$qt"/Qt{Core,Gui,ShaderTools}/6.*/{,Qt*} "$GLINT_ENV/include"{,/OpenEXR,/Imath,/eigen3}; do
        flags+=(-isystem "$folder")
    done
}

# The folder of the CMake target that a file belongs to.
target_of() {
    grep -oE '^(tests/|packaging/)?[a-z]+' <<<"$1"
}

# Each target precompiles what it does in a real build, so that no other header hides a missing one.
precompile() {
    local header
    header=$(find "$build/$1/CMakeFiles" -name cmake_pch.hxx | head -1)
    [[ -n $header ]] || return 0
    clang++-22 "@$work/flags" -fpch-instantiate-templates -x c++-header - -o "$work/${1//\//-}.pch" \
        <<<"#include \"$header\""
}

read_unit() {
    local target more=()
    target=$(target_of "$1")
    [[ ! -f $work/${target//\//-}.pch ]] || more+=(-include-pch "$work/${target//\//-}.pch")
    printf '#include "%s"\n' "$@" | clang++-22 "@$work/flags" "${more[@]}" -fsyntax-only -x c++ -
}

# The negative control: these headers must know what the oldest macOS lacks.
check_availability() {
    local code='#include <charconv>
void read(const char *text, double &number) { std::from_chars(text, text + 1, number); }'
    [[ $(clang++-22 "@$work/flags" -fsyntax-only -x c++ - <<<"$code" 2>&1) == *'is unavailable'* ]] ||
        { echo "other-systems: a function of macOS 26 went unnoticed" >&2 && exit 1; }
}

rm -rf "$work"
mkdir -p "$work/include"
# What moc wrote is for Linux's side of each #ifdef, so it is left out.
(cd "$root" && xargs grep -ohE '\w+\.moc\b' <"$build/units.txt") | (cd "$work/include" && xargs touch)
flags=(-std=c++23 -nostdinc -Wall -Wextra -Wno-missing-field-initializers -Wno-undefined-internal
    -Wno-unused-function -Werror "-I$root" -DQT_NO_DEBUG -DQT_{CORE,GUI,WIDGETS,TESTLIB}_LIB
    '-DGLINT_VERSION="0"' '-DGLINT_SOURCE_DIR="."')
"prepare_$system"
add_include_folders
printf "'%s'\n" "${flags[@]}" >"$work/flags"
[[ $system != macos ]] || check_availability
# The benchmarks and the engines' harness are for Linux alone.
units=$(grep -vE '^tests/(benchmarks|engines)/' "$build/units.txt" | grep -E "$pattern")

export build work
export -f target_of precompile read_unit
target_of "$units" | sort -u | xargs -n 1 -P "$jobs" bash -c 'precompile "$@"' precompile
xargs -L 1 -P "$jobs" bash -c 'read_unit "$@"' unit <<<"$units"
if [[ $system == windows ]]; then
    (cd "$root" && printf '%s\n' {app,core,render,tests/engines}/windows/*.cpp | xargs -I {} -P "$jobs" clang-tidy --quiet {} -- "${flags[@]}")
fi
echo "$system: $(wc -w <<<"$units") files compile"
