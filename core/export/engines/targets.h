#pragma once

#include "core/export/target.h"

namespace glint {

const Target &unityTarget();
const Target &unityUrpTarget();
const Target &monoGameTarget();
const Target &gamestudioTarget();
const Target &godotTarget();
const Target &threeTarget();

} // namespace glint
