#include "core/conversion/effect_printing.h"

#include "core/language/printer.h"
#include "core/shading/library.h"

#include <map>

namespace glint::unity {
namespace {

using language::Declaration;
using language::Expression;

language::Dialect effectDialect()
{
    language::Dialect dialect = language::hlslDialect();
    useCombinedSamplers(dialect);
    dialect.upwardDerivative = "ddy(%1)";
    dialect.isEffect = true;
    dialect.takenGlobally = {"surface", "lighting",   "environment", "Surface",  "Light",   "Vertex",
                             "Pass",    "Properties", "PI",          "_SinTime", "_CosTime"};
    for (const Property &property : shaderLibrary().surfaceProperties)
        dialect.takenGlobally.insert(property.name);
    return dialect;
}

void refusePictures(const language::Usage &usage)
{
    for (const Declaration *function : usage.globals()) {
        for (const language::Statement &statement : function->body) {
            forEachStatement(statement, [&](const language::Statement &inner) {
                forEachExpression(inner, [&](const Expression &e) {
                    const QString called = e.kind == Expression::Kind::Call ? e.declaration->name : QString();
                    if (called == "glintBehind" || called == "glintDepth") {
                        reject(language::placeOf({}, function->isOfEffect ? inner.at : usage.globals().last()->at),
                               QString("an effect cannot read the camera's %1")
                                   .arg(called == "glintDepth" ? "depth" : "picture"));
                    }
                });
            });
        }
    }
}

/// Each pass has checked its own copy of what they have in common.
void shareCopies(const QList<language::Module *> &modules)
{
    const auto isPlain = [](const Declaration &one) { return !one.type.structure; };
    std::map<std::tuple<QString, QString, qsizetype, QString>, const Declaration *> firsts;
    QHash<const Declaration *, const Declaration *> shared;
    for (language::Module *module : modules) {
        for (const auto &declared : module->declarations) {
            QString signature = declared->type.name();
            for (const auto &parameter : declared->parts)
                signature += ' ' + parameter->type.name();
            const bool isShared =
                !declared->isOfEffect
                && (declared->kind == Declaration::Kind::Function || declared->kind == Declaration::Kind::Constant)
                && isPlain(*declared)
                && std::ranges::all_of(declared->parts, isPlain,
                                       [](const auto &part) -> const Declaration & { return *part; });
            if (isShared)
                shared.insert(declared.get(),
                              firsts
                                  .try_emplace({declared->name, declared->at.file, declared->at.offset, signature},
                                               declared.get())
                                  .first->second);
            editEach(*declared,
                     [&](Expression &e) { e.declaration = shared.value(e.declaration, e.declaration); });
        }
    }
}

void dropPrefix(Declaration &declared)
{
    QString &name = declared.name;
    if (name.size() > 5 && name.startsWith("glint", Qt::CaseInsensitive))
        name = (name[0] == 'G' ? name[5] : name[5].toLower()) + name.sliced(6);
    for (const auto &part : declared.parts)
        dropPrefix(*part);
    editStatements(declared.body, [](language::Statement &statement) {
        if (statement.variable)
            dropPrefix(*statement.variable);
        // Every variable starts as zeros.
        if (statement.kind == language::Statement::Kind::Declare
            && statement.variable->value->kind == Expression::Kind::Zero)
            statement.variable->value.reset();
    });
}

/// What the checker has put in place of the language's own functions goes by their names again.
void addKnown(language::Names &names)
{
    const ShaderLibrary &library = shaderLibrary();
    const QMap<QString, QString> spellings{
        {"safePow", "pow"},       {"oddPow", "pow"},      {"realPow", "pow"}, {"safeNormalize", "normalize"},
        {"truncatedMod", "fmod"}, {"Surface", "Surface"}, {"Light", "Light"}, {"Vertex", "Vertex"}};
    for (const auto &[name, spelling] : spellings.asKeyValueRange()) {
        for (const Declaration *declared : library.prelude[name]) {
            if (!declared->type.isInteger())
                names.addKnown(*declared, spelling);
        }
    }
    for (const char *name : {"irradiance", "reflection"})
        names.addKnown(*library.surroundings[name][0], name);
}

} // namespace

QString printAsEffect(const QList<language::Module *> &modules, const QList<const Declaration *> &hooks)
{
    refusePictures(language::Usage(hooks));
    shareCopies(modules);
    for (language::Module *module : modules) {
        for (const auto &declared : module->declarations)
            dropPrefix(*declared);
    }
    const language::Usage usage(hooks);
    language::Names names(effectDialect());
    addKnown(names);
    for (const Declaration *global : usage.globals()) {
        if (global->kind == Declaration::Kind::Uniform || hooks.contains(global))
            names.addExact(*global);
    }
    for (const bool isUsers : {true, false}) {
        for (const Declaration *global : usage.globals()) {
            if (global->isOfEffect == isUsers)
                names.addGlobal(*global);
        }
    }
    return print(usage, names);
}

} // namespace glint::unity
