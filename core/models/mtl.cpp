#include "core/models/mtl.h"

#include "core/base/files.h"
#include "core/models/statements.h"

#include <QRegularExpression>

#include <cfloat>
#include <cmath>

namespace glint {
namespace {

QList<double> takeNumbers(Words &words, qsizetype most)
{
    QList<double> numbers;
    while (numbers.size() < most) {
        const std::optional<double> number = wordAsNumber(words.peek());
        if (!number || !(std::abs(*number) <= FLT_MAX))
            break;
        numbers.append(*number);
        words.next();
    }
    return numbers;
}

struct Map
{
    Texture texture;
    std::optional<double> strength;
};

/// Takes one option and its values, if that is what comes next.
bool takeOption(Words &words, Map &map)
{
    static const QStringList withWord{"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"};
    static const QStringList withNumbers{"-s", "-o", "-t", "-bm", "-mm", "-boost", "-texres"};
    const QString option = wordAsText(words.peek()).toLower();
    if (!withWord.contains(option) && !withNumbers.contains(option))
        return false;
    words.next();
    if (withWord.contains(option)) {
        if (const QString word = wordAsText(words.next()).toLower(); option == "-clamp" && word == "on")
            map.texture.wrap = WrapPair{Wrap::Clamp, Wrap::Clamp};
        return true;
    }
    const QList<double> numbers = takeNumbers(words, option == "-bm" ? 1 : 3);
    if (option == "-s")
        map.texture.scale = {numbers.value(0, 1), numbers.value(1, 1)};
    else if (option == "-o")
        map.texture.offset = {numbers.value(0, 0), numbers.value(1, 0)};
    else if (option == "-bm")
        map.strength = numbers.value(0, 1);
    return true;
}

/// Options may stand before or after the file's name, which may hold spaces.
Map readMap(Words words, const QString &library)
{
    Map map;
    while (takeOption(words, map)) {
    }
    static const QRegularExpression ending(R"(\.\w{2,4}["']?(?=\s+(-[a-zA-Z]+\s|#)))");
    QString name = words.name();
    if (const QRegularExpressionMatch match = ending.match(name); match.hasMatch()) {
        const std::string tail = name.sliced(match.capturedEnd()).toStdString();
        for (Words options(tail); takeOption(options, map);) {
        }
        name = Words(name.first(match.capturedEnd()).toStdString()).name();
    }
    if (!name.endsWith('\\') && !name.endsWith('/') && name != ".")
        map.texture.image.file = resolvePath(name, library);
    return map;
}

class MtlReader
{
public:
    MtlReader(const QString &file, Import &import) : m_statements(file), m_import(import) {}

    void readInto(QList<ClassicMaterial> &materials)
    {
        QHash<QString, qsizetype> indices; // A name that comes again continues its material.
        std::optional<qsizetype> current;
        while (std::optional<Words> words = m_statements.next()) {
            const QString key = wordAsText(words->next()).toLower();
            if (key == "newmtl") {
                current = *indices.tryInsert(words->name(), materials.size()).iterator;
                if (current == materials.size())
                    materials.append({.name = words->name()});
                m_import.checkLimit(materials.size(), maxModelMaterials, "materials");
                m_hasDissolve = false;
            } else if (current) {
                readValue(key, *words, materials[*current]);
                readTexture(key, *words, materials[*current]);
            }
        }
    }

private:
    void refuse(const Words &words, const char *wanted)
    {
        m_import.warn(QString("expected %1, not \"%2\"; the line is ignored").arg(wanted, words.name().left(60)),
                      m_statements.place());
    }

    std::optional<double> number(const Words &line)
    {
        Words words = line;
        if (words.peek() == "-halo")
            words.next();
        const QList<double> numbers = takeNumbers(words, 1);
        if (!numbers.isEmpty() && words.peek().empty())
            return numbers.first();
        refuse(line, "a number");
        return std::nullopt;
    }

    /// One number is a grey.
    std::optional<glm::dvec3> color(const Words &line)
    {
        Words words = line;
        const QList<double> numbers = takeNumbers(words, 4);
        if (numbers.size() >= 3)
            return glm::dvec3(numbers[0], numbers[1], numbers[2]);
        if (numbers.size() == 1 && words.peek().empty())
            return glm::dvec3(numbers[0]);
        refuse(line, "one number or three");
        return std::nullopt;
    }

    /// A surface cannot give back several times the light that it gets, so such numbers are bytes.
    std::optional<glm::dvec3> reflectance(const Words &line)
    {
        const std::optional<glm::dvec3> value = color(line);
        if (!value || std::max({value->r, value->g, value->b}) <= 4)
            return value;
        m_import.warn("a colour far above 1 is read as 0 to 255", m_statements.place());
        return *value / 255.0;
    }

    void readValue(const QString &key, const Words &words, ClassicMaterial &material)
    {
        if (key == "kd") {
            material.diffuse = reflectance(words);
        } else if (key == "ks") {
            material.specular = reflectance(words);
        } else if (key == "ke") {
            material.emission = color(words);
        } else if (key == "ns") {
            material.exponent = number(words);
        } else if (key == "d") {
            material.opacity = number(words);
            m_hasDissolve = true;
        } else if (key == "tr" && !m_hasDissolve) {
            material.opacity = number(words).transform([](double clearness) { return 1 - clearness; });
        }
    }

    void readTexture(const QString &key, const Words &words, ClassicMaterial &material)
    {
        const auto map = [&] { return readMap(words, m_statements.place().file); };
        const bool isNormalMap = key == "norm" || key == "map_kn" || key == "map_normal";
        if (key == "map_kd") {
            material.diffuseMap = map().texture;
        } else if (key == "map_ks") {
            material.specularMap = map().texture;
        } else if (key == "map_ke") {
            material.emissionMap = map().texture;
        } else if (key == "map_d") {
            material.opacityMap = map().texture;
        } else if (isNormalMap || ((key == "map_bump" || key == "bump") && !material.normalMap.isSet())) {
            const Map bump = map();
            material.normalMap = bump.texture;
            material.bumpScale = bump.strength;
        }
    }

    Statements m_statements;
    Import &m_import;
    bool m_hasDissolve = false; ///< `d` wins over `Tr`, whose sense exporters disagree on.
};

} // namespace

QList<ClassicMaterial> readMtl(const QString &file, Import &import)
{
    QList<ClassicMaterial> materials;
    const Result<void> read = attempt([&] { MtlReader(file, import).readInto(materials); });
    if (!read)
        import.warn(read.error().cause, read.error().place);
    return materials;
}

} // namespace glint
