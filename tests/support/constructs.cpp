#include "tests/support/constructs.h"

#include "core/base/files.h"
#include "tests/support/folder.h"

#include <QDir>
#include <QRegularExpression>

namespace glint::test {
namespace {

/// For those that are about the surface alone.
constexpr auto plainLighting = R"(
void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
    diffuse = l.color * l.attenuation * saturate(dot(s.normal, l.direction));
    specular = 0;
}
)";

} // namespace

QStringList constructNames()
{
    QStringList names;
    for (const QFileInfo &file : QDir(sourcePath("tests/constructs")).entryInfoList({"*.geffect"}))
        names.append(file.baseName());
    return names;
}

QString constructText(const QString &name)
{
    const QString text = QString::fromUtf8(
        require(readBytes(sourcePath("tests/constructs/" + name + ".geffect"), maxTextFileBytes)));
    return text.contains("void lighting(") || text.startsWith("// Unlit") ? text : text + plainLighting;
}

QStringList targetsRefusing(const QString &name)
{
    static const QRegularExpression sentence(R"(Refused by: (.*)\.)");
    return sentence.match(constructText(name)).captured(1).split(", ", Qt::SkipEmptyParts);
}

} // namespace glint::test
