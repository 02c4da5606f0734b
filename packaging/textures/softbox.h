#pragma once

#include <QImage>

namespace glint::textures {

/// The panorama of a colourless photo studio, as floats. Its lamps stand where Glint's default lights do.
QImage softboxSky();

} // namespace glint::textures
