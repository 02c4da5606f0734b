# The toolchain and libraries that ./dev builds with.
name: glint
channels:
  - conda-forge
dependencies:
  # Libraries
  - qt6-main=6.11
  - assimp=6.0
  - nlohmann_json=3.12
  - spdlog=1.17
  - glm=1.0
  - cli11=2
  - inja=3
  - yaml-cpp=0.8
  - openexr=3
  - draco=1.5
  - meshoptimizer=1
  - eigen=3.4
  - libwebp-base=1
  - libvulkan-headers=1.4
  # Building
  - cxx-compiler
  - cmake>=3.28
  - ninja
  - ccache
  # Testing and linting
  - clang-tools=22
  - clang-22
  - clang-format=22
  - glslang=16
  - spirv-tools
  - shellcheck
  - actionlint
  - sel(linux): patchelf
  - sel(linux): libgl-devel
  - sel(linux): mesa-lavapipe
  - sel(linux): vulkan-validation-layers
