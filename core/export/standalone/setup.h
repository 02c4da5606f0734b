#pragma once

#include "core/export/target.h"
#include "core/json/json.h"
#include "core/shading/program.h"

namespace glint {

/// How a graphics interface wants its matrices and images.
struct Conventions
{
    bool isDirect3D = false;    ///< Depth runs from 0 to 1, V from an image's top, and all matrices are 4x4.
    bool isVectorFirst = false; ///< mul(v, M)
};

/// The program of a standalone target. Its `data` also has what the plumbing of all of them needs.
Program standaloneProgram(const ExportJob &job, ProgramStyle style, Conventions conventions);

/// "Red.json", or "Red-hlsl.json" in a folder where the first belongs to a shader of the other language.
QString setupFile(const ExportJob &job, Conventions conventions);

/// The .json: the numbers to upload, the images to bind and the render state. The images are added to the bundle.
Json describeSetup(const ExportJob &job, const Program &program, Conventions conventions, Bundle &bundle);

/// A trial with all that the job's .json says, and no code yet.
Trial readSetup(const ExportJob &job, const ExportedFiles &files, Conventions conventions);

} // namespace glint
