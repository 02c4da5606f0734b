#include "core/unity/running.h"

#include "core/scene/scene.h"
#include "core/shaderlab/survey.h"
#include "core/unity/attributes.h"

namespace glint::unity {
namespace {

/// A material may hold a value of that name from a shader that it had before.
void addRow(UnityLink &link, Property row, const QString &tooltip)
{
    if (link.values.contains(row.name))
        return;
    row.tooltip = tooltip;
    row.attributes.append(Attribute{codeAttribute});
    link.values.insert(row.name, row.defaultValue);
    link.properties.append(asShown(row));
}

void addRows(UnityLink &link)
{
    if (const std::optional<CodeExponent> &exponent = link.facts->exponent;
        exponent && exponent->property.isEmpty()) {
        addRow(link,
               {.name = tunedNumberName,
                .label = QString("Exponent, line %1").arg(exponent->line),
                .type = PropertyType::Range,
                .defaultValue = exponent->number,
                .slider = {1, 10000},
                .attributes = {{"Logarithmic"}}},
               "A number in the shader's code.");
    }
    QSet<QString> governed;
    for (const Property &property : std::as_const(link.properties)) {
        for (const QString &keyword : keywordsOf(property, property.defaultValue).keys())
            governed.insert(keyword);
    }
    for (const QString &keyword : link.facts->keywords) {
        if (governed.contains(keyword) || link.values.contains(keyword))
            continue;
        addRow(link,
               {.name = keyword,
                .label = keyword,
                .defaultValue = 0.0,
                .attributes = {{keywordAttribute, {keyword}}}},
               "A keyword that no property switches.");
        link.values[keyword] = double(link.keywords.contains(keyword));
    }
    for (Property row : link.facts->scriptValues) {
        row.attributes.append(Attribute{scriptAttribute});
        if (row.textureKind == TextureKind::Cube)
            row.attributes.append(Attribute{declaredTypeAttribute, {"Cube"}});
        addRow(link, row, "In Unity a script sets this, so it is for the preview only.");
    }
}

void survey(UnityLink &link)
{
    link.facts = surveyCode(link.code, link.keywords);
    addRows(link);
}

/// The slot as Unity reads this image through it.
Property slotFor(Property slot, const Texture &texture)
{
    const bool isBump = slot.unsetColor == Color(0.5, 0.5, 1, 1) || slot.has("Normal");
    slot.attributes.clear();
    if (texture.normalForm != NormalForm::Automatic || (isBump && !texture.isSrgb))
        slot.attributes.append(Attribute{"Normal"});
    return slot;
}

} // namespace

void attachCode(UnityLink &link, SharedUnityCode code)
{
    link.code = std::move(code);
    survey(link);
}

void setObstacle(UnityLink &link, Problem obstacle)
{
    link.facts = std::make_shared<const CodeFacts>(CodeFacts{std::move(obstacle)});
}

void followKeywords(UnityLink &link, const QStringList &properties)
{
    const QStringList before = link.keywords;
    const QSet<QString> wanted(properties.begin(), properties.end());
    for (const Property &property : std::as_const(link.properties)) {
        if (!wanted.contains(property.name))
            continue;
        for (const auto &[keyword, isOn] : keywordsOf(property, link.values[property.name]).asKeyValueRange()) {
            link.keywords.removeAll(keyword);
            if (isOn)
                link.keywords.append(keyword);
        }
    }
    link.keywords.sort();
    if (link.code && link.keywords != before)
        survey(link);
}

bool reachesCode(const UnityLink &link, const Property &property)
{
    const QStringList governed = keywordsOf(property, property.defaultValue).keys();
    return property.name == tunedNumberName || link.facts->usedProperties.contains(property.name)
           || std::ranges::find_first_of(governed, link.facts->keywords) != governed.end();
}

Look valuesForCode(const UnityLink &link, ColorSpace space)
{
    Look look{.effect = {.name = link.code->file}, .values = link.values};
    for (const Property &property : link.properties) {
        Value &value = look.values[property.name];
        if (const auto *texture = std::get_if<Texture>(&value);
            texture && link.facts->usedProperties.contains(property.name)) {
            Property &slot = look.effect.properties.emplaceBack(slotFor(property, *texture));
            slot.textureKind = declaredType(property, {}) == "Cube" ? TextureKind::Cube : TextureKind::Flat;
        } else if (property.has("Gamma") && property.type != PropertyType::Color) {
            if (auto *number = std::get_if<double>(&value))
                *number = workingColor(Color(*number), space).r;
            else if (auto *vector = std::get_if<glm::dvec4>(&value))
                *vector = workingColor(*vector, space);
        }
    }
    look.values.insert("glintTunedNumber", link.values.value(tunedNumberName, 0.0));
    return look;
}

ProgramKey codeKey(const UnityLink &link, const Scene &scene, const QList<LightGroup> &lights,
                   const ImageSizes &sizeOf)
{
    const Look values = valuesForCode(link, scene.colorSpace);
    ProgramKey key = sceneKey(scene, lights);
    key.effectName = link.code->file;
    key.code = link.code;
    key.keywords = link.keywords;
    key.tunedNumber = link.facts->exponent ? link.facts->exponent->from : -1;
    key.isOpaque = queueOf(link) <= lastOpaqueQueue;
    key.textures = boundTextures(values, sizeOf);
    for (const auto &[name, bound] : key.textures.asKeyValueRange()) {
        bound.isImportedNormal = values.texture(name).normalForm != NormalForm::Automatic;
        // A shader that Glint wrote flips by itself where its slot says so.
        bound.flipsGreen = bound.flipsGreen != std::get<Texture>(link.property(name)->defaultValue).flipGreen;
    }
    return key;
}

int queueOf(const UnityLink &link)
{
    return link.queue.value_or(link.facts->queue);
}

std::optional<Problem> standInReason(const Look &look)
{
    const UnityLink &link = *look.unity;
    const Place file{link.code ? link.code->file : link.origin ? link.origin->file : QString()};
    if (link.runs())
        return std::nullopt;
    if (link.facts && link.facts->obstacle)
        return link.facts->obstacle;
    if (link.code)
        return Problem{file, "an effect has been chosen in place of the shader's code"};
    return Problem{file, link.origin ? "the shader is one of Unity's own, which Glint draws with an effect"
                                     : "only the shader's properties are known"};
}

Problems drawingWarnings(const Scene &scene)
{
    Problems all;
    const auto add = [&](const Problem &problem) {
        if (!all.contains(problem))
            all.append(problem);
    };
    for (const Material &material : scene.materials) {
        const UnityLink *link = material.look.unity.get();
        if (!link || !link->facts)
            continue;
        if (const std::optional<Problem> obstacle = standInReason(material.look))
            add(warning(obstacle->place,
                        QString("%1; the picture of \"%2\" is a stand-in").arg(obstacle->cause, material.name)));
        else
            std::ranges::for_each(link->facts->notes, add);
    }
    return all;
}

} // namespace glint::unity
