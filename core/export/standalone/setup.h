#pragma once

#include "core/export/target.h"
#include "core/formats/json/json.h"
#include "core/shading/program.h"

namespace glint {

/// How a graphics interface wants its matrices and images.
struct Conventions
{
    bool isDirect3D = false;    ///< Depth runs from 0 to 1, V from an image's top, and all matrices are 4x4.
    bool isVectorFirst = false; ///< mul(v, M)
};

/// The program of a standalone target. Its `data` also has what the plumbing of all of them needs.
Program standaloneProgram(const Subject &subject, ProgramStyle style, Conventions conventions);

/// "Red.json", or "Red-hlsl.json" in a folder where the first belongs to a shader of the other language.
QString setupFile(const Subject &subject, Conventions conventions);

/// The .json: the numbers to upload, the images to bind and the render state. The images are added to the bundle.
Json describeSetup(const Subject &subject, const Program &program, Conventions conventions, Bundle &bundle);

/// A trial with all that the subject's .json says, and no code yet.
Trial readSetup(const Subject &subject, const ExportedFiles &files, Conventions conventions);

} // namespace glint
