#include "core/models/mtl.h"

#include "core/base/files.h"
#include "core/models/statements.h"

#include <QFile>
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
    QString channel;
    QString unusedOption;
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
        else if (option == "-imfchan")
            map.channel = word;
        return true;
    }
    const QList<double> numbers = takeNumbers(words, option == "-bm" ? 1 : 3);
    if (option == "-s")
        map.texture.scale = {numbers.value(0, 1), numbers.value(1, 1)};
    else if (option == "-o")
        map.texture.offset = {numbers.value(0, 0), numbers.value(1, 0)};
    else if (option == "-bm")
        map.strength = numbers.value(0, 1);
    else if (option == "-mm" && (numbers.value(0, 0) != 0 || numbers.value(1, 1) != 1))
        map.unusedOption = option;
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

/// Blender writes its own material into MTL's older words, with linear colours.
bool isFromBlender(const QString &library)
{
    QFile file(library);
    const QByteArray start = file.open(QIODevice::ReadOnly) ? file.read(200).replace('\0', "") : QByteArray();
    static const QRegularExpression header(R"(#\s*Blender[^\n]* MTL File)");
    return header.match(QString::fromLatin1(start)).hasMatch();
}

/// A material while it is read, with the statements whose meaning depends on others.
struct MtlEntry : MtlMaterial
{
    std::optional<double> ambient;
    std::optional<double> ior;
    std::optional<double> illumination;
    std::optional<double> coatRoughness;
    std::optional<double> grainTurns;
    Texture shininessMap;
    QList<std::tuple<QString, ImageRef, Place>> otherMaps;
};

/// Blender keeps its metalness in `Ka` and its roughness in `Ns`.
void settleBlenders(MtlEntry &entry)
{
    StatedMaterial &stated = entry.stated;
    stated.hasLinearColors = true;
    if (stated.diffuseMap.isSet())
        stated.diffuse.reset();
    if ((entry.illumination == 3 || entry.illumination == 6) && !stated.metallic)
        stated.metallic = entry.ambient;
    if (!stated.isPhysical())
        return;
    if (stated.exponent && !stated.roughness)
        stated.roughness = 1 - std::sqrt(std::clamp(*stated.exponent / 1000, 0.0, 1.0));
    stated.setSpecularLevel(stated.specular.value_or(glm::dvec3(0.5)).r);
}

MtlMaterial settled(MtlEntry entry, bool isBlenders)
{
    StatedMaterial &stated = entry.stated;
    stated.setShininessMap(entry.shininessMap, isBlenders);
    if (stated.lobes.contains(Role::Clearcoat))
        stated.lobes.insert(Role::ClearcoatRoughness, std::clamp(entry.coatRoughness.value_or(0.03), 0.0, 1.0));
    if (stated.lobes.contains(Role::Anisotropy))
        stated.lobes.insert(Role::AnisotropyRotation, std::remainder(360 * entry.grainTurns.value_or(0), 360));
    if (stated.lobes.contains(Role::Transmission) && entry.ior >= 1)
        stated.lobes.insert(Role::Ior, entry.ior.value_or(1.5));
    if (isBlenders)
        settleBlenders(entry);
    // Many exporters name the colour map again for the ambient light.
    for (const auto &[key, image, place] : std::as_const(entry.otherMaps)) {
        if (image.isFile() && image != stated.diffuseMap.image && image != stated.normalMap.image)
            entry.unused.append({key, place});
    }
    return {stated, entry.unused};
}

class MtlReader
{
public:
    MtlReader(const QString &file, bool isBlenders, Import &import)
        : m_statements(file), m_isBlenders(isBlenders), m_import(import)
    {
    }

    void readInto(QList<MtlEntry> &materials)
    {
        QHash<QString, qsizetype> indices; // A name that comes again continues its material.
        std::optional<qsizetype> current;
        while (std::optional<Words> words = m_statements.next()) {
            const QString written = wordAsText(words->next());
            const QString key = written.toLower();
            if (key == "newmtl") {
                current = *indices.tryInsert(words->name(), materials.size()).iterator;
                if (current == materials.size())
                    materials.emplaceBack().stated.name = words->name();
                m_import.checkLimit(materials.size(), maxModelMaterials, "materials");
                m_hasDissolve = false;
            } else if (current && !key.isEmpty()) {
                MtlEntry &entry = materials[*current];
                if (!readValue(key, *words, entry) && !readLobe(key, *words, entry)
                    && !readTexture(written, *words, entry))
                    noteUnused("statement " + written.left(40), entry);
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

    void noteUnused(const QString &what, MtlEntry &entry) const
    {
        constexpr qsizetype mostNoted = 20;
        if (entry.unused.size() < mostNoted)
            entry.unused.append({what, m_statements.place()});
    }

    // Each of these three gives whether the statement is one of its own.

    bool readValue(const QString &key, Words words, MtlEntry &entry)
    {
        StatedMaterial &material = entry.stated;
        const QHash<QString, std::optional<double> *> numbers{{"ns", &material.exponent},
                                                              {"pr", &material.roughness},
                                                              {"pm", &material.metallic},
                                                              {"pcr", &entry.coatRoughness},
                                                              {"anisor", &entry.grainTurns}};
        const auto first = [&] {
            return wordAsNumber(words.peek()).transform([](double number) {
                return std::isfinite(number) ? number : 0;
            });
        };
        if (numbers.contains(key)) {
            *numbers[key] = number(words);
        } else if (key == "kd" || key == "ks") {
            (key == "kd" ? material.diffuse : material.specular) = reflectance(words);
        } else if (key == "ke") {
            material.emission = color(words);
        } else if (key == "d") {
            material.opacity = number(words);
            m_hasDissolve = true;
        } else if (key == "tr" && !m_hasDissolve) {
            material.opacity = number(words).transform([](double clearness) { return 1 - clearness; });
        } else if (key == "ka" || key == "ni" || key == "illum") {
            (key == "ka" ? entry.ambient : key == "ni" ? entry.ior : entry.illumination) = first();
        } else {
            // Exporters write these for every material, whatever it looks like. Only Blender means glass by Tf.
            return (key == "tf" && !m_isBlenders)
                   || QStringList{"tr", "km", "kt", "sharpness", "map_aat"}.contains(key);
        }
        return true;
    }

    bool readLobe(const QString &key, Words words, MtlEntry &entry)
    {
        static const QHash<QString, Role> roles{{"pc", Role::Clearcoat},
                                                {"ps", Role::SheenColor},
                                                {"aniso", Role::Anisotropy},
                                                {"tf", Role::Transmission}};
        if (!roles.contains(key))
            return false;
        if (const double amount = std::min(takeNumbers(words, 1).value(0), 1.0); amount > 0)
            entry.stated.lobes.insert(roles[key],
                                      key == "ps" ? Value(Color(amount, amount, amount, 1)) : Value(amount));
        return true;
    }

    Texture *slotFor(const QString &key, MtlEntry &entry) const
    {
        StatedMaterial &material = entry.stated;
        const QList<std::pair<QStringList, Texture *>> kinds{
            {{"map_kd"}, &material.diffuseMap},
            {{"map_ks"}, &material.specularMap},
            {{"map_ke"}, &material.emissionMap},
            {{"map_d", "map_opacity"}, &material.opacityMap},
            {{"norm", "map_kn", "map_normal"}, &material.normalMap},
            {{"map_bump", "bump"}, material.normalMap.isSet() ? &material.heightMap : &material.normalMap},
            {{"disp", "map_disp"}, &material.heightMap},
            {{"map_ns"}, &entry.shininessMap},
            {{"map_pr"}, &material.roughnessMap},
            {m_isBlenders ? QStringList{"map_pm", "refl", "map_refl"} : QStringList{"map_pm"},
             &material.metallicMap},
            {{"map_ao"}, &material.occlusionMap}};
        const auto kind = std::ranges::find_if(kinds, [&](const auto &one) { return one.first.contains(key); });
        return kind == kinds.end() ? nullptr : kind->second;
    }

    bool readTexture(const QString &written, const Words &words, MtlEntry &entry)
    {
        const QString key = written.toLower();
        Texture *slot = slotFor(key, entry);
        if (!slot && !key.startsWith("map_") && key != "refl" && key != "decal")
            return false;
        const Map map = readMap(words, m_statements.place().file);
        if (!slot) {
            entry.otherMaps.append({written.left(40), map.texture.image, m_statements.place()});
            return true;
        }
        if (slot == &entry.stated.normalMap) {
            if (slot->isSet() && !entry.stated.heightMap.isSet())
                entry.stated.heightMap = *slot; // a bump map came first
            entry.stated.bumpScale = map.strength;
        }
        *slot = map.texture;
        const QStringList channelsRead{"", "l", "z", slot == &entry.stated.opacityMap ? "m" : "r"};
        if (!channelsRead.contains(map.channel))
            noteUnused("option -imfchan of the " + written, entry);
        if (!map.unusedOption.isEmpty())
            noteUnused(QString("option %1 of the %2").arg(map.unusedOption, written), entry);
        return true;
    }

    Statements m_statements;
    bool m_isBlenders;
    Import &m_import;
    bool m_hasDissolve = false; ///< `d` wins over `Tr`, whose sense exporters disagree on.
};

} // namespace

QList<MtlMaterial> readMtl(const QString &file, Import &import)
{
    const bool isBlenders = isFromBlender(file);
    QList<MtlEntry> entries;
    const Result<void> read = attempt([&] { MtlReader(file, isBlenders, import).readInto(entries); });
    if (!read)
        import.warn(read.error().cause, read.error().place);
    QList<MtlMaterial> materials;
    for (const MtlEntry &entry : std::as_const(entries))
        materials.append(settled(entry, isBlenders));
    // All of Blender's materials are physical. Where some show it, the others should match them.
    if (isBlenders
        && std::ranges::any_of(materials, [](const MtlMaterial &one) { return one.stated.isPhysical(); })) {
        for (qsizetype i = 0; i < entries.size(); ++i) {
            if (!materials[i].stated.isPhysical()) {
                entries[i].stated.metallic = 0;
                materials[i] = settled(entries[i], true);
            }
        }
    }
    return materials;
}

} // namespace glint
