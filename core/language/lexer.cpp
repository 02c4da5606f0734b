#include "core/language/lexer.h"

#include "core/base/text.h"
#include "core/language/function_library.h"
#include "core/language/preprocessor.h"

namespace glint::language {
namespace {

/// Unity's own, as far as an effect has any use for them.
const QString predefinedMacros = R"(
#define _SinTime sin(_Time.y * float4(0.125, 0.25, 0.5, 1.0))
#define _CosTime cos(_Time.y * float4(0.125, 0.25, 0.5, 1.0))
#define TEXTURE2D(texture) sampler2D texture
#define SAMPLER(sampler)
#define SAMPLE_TEXTURE2D(texture, sampler, uv) tex2D(texture, uv)
#define UNITY_DECLARE_TEX2D(texture) sampler2D texture
#define UNITY_SAMPLE_TEX2D(texture, uv) tex2D(texture, uv)
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name
#define CBUFFER_START(name)
#define CBUFFER_END
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_LOOP
#define UNITY_UNROLL
)";

void requireLibraryFile(const QString &name, const Place &place)
{
    if (libraryFileNames().contains(name))
        return;
    if (name.startsWith("glint/"))
        reject(place, "Glint's library has no such file; expected " + alternatives(libraryFileNames()));
    reject(place, R"(an effect cannot read other files than Glint's own, such as "glint/noise.hlsl"; )"
                  "paste in the functions that it needs");
}

bool readsProperties(Scanner &scanner, QList<DeclaredProperty> &properties)
{
    if (scanner.isAt(u"Shader \"") || scanner.isAt(u"CGPROGRAM"))
        scanner.fail("this is a Unity shader; Convert to an Effect, in the editor, makes an effect of it");
    if (!scanner.isAt(u"Properties") || Scanner(scanner).takeName() != "Properties")
        return false;
    scanner.takeName();
    properties += readEffectProperties(scanner);
    return true;
}

} // namespace

Tokens tokenize(const QString &file, const QString &text)
{
    static const Macros predefined = [] {
        Preprocessor preprocessor({}, Flavor::Effect, {}, {});
        preprocessor.read({{}, predefinedMacros});
        return preprocessor.macros();
    }();
    Tokens tokens;
    QStringList keywords; // No pragma changes what code means, but some declare what Unity sets for each material.
    const Preprocessor::Hooks hooks{
        .include =
            [&](const QString &name, const Position &at) {
                requireLibraryFile(name, placeOf(file, at));
                tokens.includes.append({name, at});
            },
        .pragma =
            [&](const QString &pragma, const Position &) {
                if (pragma.startsWith("shader_feature") || pragma.startsWith("multi_compile"))
                    keywords += pragma.split(' ').mid(1);
            },
        .undefinedName =
            [&](const Mention &tested) {
                if (keywords.contains(tested.name))
                    reject(placeOf(file, tested.at), untestableCause(tested.name));
                tokens.undefinedNames.append(tested);
            },
        .readsOther = [&](Scanner &scanner) { return readsProperties(scanner, tokens.properties); }};
    Preprocessor preprocessor(file, Flavor::Effect, predefined, hooks);
    preprocessor.read({file, text});
    tokens.code = preprocessor.tokens();
    return tokens;
}

} // namespace glint::language
