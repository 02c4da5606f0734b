#!/usr/bin/env bash
# bundle.sh BUILD: makes BUILD/package/glint-*.tar.xz, with the libraries of the environment in $GLINT_ENV.
set -euo pipefail
shopt -s inherit_errexit

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$1
name=glint-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-linux-$(uname -m)
top=$build/package/$name
private=$top/lib/glint
cd "$GLINT_ENV"

# What is loaded by name at run time, which no list of dependencies shows.
loaded=(
    lib/libvulkan.so.1 lib/libvulkan_lvp.so
    lib/qt6/plugins/platforms/libq{xcb,wayland,vkkhrdisplay}.so
    lib/qt6/plugins/imageformats/libq{gif,jpeg,svg,tiff,webp}.so
    lib/qt6/plugins/{iconengines,platforminputcontexts,platformthemes,xcbglintegrations}/*.so
    lib/qt6/plugins/wayland-{decoration-client/libbradient,shell-integration/libxdg-shell}.so
    lib/qt6/plugins/wayland-graphics-integration-client/libqt-plugin-wayland-egl.so
)
fonts=(fonts/DejaVuSans.ttf fonts/SourceCodePro-Regular.ttf)

rm -rf "$build/package"
cmake --install "$build" --prefix "$top" --strip >/dev/null

# All but the C library, which is the one that the environment leaves to the system.
mapfile -t linked < <(ldd "$top/bin/glint" "${loaded[@]}" |
    sed -n "s|^\s*\(\S*\) => $GLINT_ENV/.*|lib/\1|p" | sort -u)
for file in "${linked[@]}" "${loaded[@]}" "${fonts[@]}"; do
    install -D -m 644 "$file" "$private/${file#lib/}"
done
strip --strip-debug "$private"/lib{stdc++,gcc_s}.so.*

mv "$top/bin/glint" "$private/glint"
patchelf --force-rpath --set-rpath "\$ORIGIN" "$private/glint"
install "$here/launcher.sh" "$top/bin/glint"
install -m 644 "$here/fonts.conf" "$private/fonts"
printf '[Paths]\nPrefix = .\nPlugins = qt6/plugins\n' >"$private/qt.conf"
sed "s|$GLINT_ENV/lib|.|" share/vulkan/icd.d/lvp_icd.*.json >"$private/software-vulkan.json"

printf '%s\n' "${linked[@]}" "${loaded[@]}" "${fonts[@]}" >"$build/package/files.txt"
cmake -D "environment=$GLINT_ENV" -D "list=$build/package/files.txt" -D "destination=$top/share/doc/glint/licenses" \
    -P "$here/../licenses.cmake"

# Compressing is nearly all of this script's work. The fastest preset takes a sixth of the time of -3, and the filter
# for machine code wins back part of the size. For the smallest archive, set XZ_OPT=-9.
fast="-T0 --block-size=16MiB"
[[ $(uname -m) != x86_64 ]] || fast+=" --x86"
XZ_OPT=${XZ_OPT:-$fast --lzma2=preset=0} tar -C "$build/package" --owner=0 --group=0 --sort=name \
    -cJf "$top.tar.xz" "$name"
rm -rf "$top" "$build/package/files.txt"
echo "$top.tar.xz"
